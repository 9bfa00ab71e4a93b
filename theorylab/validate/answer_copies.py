"""Finds the lessons that are named as the answers to homework that leaves its answers out."""

import posixpath
from collections.abc import Iterator

from theorylab.model.answer_marks import IN_FILE_NAME, words_of
from theorylab.model.lesson import Lesson
from theorylab.model.problems import Problem
from theorylab.model.sources import Course


def answer_copies(course: Course, lessons: list[Lesson]) -> Iterator[Problem]:
    """Such as hw1-solution or solutions/hw1, beside hw1. One with a release time is meant."""
    marked = {x.file.path: x for x in lessons if _is_marked(x.file.stem)}
    closed = {_name(x): x for x in lessons if x.sitting.withholds and x.file.path not in marked}
    for path, lesson in marked.items():
        name = _name(lesson)
        if name in closed and name != "index" and lesson.file.is_released is None:
            cause = f"by its name, this has the answers that {closed[name].file.path} leaves out"
            remedy = "if so, begin its name with _ or give it a 'release' time, and else rename it"
            yield course.folder.problem(path, 1, f"{cause}; {remedy}")


def _is_marked(stem: str) -> bool:
    *folders, name = stem.split("/")
    return bool(IN_FILE_NAME.search(name)) or any(map(IN_FILE_NAME.fullmatch, folders))


def _name(lesson: Lesson) -> str:
    return words_of(IN_FILE_NAME.sub("", posixpath.basename(lesson.file.stem)))
