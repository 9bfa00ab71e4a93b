"""The results of grading: marks and papers."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from theorylab.grade.hand_ins import HandIn
from theorylab.grade.messages import Matched
from theorylab.model.lesson import Lesson
from theorylab.toolchain.cache import digest


@dataclass
class Mark:
    """One student's mark for one question or exercise."""

    possible: float
    prompt: str = ""
    answer: str = ""
    """The student's answer as Markdown, or as Python if `is_code`."""
    response: list[str] = field(default_factory=list)
    """The response as it was stored, which stays the same when the question is edited."""
    is_code: bool = False
    is_answered: bool = False
    share: float = 0
    """The fraction of the points that the grader awards."""
    why_open: str = ""
    """Why the mark is left to the teacher, or empty if the grader decided it."""
    checks: list[tuple[bool, str]] = field(default_factory=list)
    """For each group of checks: whether it passed, and its code if students may see it."""
    slips: list[str] = field(default_factory=list)
    """The wrong options that were chosen, the wrong text, or the check that failed."""
    is_right_at_once: bool = False
    by_hand: float | None = None
    comments: list[str] = field(default_factory=list)

    @property
    def points(self) -> float | None:
        """The points awarded, or None if the teacher has yet to mark this."""
        if self.by_hand is not None:
            return self.by_hand
        return None if self.why_open else self.possible * self.share


@dataclass
class Paper:
    """One student's work on one lesson."""

    hand_in: HandIn
    lesson: Lesson
    matched: Matched
    names: dict[str, list[str]]
    """The names of each question or exercise, as SLUG/ID: the current one, then former ones."""
    marks: dict[str, Mark] = field(default_factory=dict)
    """The marks by question or exercise id, in the order of the lesson."""
    other_code: list[str] = field(default_factory=list)
    """The code that the student wrote outside the exercises."""
    notes: list[str] = field(default_factory=list)
    """Notes for the teacher to look into. They may name other students."""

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
        """How late the work is in hours and minutes, such as "49:05". Empty if it is on time.

        Work saved within the deadline's own minute is on time.
        """
        due = self.lesson.due and self.lesson.due.replace(second=0, microsecond=0)
        minutes = (self.saved - due) // timedelta(minutes=1) if due else 0
        return f"{minutes // 60}:{minutes % 60:02}" if minutes > 0 else ""

    def work_digest(self, name: str) -> str:
        """A hash of the student's work on a question, to detect a change since it was marked."""
        mark = self.marks[name]
        work = [mark.answer, *sorted(self.other_code)] if mark.is_code else mark.response
        return digest(repr(work))[:12]


def as_number(value: float) -> float:
    """Rounds to two decimal places for display, and drops a trailing ".0"."""
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded
