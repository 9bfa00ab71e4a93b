"""The description of a lesson that scripts/questions gets in the page, an LMS and the grader."""

from typing import NotRequired, TypedDict

from theorylab.model.questions import Key


class Source(TypedDict):
    """One place where a question's answers are stored: its own, a translation's or a former one.

    `options` maps each option key that differs there to the current key. Answers under a `retired`
    stamp belong to a different question. `facts` matches answers in the oldest storage format.
    """

    folder: str
    stamps: list[str]
    facts: NotRequired[list[str]]
    options: NotRequired[dict[str, str]]
    retired: NotRequired[list[str]]


class SheetQuestion(TypedDict):
    """One question. New answers are stored in its first source, under that source's first stamp."""

    id: str
    kind: str
    points: float
    attempts: int
    variants: int
    options: list[str]
    keys: list[Key]
    sources: list[Source]


class SheetExercise(TypedDict):
    """One code exercise. `names` are its storage names, as SLUG/ID: the current, then former ones.

    A locked exercise is another tool's test of the cells before it.
    """

    id: str
    names: list[str]
    points: float
    is_scored: bool
    is_locked: bool


class SheetCell(TypedDict):
    """One cell. `key` is a hash of the author's code. `names` are SLUG/ID, and survive edits."""

    key: str
    names: list[str]
    exercise: NotRequired[str]


class Sheet(TypedDict):
    slug: str
    language: str
    questions: list[SheetQuestion]
    exercises: list[SheetExercise]
    cells: list[SheetCell]
