"""The options of a question that say how it is marked."""

import math
import re
import sys
from fractions import Fraction
from typing import Any

from theorylab.compile.block import Block
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Record
from theorylab.model.regex import regex

DEFAULT_TOLERANCE = 0.01
WRITTEN_NUMBER = regex(
    r"[-+]?(?:\d{1,15}/[1-9]\d{0,14}|(?:\d{0,15}\.\d{1,30}|\d{1,15})(?:[eE][-+]?\d\d?)?)", re.ASCII
)
SPELLING = regex(r"\s*(\{\{.*?\}\}|[^|]*[^|\s])\s*(?:\||$)")
LONGEST_TEXT = 200
MOST_POINTS = 1000


class BadKeyError(Exception):
    """The message says what is wrong with the right answer."""


@frozen
class Number(Record):
    value: float
    text: str
    tolerance: float


def written_number(text: str) -> dict[str, Any] | None:
    """What Python would answer, if the text needs no Python."""
    if not WRITTEN_NUMBER.fullmatch(text):
        return None
    value = int(text) if text.lstrip("+-").isdecimal() else float(Fraction(text))
    return {"value": value, "text": text.replace("-", "−")}


def spellings(text: str) -> list[str]:
    """Those between the bars of `text=`, each as written or a `{{ … }}`."""
    return SPELLING.findall(text)


def numeric_key(answer: dict[str, Any], tolerance: str | None) -> Number:
    value = answer["value"]
    if not isinstance(value, int | float) or isinstance(value, bool):
        raise BadKeyError(f"the answer must be a finite number, not {value!r}")
    if abs(value) > sys.float_info.max:
        raise BadKeyError("the answer is too large for a reader's browser to check")
    usual = 0 if isinstance(value, int) else abs(value) * DEFAULT_TOLERANCE
    allowed = float(usual) if tolerance is None else _real(tolerance.removesuffix("%"))
    if not 0 <= allowed < math.inf:
        raise BadKeyError("tolerance is an absolute amount, such as 0.01, or a share, such as 2%")
    is_share = tolerance is not None and tolerance.endswith("%")
    return Number(value, answer["text"], abs(value) * allowed / 100 if is_share else allowed)


def text_key(texts: list[str]) -> list[str]:
    if not texts or not all(0 < len(text.strip()) <= LONGEST_TEXT for text in texts):
        raise BadKeyError(
            f'text= takes answers of 1 to {LONGEST_TEXT} characters, as in text="mean | average"'
        )
    return texts


def points_of(block: Block) -> float:
    points = _real(block.options.get("points", "1"))
    if not 0 <= points <= MOST_POINTS:
        block.error(f"points is a number from 0 to {MOST_POINTS}, such as 2 or 0.5")
        return 1
    return points


def points_in_words(block: Block, points: float) -> str:
    words = block.state.strings["point" if points == 1 else "points"]
    return words.replace("{points}", f"{points:g}")


def count_of(block: Block, option: str, usual: int, most: int) -> int:
    text = block.options.get(option)
    if text is None:
        return usual
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text) or int(text) > most:
        block.error(f"{option} is a whole number from 1 to {most:,}")
        return 1
    return int(text)


def _real(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
