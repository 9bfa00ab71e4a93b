"""The messages that are sent to scripts/node/marker.ts, and its replies."""

from typing import Any, NotRequired, TypedDict

from pycore.cells.messages import Checks, Workspace
from theorylab.model.sheet import Sheet


class Matching(TypedDict):
    """A request to match stored work to a lesson. Each paper is the entries of a hand-in file."""

    sheet: Sheet
    papers: list[dict[str, Any]]


class StoredAnswer(TypedDict):
    """An answer to a question, from the entry called `name`.

    `is_known` says whether the course has a record of the wording that was answered.
    """

    name: str
    stored: list[str]
    response: list[str]
    first: list[str]
    variant: int
    attempts: int
    is_right: bool | None
    is_known: bool


class MatchedCell(TypedDict):
    """A student's cell.

    `place` is the index of the author's cell that it edits, follows or is near.
    """

    name: str
    code: str
    place: int
    is_changed: bool


class Matched(TypedDict):
    """One paper's entries, matched to the lesson.

    `answers` has a list for each question, and `edits` has one for each cell, newest first. `own`
    has the cells that the student added, and `loose` their edits of cells that are gone. `damaged`
    names unreadable entries, and `retired` names answers to replaced questions.
    """

    answers: list[list[StoredAnswer]]
    edits: list[list[MatchedCell]]
    own: list[MatchedCell]
    loose: list[MatchedCell]
    damaged: list[str]
    retired: list[str]


class Step(TypedDict):
    """A cell to run. An exercise's cell also has the exercise's id and checks."""

    code: str
    afresh: NotRequired[bool]
    exercise: NotRequired[str]
    checks: NotRequired[Checks]


class Side(TypedDict):
    """The setup of the teacher's or the student's Python. `parts` is the file that describes it."""

    parts: str
    workspace: Workspace


class Solved(TypedDict):
    """One of the teacher's cells. `starter` is what students were given in its place."""

    step: Step
    starter: str


class Examination(TypedDict):
    """The setup that a whole class shares.

    The judge runs `cells` once. Each student's Python runs `opening` and imports `libraries` in
    advance, since that may take longer than a cell's time limit.
    """

    teacher: Side
    student: Side
    cells: list[Solved]
    opening: list[str]
    libraries: list[str]
    seconds: float
    confirms: bool


class Attempt(TypedDict):
    examination: Examination
    steps: list[Step]


class Failed(TypedDict):
    source: str


class Outcome(TypedDict):
    """The result of one step.

    `shares` has each group's score as on the page, and `confirmed` has the judge's. `raised` is an
    error in the student's code, while a `fault` may be the grader's doing.
    """

    shares: list[float]
    confirmed: list[float]
    failed: list[Failed]
    raised: str
    fault: str


class Typesetting(TypedDict):
    """A request to render Markdown texts as safe HTML."""

    texts: list[str]
    macros: dict[str, str]


ToMark = Matching | Attempt | Typesetting
