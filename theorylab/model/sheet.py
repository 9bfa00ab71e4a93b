"""What scripts/questions is told of a lesson, in the page, in an LMS and in the grader."""

from typing import NotRequired, TypedDict

from theorylab.model.questions import Key


class Source(TypedDict):
    """A place where answers to a question are stored: its own, a translation's or a former one.

    `options` has today's key for each that differs there. Answers under a `retired` stamp were
    given to another question. `facts` is for answers that the first release stored.
    """

    folder: str
    stamps: list[str]
    facts: NotRequired[str]
    options: NotRequired[dict[str, str]]
    retired: NotRequired[list[str]]


class SheetQuestion(TypedDict):
    """An answer is stored in the first of its sources, under that one's first stamp."""

    id: str
    kind: str
    points: float
    attempts: int
    variants: int
    options: list[str]
    keys: list[Key]
    sources: list[Source]


class SheetExercise(TypedDict):
    """`names` are a lesson's slug and an id, with a slash between them: today's, then former.

    A locked one is another tool's test of the cells before it.
    """

    id: str
    names: list[str]
    points: float
    is_scored: bool
    is_locked: bool


class SheetCell(TypedDict):
    """`key` follows the author's code, and `names` last, as an exercise's do."""

    key: str
    names: list[str]
    exercise: NotRequired[str]


class Sheet(TypedDict):
    slug: str
    language: str
    questions: list[SheetQuestion]
    exercises: list[SheetExercise]
    cells: list[SheetCell]
