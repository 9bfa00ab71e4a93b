"""MyST's and Quarto's labels, by which a link finds its target in any lesson."""

import re
from collections.abc import Iterator

from theorylab.model.folder import Folder
from theorylab.model.lesson import Lesson
from theorylab.model.patterns import EQUATION
from theorylab.model.problems import Problem
from theorylab.model.regex import regex

QUARTOS_OWN = regex(r"(?:fig|tbl|eq|sec|lst|thm|lem|cor|prp|cnj|def|exm|exr)-")


class Labels:
    def __init__(self, lessons: list[Lesson]) -> None:
        self._found: dict[str, list[tuple[Lesson, str]]] = {}
        for lesson in lessons:
            for name in lesson.labels:
                self._found.setdefault(_key(name), []).append((lesson, name))

    def find(self, name: str, source: Lesson) -> tuple[Lesson, str] | None:
        def distance(found: tuple[Lesson, str]) -> tuple[bool, ...]:
            lesson, spelling = found
            is_foreign = lesson.file.language != source.file.language
            is_other_kind = name.startswith(EQUATION) != _is_equation(lesson, spelling)
            is_respelt = spelling.removeprefix(EQUATION) != name.removeprefix(EQUATION)
            return is_respelt, is_other_kind, lesson is not source, is_foreign

        return min(self._found.get(_key(name), ()), key=distance, default=None)

    def names(self) -> Iterator[str]:
        return (name for found in self._found.values() for _, name in found)

    def duplicates(self, folder: Folder) -> Iterator[Problem]:
        for found in self._found.values():
            firsts: dict[object, Lesson] = {}
            for lesson, name in found:
                unique = lesson.file.dialect.unique_labels
                if unique == "all" or (unique == "prefixed" and QUARTOS_OWN.match(name)):
                    first = firsts.setdefault(
                        (lesson.file.language, name, _is_equation(lesson, name)), lesson
                    )
                    if first is not lesson:
                        cause = f"duplicate label '{name}'; other pages link to {first.file.path}"
                        line = lesson.labels[name]
                        yield folder.problem(lesson.file.path, line, cause, is_warning=True)


def _key(name: str) -> str:
    return loosely(name.removeprefix(EQUATION))


def _is_equation(lesson: Lesson, name: str) -> bool:
    return lesson.anchors is not None and lesson.anchors[name].text.startswith("(")


def loosely(name: str) -> str:
    """Normalises a label as Sphinx does in URLs: ignoring case, with punctuation as hyphens."""
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")
