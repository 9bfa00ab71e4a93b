"""The switches that another tool's settings and front matter hold, as one flat table.

A page's table is the project's, then its folders', then its own, each over the one before.
"""

from collections import deque

from theorylab.load.value import Value
from theorylab.model.regex import regex

# Aliases can make a short text into an endless tree.
MOST_KEYS = 5000
WORD = regex(r"[\w-]{0,40}")
SECTIONS = ("execute.", "knitr.opts_chunk.", "mystnb.", "settings.", "nb_")


def flattened(value: Value) -> dict[str, str]:
    """Each text under the keys that lead to it, as in `a.b.c`."""
    found: dict[str, str] = {}
    waiting = deque([("", value)])
    while waiting and len(found) < MOST_KEYS:
        prefix, holder = waiting.popleft()
        for key, inner in holder.pairs.items():
            found[prefix + key] = inner.text
            waiting.append((f"{prefix}{key}.", inner))
    return found


def metadata_of(value: Value) -> dict[str, str]:
    """An option has its bare name too: `echo`, wherever among the sections it was written."""
    found = {key: text.lower() for key, text in flattened(value).items() if WORD.fullmatch(text)}
    formats = list(value["format"].pairs) or [value["format"].text]
    if chosen := "html" if "html" in formats else formats[0]:
        found["format"] = chosen
    for section in (f"format.{chosen}.", *SECTIONS):
        found |= {x.removeprefix(section): y for x, y in found.items() if x.startswith(section)}
    return found
