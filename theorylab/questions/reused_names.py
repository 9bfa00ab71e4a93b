"""Finds the ids and options under which students' work on something else is already stored."""

from collections.abc import Iterator, Sequence

from theorylab.model.lesson import Lesson
from theorylab.questions.lock import Lock, Row

Fault = tuple[str, int, str]
"""A lesson's path, a line in it, and the cause."""


def reused_names(lock: Lock, lessons: list[Lesson]) -> Iterator[Fault]:
    rows = {(x.page, x.id): x for x in lock.questions}
    questions, cells = _by_former_name(lock.questions), _by_former_name(lock.cells)
    for lesson in lessons:
        path, (slug, language) = lesson.file.path, lesson.page
        coded = {x.id for x in lesson.coded}
        named = [(x.id, x.line, questions) for x in lesson.question_prints]
        named += [(x.declared, x.line, cells) for x in lesson.cell_prints if x.declared in coded]
        for id, line, taken in named:
            if other := taken.get((language, f"{slug}/{id}")):
                cause = f"work on '{other.name}' is still stored under its old id, '{slug}/{id}'"
                yield path, line, f"{cause}; give this another id"
        for now in lesson.question_prints:
            row, keys = rows.get((lesson.page, now.id)), dict(now.options).keys()
            if row and any({old, new} <= keys for old, new in row.pairs.items()):
                cause = "an option has the text that another had when students chose it"
                yield path, now.line, f"{cause}; word it differently"


def _by_former_name(rows: Sequence[Row]) -> dict[tuple[str, str], Row]:
    return {(row.language, name): row for row in rows for name in row.former}
