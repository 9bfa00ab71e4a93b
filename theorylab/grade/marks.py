"""What marking gives."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from theorylab.grade.hand_ins import HandIn
from theorylab.model.lesson import Lesson
from theorylab.toolchain.cache import digest


@dataclass
class Mark:
    """For one question or exercise."""

    possible: float
    prompt: str = ""
    answer: str = ""
    """Markdown, or with `is_code`, Python."""
    response: list[str] = field(default_factory=list)
    """As it was stored, which no edit of the question changes."""
    is_code: bool = False
    is_answered: bool = False
    share: float = 0
    """Of the points, as the grader gives them."""
    why_open: str = ""
    """Why the grader gives none, and leaves it to the teacher."""
    checks: list[tuple[bool, str]] = field(default_factory=list)
    """Whether each group passed, and what students may see of it."""
    slips: list[str] = field(default_factory=list)
    """The wrong options that were chosen, the wrong text, or the check that failed."""
    is_right_at_once: bool = False
    by_hand: float | None = None
    comments: list[str] = field(default_factory=list)

    @property
    def points(self) -> float | None:
        """None while it waits for the teacher."""
        if self.by_hand is not None:
            return self.by_hand
        return None if self.why_open else self.possible * self.share


@dataclass
class Paper:
    """One student's work on one lesson."""

    hand_in: HandIn
    lesson: Lesson
    marks: dict[str, Mark] = field(default_factory=dict)
    """By id, in the order of the lesson."""
    other_code: list[str] = field(default_factory=list)
    """What they wrote outside the exercises."""
    notes: list[str] = field(default_factory=list)
    """What the teacher should look into. They may name other students."""

    @property
    def points(self) -> float:
        return sum(mark.points or 0 for mark in self.marks.values())

    @property
    def possible(self) -> float:
        return sum(mark.possible for mark in self.marks.values())

    @property
    def open(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark.points is None]

    @property
    def saved(self) -> datetime:
        return datetime.fromtimestamp(self.hand_in.time / 1000, UTC)

    @property
    def lateness(self) -> str:
        """As 49:05 for two days, an hour and five minutes. The minute that it is due is in time."""
        due = self.lesson.due and self.lesson.due.replace(second=0, microsecond=0)
        minutes = (self.saved - due) // timedelta(minutes=1) if due else 0
        return f"{minutes // 60}:{minutes % 60:02}" if minutes > 0 else ""

    def work_digest(self, name: str) -> str:
        """Changes with what a mark by hand for this question would be given to."""
        mark = self.marks[name]
        work = [mark.answer, *sorted(self.other_code)] if mark.is_code else mark.response
        return digest(repr(work))[:12]


def as_number(value: float) -> float:
    """As a table or a page shows it."""
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded
