"""Tidies the problem list: locates problems in included files, and groups repeated warnings."""

from collections.abc import Iterator
from dataclasses import replace

from theorylab.model.lesson import Lesson
from theorylab.model.lines import split_included
from theorylab.model.problems import Problem
from theorylab.model.regex import regex
from theorylab.model.sources import Course

PLACES_SHOWN = 3
REMOTE = regex(r"'(?:https?:)?//\S+'")


def in_their_files(course: Course, lessons: list[Lesson], problems: list[Problem]) -> list[Problem]:
    """Moves each problem in an included text to that text's own file and line."""
    included = {course.folder.shown(x.file.path): x.included for x in lessons if x.included}

    def placed(problem: Problem) -> Problem:
        number, line = split_included(problem.line)
        if not number:
            return problem
        path = included[problem.file][number - 1]
        return replace(problem, file=course.folder.shown(path), line=line)

    return list(map(placed, problems))


def grouped(course: Course, warnings: list[Problem]) -> Iterator[Problem]:
    """Merges a warning that repeats in another tool's lessons into one, at its first location."""
    if not warnings:
        return
    ours = {course.folder.shown(x.path) for x in course.files if not x.is_imported}
    alike: dict[object, list[Problem]] = {}
    for warning in warnings:
        kind = warning if warning.file in ours else REMOTE.sub("", warning.cause)
        alike.setdefault(kind, []).append(warning)
    for first, *others in alike.values():
        if len(others) < 2:
            yield from (first, *others)
            continue
        places = ", ".join(
            x.place.removeprefix(course.folder.prefix) for x in others[:PLACES_SHOWN]
        )
        more = ", …" * (len(others) > PLACES_SHOWN)
        yield replace(first, cause=f"{first.cause} ({len(others) + 1} times; also {places}{more})")
