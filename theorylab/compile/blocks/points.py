"""Reads the numeric options of questions and exercises, such as points and attempts."""

import re

from theorylab.compile.block import Block
from theorylab.questions.kinds.number import real

MOST_POINTS = 1000


def points_of(block: Block) -> float:
    points = real(block.options.get("points", "1"))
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
