"""A whole course, compiled and checked: all that rendering needs."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path

from theorylab.model.folder import naturally
from theorylab.model.frozen import frozen
from theorylab.model.lesson import Lesson
from theorylab.model.nodes import Reference
from theorylab.model.problems import Problem
from theorylab.model.published import Published
from theorylab.model.regex import regex
from theorylab.model.sheet import Sheet
from theorylab.model.sources import FRONT_PAGE, Course

NEGATIVE = regex(r"-\d+(?:\.\d+)?")


@frozen
class ToLesson:
    lesson: Lesson
    anchor: str


@frozen
class ToFile:
    path: str
    file: Path
    fragment: str


Target = ToLesson | ToFile | str
"""Where a link leads. A string is a URL to use as is. An empty one leaves only the link's text."""

Targets = dict[Reference, Target]


@frozen
class Chapter:
    lesson: Lesson
    depth: int
    """0 for a chapter, and more for a section nested under the chapter before it."""


@frozen
class Part:
    title: str
    """Empty for a run of units that are in no part."""
    chapters: list[Chapter]


@frozen
class Catalogue:
    course: Course
    lessons: list[Lesson]
    targets: dict[str, Targets]
    """The target of each of a lesson's references, keyed by the lesson's path."""
    published: list[Published]
    """The author's files that the site publishes, with one entry for each reason."""
    warnings: list[Problem]
    sheet: Callable[[Lesson], Sheet]
    homework: set[str]
    """The slugs of the lessons that are homework by their front matter, or in an earlier build."""

    @cached_property
    def pages(self) -> list[Lesson]:
        """The lessons that have a page of their own. The front page's text heads the unit list."""
        return [x for x in self.lessons if x.file.slug != FRONT_PAGE]

    @cached_property
    def versions(self) -> dict[str, dict[str, Lesson]]:
        """Lessons by slug, then by language."""
        versions: dict[str, dict[str, Lesson]] = {}
        for lesson in self.lessons:
            versions.setdefault(lesson.file.slug, {})[lesson.file.language] = lesson
        return versions

    @cached_property
    def units(self) -> dict[str, list[Lesson]]:
        """Each language's units, in order. An untranslated unit appears in another language."""
        languages = list(self.course.strings)
        lists = {}
        for language in languages:
            chosen = [
                next(versions[x] for x in (language, *languages) if x in versions)
                for versions in self.versions.values()
            ]
            lists[language] = sorted((x for x in chosen if x.is_unit), key=self._order)
        return lists

    @cached_property
    def neighbours(self) -> dict[str, tuple[Lesson | None, Lesson | None]]:
        """The previous and the next unit, keyed by a unit's path."""
        return {
            unit.file.path: (before, after)
            for language, units in self.units.items()
            for before, unit, after in zip([None, *units], units, [*units[1:], None], strict=False)
            if unit.file.language == language
        }

    @cached_property
    def parts(self) -> dict[str, list[Part]]:
        """Each language's units, in the same order, grouped as the outline groups them."""
        return {language: list(self._parts(language)) for language in self.units}

    @cached_property
    def glossaries(self) -> dict[str, list[Lesson]]:
        return {
            language: [x for x in self.lessons if x.terms and x.file.language == language]
            for language in self.course.strings
        }

    @cached_property
    def previewed(self) -> dict[str, set[str]]:
        """The ids that other pages preview, keyed by lesson path. An empty id is the page's top."""
        found = {x.file.path: {term.id for term in x.terms} for x in self.lessons if x.terms}
        for path, targets in self.targets.items():
            for target in targets.values():
                if isinstance(target, ToLesson) and target.lesson.file.path != path:
                    found.setdefault(target.lesson.file.path, set()).add(target.anchor)
        return found

    def _parts(self, language: str) -> Iterator[Part]:
        place, settings = self.course.outline.place, self.course.settings
        for part, units in groupby(self.units[language], lambda x: place(x.file.slug).part):
            title = settings.in_language(part.title, language) if part else ""
            yield Part(title, [Chapter(x, place(x.file.slug).depth) for x in units])

    def _order(self, lesson: Lesson) -> tuple[object, ...]:
        position = self.course.outline.place(lesson.file.slug).position
        stated = lesson.order or lesson.number
        below_zero = float(stated) if NEGATIVE.fullmatch(stated) else 0
        return position, not stated, below_zero, naturally(stated), naturally(lesson.file.path)
