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
    """The term's names: "Classifier, hypothesis (분류기)" has three."""
    meaning: str
    is_symbol: bool
    source: Reference | None
    """The glossary entry's link to the lesson that introduces the term."""


class Emphasis(IntEnum):
    """The ways in which a lesson can introduce a phrase, with the strongest signal first."""

    DEFINITION = 0
    BOLD = 1
    TITLE = 2


@frozen
class Introduced:
    phrase: str
    emphasis: Emphasis
    section: str


def folded(text: str) -> str:
    """Normalises a term: drops case, accents, possessives, plural s, spaces and punctuation."""
    plain = re.sub(r"(['’]s|(?<=\w\w\w)s)\b", "", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", re.sub(r"[\W_]", "", plain))
