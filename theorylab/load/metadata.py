"""The options in another tool's settings and front matter, as one flat table.

A page's own options override its folders', which override the project's.
"""

from collections import deque

from theorylab.load.value import Value
from theorylab.model.answer_marks import SUMMARIES
from theorylab.model.regex import regex

# YAML aliases can expand a short text into an endless tree.
MOST_KEYS = 5000
WORD = regex(r"[\w-]{0,40}")
SECTIONS = ("execute.", "knitr.opts_chunk.", "mystnb.", "settings.", "nb_")


def flattened(value: Value) -> dict[str, str]:
    """Flattens nested mappings into one, with dotted keys such as `a.b.c`."""
    found: dict[str, str] = {}
    waiting = deque([("", value)])
    while waiting and len(found) < MOST_KEYS:
        prefix, holder = waiting.popleft()
        for key, inner in holder.pairs.items():
            found[prefix + key] = inner.text
            waiting.append((f"{prefix}{key}.", inner))
    return found


def metadata_of(value: Value) -> dict[str, str]:
    """The flattened options. One such as `execute.echo` is also stored under its bare name."""
    given = flattened(value).items()
    found = {x: text.lower() for x, text in given if WORD.fullmatch(text) or x.endswith(SUMMARIES)}
    formats = list(value["format"].pairs) or [value["format"].text]
    if chosen := "html" if "html" in formats else formats[0]:
        found["format"] = chosen
    for section in (f"format.{chosen}.", *SECTIONS):
        found |= {x.removeprefix(section): y for x, y in found.items() if x.startswith(section)}
    return found
