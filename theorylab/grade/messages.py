"""What scripts/node/marker.ts is asked, and what it answers."""

from typing import Any, NotRequired, TypedDict

from pycore.cells.messages import Checks, Workspace
from theorylab.model.sheet import Sheet


class Matching(TypedDict):
    """Each paper is the entries of a hand-in file."""

    sheet: Sheet
    papers: list[dict[str, Any]]


class StoredAnswer(TypedDict):
    """`name` is its entry's. It is known if it was given to a wording that the course records."""

    name: str
    stored: list[str]
    response: list[str]
    first: list[str]
    variant: int
    attempts: int
    is_right: bool | None
    is_known: bool


class MatchedCell(TypedDict):
    """`place` is that of the author's cell that it is an edit of, that it follows, or is near."""

    name: str
    code: str
    place: int
    is_changed: bool


class Matched(TypedDict):
    """`answers` has a list for each question, and `edits` for each cell, the newest first.

    Of the entries, `damaged` cannot be read, and `retired` answer questions that were replaced.
    """

    answers: list[list[StoredAnswer]]
    edits: list[list[MatchedCell]]
    own: list[MatchedCell]
    loose: list[MatchedCell]
    damaged: list[str]
    retired: list[str]


class Step(TypedDict):
    """A cell to run. An exercise has its id and its checks."""

    code: str
    afresh: NotRequired[bool]
    exercise: NotRequired[str]
    checks: NotRequired[Checks]


class Side(TypedDict):
    """`parts` is the file that describes its Python."""

    parts: str
    workspace: Workspace


class Solved(TypedDict):
    """One of the teacher's cells. `starter` is what students were given in its place."""

    step: Step
    starter: str


class Examination(TypedDict):
    """The judge runs `cells`, and each other Python runs `opening`, once for the whole class.

    Those also import the `libraries` then, which may take longer than a cell is given.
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
    """`shares` are each group's, as on the page. The judge has `confirmed` as much as it could.

    What the code `raised` is the student's doing, and a `fault` may be the grader's.
    """

    shares: list[float]
    confirmed: list[float]
    failed: list[Failed]
    raised: str
    fault: str


class Typesetting(TypedDict):
    """Markdown, to be made into safe HTML."""

    texts: list[str]
    macros: dict[str, str]


ToMark = Matching | Attempt | Typesetting
