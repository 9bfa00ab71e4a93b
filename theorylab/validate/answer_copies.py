"""Finds the lessons that are named as the answers to homework that leaves its answers out."""

import posixpath
import re
from collections.abc import Iterator

from theorylab.model.lesson import Lesson
from theorylab.model.problems import Problem
from theorylab.model.regex import regex
from theorylab.model.sources import Course

MARK = regex(
    r"(?i)(?<![^\W_])(?:solutions?|sols?|solns?|solved|answers?)(?![^\W_])|정답|해답|풀이|해설"
)


def answer_copies(course: Course, lessons: list[Lesson]) -> Iterator[Problem]:
    """Such as hw1-solution or solutions/hw1, beside hw1. One with a release time is meant."""
    marked = {x.file.path: x for x in lessons if MARK.search(x.file.stem)}
    closed = {_name(x): x for x in lessons if x.sitting.withholds and x.file.path not in marked}
    for path, lesson in marked.items():
        name = _name(lesson)
        if name in closed and name != "index" and lesson.file.is_released is None:
            cause = f"by its name, this has the answers that {closed[name].file.path} leaves out"
            remedy = "if so, begin its name with _ or give it a 'release' time, and else rename it"
            yield course.folder.problem(path, 1, f"{cause}; {remedy}")


def _name(lesson: Lesson) -> str:
    return re.sub(r"[\W_]", "", MARK.sub("", posixpath.basename(lesson.file.stem))).casefold()
