"""Digests of a question's words. Readers' answers are stored under them, so none may change."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Container, Iterator
from string import ascii_lowercase, digits
from xml.etree.ElementTree import Element

from theorylab.compile.withholding import WITHHELD
from theorylab.model.regex import regex

COUNTERS = 32
SHOWS_A_FILE = ("img", "video", "audio", "source", "iframe")
# Words, numbers with their separators, and signs. Other punctuation carries no fact.
TOKEN = regex(r"[^\W\d_]+|[-.]?\d+(?:[.,/]\d+)*|[^\w\s.,;:!?'\"‘’“”()…—–-]")


def wording(element: Element) -> str:
    hidden = {x for part in element.iterfind(f".//*[@{WITHHELD}]") for x in part.iter()}
    shown = (x for x in element.iter() if x.tag in SHOWS_A_FILE and x not in hidden)
    files = [x.get("source") or x.get("src", "") for x in shown]
    return "".join("".join([_typed(element), *files]).split())


def _typed(element: Element) -> str:
    """The text, with the markers of lettered lists and definitions."""
    inside = (("" if WITHHELD in x.attrib else _typed(x)) + (x.tail or "") for x in element)
    return "".join([element.get("marker", ""), element.text or "", *inside])


def stamp(meaning: object) -> str:
    return hashlib.sha256(json.dumps(meaning).encode()).hexdigest()[:8]


def gist(texts: list[Element], answer: object, hints: Container[Element]) -> str:
    """A digest that a typo moves only a little, so that a page can tell one with no history.

    Its first half hashes all but the spelling of words. Its second counts their letters.
    """
    facts: list[str] = []
    counts = [0] * COUNTERS
    for text in texts:
        for token, is_word in _tokens(text, hints):
            facts.append("word" if is_word else token)
            # A Korean syllable is several letters. The word's place tells words that swap apart.
            for letter in unicodedata.normalize("NFD", token.casefold()) if is_word else "":
                counts[(ord(letter) + 7 * len(facts)) % COUNTERS] += 1
        facts.append("end")
    letters = "".join((digits + ascii_lowercase)[count % 36] for count in counts)
    return f"{stamp([facts, answer])}-{letters}"


def _tokens(element: Element, hints: Container[Element]) -> Iterator[tuple[str, bool]]:
    if element.tag in ("formula", "code", *SHOWS_A_FILE):
        yield wording(element), False
    elif element not in hints:
        yield from _words(element.text)
        for child in element:
            yield from _tokens(child, hints)
            yield from _words(child.tail)


def _words(text: str | None) -> Iterator[tuple[str, bool]]:
    """A letter that stands alone is a name, such as that of option B."""
    for token in TOKEN.findall(re.sub(r"(?<=\w)['’](?=\w)", "", text or "")):
        yield token, token.isalpha() and len(unicodedata.normalize("NFD", token)) > 1
