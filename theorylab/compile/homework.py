"""The homework pass: points, the variants of seeded questions, and the hand-in form."""

from xml.etree.ElementTree import Element

from theorylab.compile.block import Blocks
from theorylab.compile.blocks.prose import Statement
from theorylab.compile.state import LessonState
from theorylab.compile.text.blocks import read_blocks
from theorylab.model.frozen import frozen
from theorylab.model.nodes import NOTHING, Node, Templated


@frozen
class WorkingNode(Templated):
    """The bar above a lesson that shows the current student and the due date."""

    template = "working"
    due: str


@frozen
class HandInNode(Templated):
    template = "hand-in"
    exercises: list[str]
    is_withheld: bool


def read_copies(state: LessonState, blocks: Blocks) -> None:
    for copy, question in blocks.copies.items():
        read_blocks(state, blocks, copy, question)


def finish_captions(blocks: Blocks) -> None:
    """Copies the first variant's captions to the others, and adds points to exercise captions."""
    for copy, question in blocks.copies.items():
        for ours, theirs in zip(_blocks_in(copy), _blocks_in(question.element), strict=True):
            blocks[ours].caption = blocks[theirs].caption
    checked = {block.parent for block in blocks.values() if block.name == "checks"}
    for block in (x for x in blocks.values() if isinstance(x, Statement)):
        if block.points_in_words:
            block.caption += f" · {block.points_in_words}"
        elif block not in checked and block.options.keys() & {"points", "partial"}:
            block.error("only an exercise with '::: checks' can be marked, and so have points")


def has_hand_in(state: LessonState) -> bool:
    return state.sitting.is_homework and bool(state.asked or state.coded)


def working(state: LessonState) -> Node:
    if not has_hand_in(state):
        return NOTHING
    return WorkingNode(state.due.isoformat(" ", "minutes") if state.due else "")


def hand_in(state: LessonState) -> Node:
    if not has_hand_in(state):
        return NOTHING
    return HandInNode([x.id for x in state.coded], state.sitting.withholds)


def _blocks_in(question: Element) -> list[Element]:
    return question.findall(".//block")
