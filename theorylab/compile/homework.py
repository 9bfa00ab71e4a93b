"""The pass that sets a lesson as work: points, the copies of seeded questions, and the hand-in."""

from xml.etree.ElementTree import Element

from theorylab.compile.blocks.checks import Checks
from theorylab.compile.blocks.prose import Statement
from theorylab.compile.keys import points_in_words, points_of
from theorylab.compile.reading import read_blocks
from theorylab.compile.state import LessonState
from theorylab.model.frozen import frozen
from theorylab.model.nodes import NOTHING, Node, Templated


@frozen
class HandInNode(Templated):
    template = "hand-in"
    exercises: list[str]
    is_withheld: bool


def read_copies(state: LessonState) -> None:
    for copy, question in state.copies.items():
        read_blocks(state, copy, question)


def finish_captions(state: LessonState) -> None:
    """Once things are numbered: a copy's blocks read as the first's, and an exercise has points."""
    for copy, question in state.copies.items():
        for ours, theirs in zip(_blocks_in(copy), _blocks_in(question.element), strict=True):
            state.blocks[ours].caption = state.blocks[theirs].caption
    checked = {block.parent for block in state.blocks.values() if isinstance(block, Checks)}
    for block in state.blocks.values():
        has_points = "points" in block.options and isinstance(block, Statement)
        if block in checked:
            state.exercise_points[block.id] = points_of(block)
        if block in checked and (has_points or state.sitting.is_homework):
            block.caption += f" · {points_in_words(block, points_of(block))}"
        elif has_points:
            block.error("only an exercise with '::: checks' can be marked, and so have points")


def has_hand_in(state: LessonState) -> bool:
    return state.sitting.is_homework and bool(state.asked or state.exercises)


def hand_in(state: LessonState) -> Node:
    return HandInNode(state.exercises, state.sitting.withholds) if has_hand_in(state) else NOTHING


def _blocks_in(question: Element) -> list[Element]:
    return question.findall(".//block")
