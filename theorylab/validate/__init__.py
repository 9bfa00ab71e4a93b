"""Runs the checks that need the whole course, such as those of links and prerequisites."""

from theorylab.model.catalogue import Catalogue
from theorylab.model.lesson import Lesson
from theorylab.model.problems import Problem, SourceError, has_errors
from theorylab.model.sources import Course
from theorylab.questions.lock import Lock
from theorylab.questions.sheets import Sheets
from theorylab.validate.answer_copies import answer_copies
from theorylab.validate.glossary import deepened
from theorylab.validate.imported import grouped, in_their_files
from theorylab.validate.links import Resolver
from theorylab.validate.prerequisites import prerequisite_cycles
from theorylab.validate.published import leaks, published_files
from theorylab.validate.templates import template_problems
from theorylab.validate.translations import missing_keys, translation_mismatches, unequal_homework
from theorylab.validate.unread import unread_files


def validated(
    course: Course, lessons: list[Lesson], lock: Lock, earlier: list[Problem]
) -> Catalogue:
    """Returns the catalogue, or raises SourceError with all problems if any is an error."""
    problems = [*earlier, *(problem for lesson in lessons for problem in lesson.problems)]
    resolver = Resolver(course, lessons, problems)
    targets = {x.file.path: deepened(x, resolver.targets(x)) for x in lessons}
    problems += prerequisite_cycles(course.folder, lessons, targets)
    problems += template_problems(course)
    problems += unread_files(course, targets)
    problems += missing_keys(course, lessons)
    problems += unequal_homework(course, lessons)
    if course.settings.matching_translations:
        problems += translation_mismatches(course, lessons)
    problems += resolver.labels.duplicates(course.folder)
    published = published_files(course, lessons, targets)
    problems += answer_copies(course, lessons)
    problems += leaks(course, lessons, published)
    problems = in_their_files(course, lessons, problems)
    if has_errors(problems):
        raise SourceError(problems)
    warnings = sorted(grouped(course, sorted(set(problems))))
    sheets, homework = Sheets(lock, lessons), {x.lesson for x in (*lock.questions, *lock.cells)}
    homework |= {x.file.slug for x in lessons if x.sitting.is_declared}
    return Catalogue(course, lessons, targets, published, warnings, sheets.of, homework)
