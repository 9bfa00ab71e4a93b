"""The marks that a teacher gives by hand. They are kept in a file, so they survive a regrade."""

import json
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from theorylab.grade.hand_ins import folded
from theorylab.grade.marks import Paper
from theorylab.locations import write_whole
from theorylab.model.problems import BuildError

FORMAT, VERSION = "theorylab-marks", 1


class HandMark(TypedDict):
    """`work` is a digest of the marked work. `comments` index into the question's comments."""

    work: str
    points: float | None
    comments: list[int]
    out_of: NotRequired[float]


class Marked(TypedDict):
    """The comments and marks for one question. `marks` is keyed by student."""

    comments: list[str]
    marks: dict[str, HandMark]


class HandMarks:
    def __init__(self, file: Path, site: str) -> None:
        self.file = file
        self._site = site
        self._questions: dict[str, Marked] = {}
        self.read()

    def read(self) -> None:
        if not self.file.exists():
            return
        try:
            content = json.loads(self.file.read_bytes())
        except ValueError as error:
            line = getattr(error, "lineno", 1)
            cause = "this is not valid JSON; correct this line, or restore the file from a backup"
            raise BuildError(f"{self.file}:{line}: {cause}") from None
        match content:
            case {
                "format": "theorylab-marks",
                "version": 1,
                "site": site,
                "questions": dict(all_),
            } if all(map(_is_sound, all_.values())):
                if site not in (self._site, ""):
                    cause = f"these are the marks of another course, '{site}'"
                    raise BuildError(f"{self.file}: {cause}; name another file with --marks")
                self._questions = all_
            case _:
                cause = "this is not a file of marks that this theorylab can read"
                raise BuildError(f"{self.file}:1: {cause}; name another file with --marks")

    def write(self) -> None:
        content = {"format": FORMAT, "version": VERSION, "site": self._site}
        text = json.dumps(content | {"questions": self._questions}, indent=1, ensure_ascii=False)
        write_whole(self.file, f"{text}\n".encode(errors="replace"))

    def of(self, paper: Paper, question: str) -> Marked:
        """A question's comments and marks, which stay under the name it had when first marked."""
        names = paper.names[question]
        name = next((x for x in names if x in self._questions), names[0])
        return self._questions.setdefault(name, Marked(comments=[], marks={}))

    def follow_ids(self, papers: list[Paper]) -> None:
        """Keeps a mark with the same name and work when the ID is corrected or respelt."""
        present = {(x.lesson.file.slug, student_of(x)) for x in papers}
        for paper, name in ((x, name) for x in papers for name in x.marks):
            if not self._questions.keys() & paper.names[name]:
                continue
            marks, work = self.of(paper, name)["marks"], paper.work_digest(name)
            fitting = [x for x, mark in marks.items() if mark["work"] == work]
            for other in [] if student_of(paper) in fitting else fitting:
                if (
                    folded(other.partition(" ")[0]) == paper.hand_in.student[0]
                    and (paper.lesson.file.slug, other) not in present
                ):
                    marks[student_of(paper)] = marks.pop(other)

    def apply(self, paper: Paper) -> list[str]:
        """Applies saved marks to a paper. Returns notes on stale ones, which stay in the file."""
        notes = []
        for name, mark in paper.marks.items():
            mark.by_hand, mark.comments = None, []
            if not self._questions.keys() & paper.names[name]:
                continue
            marked = self.of(paper, name)
            if not (given := marked["marks"].get(student_of(paper))):
                continue
            if given["work"] != paper.work_digest(name):
                cause = f"the work on {name} has changed since you marked it"
                notes.append(f"{cause}, so your mark is not used")
            elif (points := given["points"]) and (
                points > mark.possible or given.get("out_of", mark.possible) != mark.possible
            ):
                mark.why_open = "its points have changed since you marked it"
                notes.append(f"{name} is left for you to mark, since {mark.why_open}")
            else:
                mark.by_hand = given["points"]
                mark.comments = [text for x in given["comments"] if (text := marked["comments"][x])]
        return notes

    def unused(self, papers: list[Paper]) -> list[str]:
        """The saved marks for the lessons being graded that match no student's paper."""
        slugs = tuple({f"{paper.lesson.file.slug}/" for paper in papers})
        placed = {(name, student_of(x)) for x in papers for own in x.names.values() for name in own}
        return [
            f"{name} of {student}"
            for name, marked in self._questions.items()
            for student in marked["marks"]
            if name.startswith(slugs) and (name, student) not in placed
        ]


def student_of(paper: Paper) -> str:
    return " ".join(paper.hand_in.student).strip()


def _is_sound(marked: Any) -> bool:
    def is_mark(mark: Any) -> bool:
        match mark:
            case {
                "work": str(),
                "points": None | int() | float() as points,
                "comments": list(used),
            }:
                known = range(len(marked["comments"]))
                return (points or 0) >= 0 and all(type(x) is int and x in known for x in used)
        return False

    match marked:
        case {"comments": list(comments), "marks": dict(marks)}:
            return all(isinstance(x, str) for x in comments) and all(map(is_mark, marks.values()))
    return False
