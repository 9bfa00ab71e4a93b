"""A glossary's terms, and the places where a lesson introduces a phrase."""

import re
import unicodedata
from enum import IntEnum

from theorylab.model.frozen import frozen
from theorylab.model.nodes import Reference


@frozen
class Term:
    id: str
    title: str
    names: list[str]
    """What it is called: "Classifier, hypothesis (분류기)" has three names."""
    meaning: str
    is_symbol: bool
    source: Reference | None
    """The entry's link to the lesson that introduces it."""


class Emphasis(IntEnum):
    """The ways to introduce a phrase, the surest first."""

    DEFINITION = 0
    BOLD = 1
    TITLE = 2


@frozen
class Introduced:
    phrase: str
    emphasis: Emphasis
    section: str


def folded(text: str) -> str:
    """Without capitals, accents, possessives, plurals in s, spaces and punctuation."""
    plain = re.sub(r"(['’]s|(?<=\w\w\w)s)\b", "", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", re.sub(r"[\W_]", "", plain))
