"""The homework pass: points, the variants of seeded questions, and the hand-in form."""

from datetime import time

from theorylab.compile.block import Blocks
from theorylab.compile.blocks.prose import Statement
from theorylab.compile.state import LessonState
from theorylab.compile.text.blocks import read_blocks
from theorylab.load.dates import moment
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, Templated
from theorylab.model.problems import Report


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
        originals = question.element.findall(".//block")
        for ours, theirs in zip(copy.findall(".//block"), originals, strict=True):
            blocks[ours].caption = blocks[theirs].caption
    checked = {block.parent for block in blocks.values() if block.name == "checks"}
    for block in (x for x in blocks.values() if isinstance(x, Statement)):
        if block.points_in_words:
            block.caption += f" · {block.points_in_words}"
        elif block not in checked and block.options.keys() & {"points", "partial"}:
            block.error("only an exercise with a '::: checks' block can have points")


def with_hand_in(state: LessonState, content: Fragment) -> Fragment:
    """The content between the student's bar and the hand-in form, if it can be handed in."""
    lesson = state.lesson
    if not lesson.has_hand_in:
        if state.matter.due and not state.is_only_verified:
            cause = "the due time is shown only in homework that has a question or checks"
            advice = "" if lesson.sitting.is_homework else "; add 'homework: true'"
            state.report.warn(state.matter.due.line, cause + advice)
        return content
    zone = state.tools.course.settings.timezone
    release = moment(state.matter.release, zone, time.min, Report(""))
    if state.matter.due and lesson.due and release and lesson.due < release:
        state.report.error(state.matter.due.line, "this is before the release, so all work is late")
    working = WorkingNode(lesson.due.isoformat(" ", "minutes") if lesson.due else "")
    hand_in = HandInNode([x.id for x in lesson.coded], lesson.sitting.withholds)
    return Fragment([working, *content, hand_in])
