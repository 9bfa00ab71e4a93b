"""Checks that the translations of a lesson agree with each other."""

from collections.abc import Iterator
from itertools import zip_longest

from theorylab.model.lesson import Lesson
from theorylab.model.problems import Problem, has_errors
from theorylab.model.sources import Course
from theorylab.questions.sheets import twins


def translation_mismatches(course: Course, lessons: list[Lesson]) -> Iterator[Problem]:
    """The first difference of each translation from the default language's version."""
    for lesson, original in _with_originals(course, lessons):
        for ours, theirs in zip_longest(_marks(lesson), _marks(original)):
            line, here = ours or (_marks(lesson)[-1][0], "nothing more")
            their_line, there = theirs or (_marks(original)[-1][0], "nothing more")
            if here != there:
                cause = f"this has '{here}' where {original.file.path}:{their_line} has '{there}'"
                yield course.folder.problem(lesson.file.path, line, f"translations differ: {cause}")
                break


def missing_keys(course: Course, lessons: list[Lesson]) -> Iterator[Problem]:
    """Reports each translation that lacks another's `due` or `answers: false`."""
    dated = {x.file.slug: x.file.path for x in lessons if x.due}
    closed = {x.file.slug: x.file.path for x in lessons if x.sitting.withholds}
    for lesson in (x for x in lessons if not has_errors(x.problems)):
        path, slug = lesson.file.path, lesson.file.slug
        if slug in dated and not lesson.due:
            cause = f"work in this translation of {dated[slug]} would never be late"
            yield course.folder.problem(path, 1, f"{cause}; add 'due' here too")
        if slug in closed and not lesson.sitting.withholds:
            cause = f"this would publish the answers that {closed[slug]} leaves out"
            yield course.folder.problem(path, 1, f"{cause}; add 'answers: false' here")


def unequal_homework(course: Course, lessons: list[Lesson]) -> Iterator[Problem]:
    """Warns of homework whose translations have other points, hidden checks or right answers."""

    def scheme(lesson: Lesson) -> list[tuple[float, bool]]:
        exercises = [(x.points, x.is_scored) for x in lesson.coded]
        return sorted([*exercises, *((x.points, True) for x in lesson.asked)])

    for lesson, original in _with_originals(course, [x for x in lessons if x.sitting.is_declared]):
        if scheme(lesson) != scheme(original):
            cause = f"this homework has other points or hidden checks than {original.file.path}"
            cause += ", so students are graded differently"
            yield course.folder.problem(lesson.file.path, 1, cause, is_warning=True)
        for asked in lesson.asked if lesson is not original else ():
            if any(placed is None for _, placed in twins(lesson, asked, original)):
                cause = f"'{asked.id}' has another right answer in {original.file.path}; correct "
                cause += "one of them, or give the two questions different ids"
                yield course.folder.problem(lesson.file.path, asked.line, cause, is_warning=True)


def _with_originals(course: Course, lessons: list[Lesson]) -> Iterator[tuple[Lesson, Lesson]]:
    """Each lesson without errors, with its version in the default language, or else its first."""
    originals: dict[str, Lesson] = {}
    sound = (lesson for lesson in lessons if not has_errors(lesson.problems))
    for lesson in sorted(sound, key=lambda x: x.file.language != course.settings.language):
        yield lesson, originals.setdefault(lesson.file.slug, lesson)


def _marks(lesson: Lesson) -> list[tuple[int, str]]:
    return [(1, f"number {lesson.number}"), *lesson.outline]
