"""Hashes of a question's wording. Answers are stored under them, so they must stay stable."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from theorylab.model.regex import regex
from theorylab.questions.withholding import WITHHELD

ENDS_A_LINE = ("p", "li", "pre", "tr", "block-title", "br")
SHOWS_A_FILE = ("img", "video", "audio", "source", "iframe")
SCRIPT_SIGNS = {"sup": "^", "sub": "_"}
# Matches words, numbers with their separators, and symbols. Other punctuation is ignored.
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


def plain_text(element: Element, is_left_out: Callable[[Element], bool]) -> str:
    """The element as text for the marking and feedback pages, with its formulas left as TeX."""

    def text(part: Element) -> str:
        if part.tag == "formula":
            return f"$${part.text}$$" if part.get("display") else rf"\({part.text}\)"
        if part.tag in SHOWS_A_FILE:
            return f"[{part.get('alt') or part.get('source') or part.get('src', '')[:80]}]"
        if part.tag in ("pre", "code"):
            code = "".join(part.itertext())
            return f"\n````\n{code}\n````\n" if part.tag == "pre" else f"`` {code} ``"
        inside = (("" if is_left_out(x) else text(x)) + (x.tail or "") for x in part)
        whole = on_the_line(part, (part.text or "") + "".join(inside))
        return whole + "\n" * (part.tag in ENDS_A_LINE)

    return text(element).strip()


def on_the_line(element: Element, text: str) -> str:
    """An element's text, with a sign if it is raised or lowered, so that 10³ is not read as 103."""
    if element.tag not in SCRIPT_SIGNS or text in ("", "st", "nd", "rd", "th"):
        return text
    is_clear = text.isalnum() and not (element.tail or "")[:1].isalnum()
    return SCRIPT_SIGNS[element.tag] + (text if is_clear else f"({text})")


def facts(texts: list[Element], answer: object, is_hint: Callable[[Element], bool]) -> str:
    """A digest of a question that ignores the spelling of its words.

    Stored answers and LMS records may identify a question by it.
    """
    tokens = [[*_tokens(text, is_hint), "end"] for text in texts]
    return stamp([[token for own in tokens for token in own], answer])


def _tokens(element: Element, is_hint: Callable[[Element], bool]) -> Iterator[str]:
    if element.tag in ("formula", "code", *SHOWS_A_FILE):
        yield wording(element)
    elif not is_hint(element):
        yield from _words(element.text)
        for child in element:
            yield from _tokens(child, is_hint)
            yield from _words(child.tail)


def _words(text: str | None) -> Iterator[str]:
    """Yields the tokens, with each word as "word". A single letter is kept, since it is a name."""
    for token in TOKEN.findall(re.sub(r"(?<=\w)['’](?=\w)", "", text or "")):
        is_word = token.isalpha() and len(unicodedata.normalize("NFD", token)) > 1
        yield "word" if is_word else token
