"""From a source folder to the files of a site: load, compile, validate, render."""

import os
import sys
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import Self

from theorylab.compile.assembling import listing_of
from theorylab.compile.lesson import compile_lesson
from theorylab.compile.state import Tools
from theorylab.execute.downloads import Downloads
from theorylab.execute.loans import Loans
from theorylab.execute.pythons import Pythons
from theorylab.execute.recorder import stamp
from theorylab.load.course import load_course
from theorylab.locations import HOMEWORK_LOCK, PACKAGE, PYCORE, SITE_TEMPLATES
from theorylab.memo import Memo
from theorylab.model.catalogue import Catalogue
from theorylab.model.folder import UnusableFileError
from theorylab.model.homework import AnswerPolicy
from theorylab.model.lesson import Lesson
from theorylab.model.needs import DISTRIBUTION_LOCK
from theorylab.model.problems import Problem, SourceError, has_errors
from theorylab.model.sources import Course, LessonFile
from theorylab.questions.doubts import Decide, undecided
from theorylab.questions.identity import bring_up_to_date
from theorylab.questions.lock import Lock, read_lock, write_lock
from theorylab.questions.reused_names import reused_names
from theorylab.render.assets import Library
from theorylab.render.compiled_templates import CompiledTemplates
from theorylab.render.pages import RenderTools
from theorylab.render.templates import Templates
from theorylab.status import counted, first_few, say
from theorylab.targets.site import Site, site_files
from theorylab.toolchain.cache import digest, is_first
from theorylab.typesetter import Typesetter
from theorylab.validate import validated

# Enough to keep four Pythons busy, though a lesson's translation often waits for the same result.
THREADS = 8
# While a first build packs the browser's Python, many lessons can get as far as needing it.
FIRST_THREADS = 32
SLOW_SECONDS = 3
MOST_NAMED = 3
# How long a cancelled build waits for running lessons. Killing one means restarting its Python.
GRACE_SECONDS = 0.5
LIBRARIES = ("markdown", "pygments", "numpy", "jinja2")


class CancelledError(Exception):
    """The build was cancelled. The lessons that it had finished stay in the cache."""


class Builder:
    """Builds one source folder any number of times, keeping its helper processes in between."""

    def __init__(
        self,
        source: Path,
        *,
        preview: bool = False,
        compress: bool = True,
        pyodide: str = "",
        execute: bool | None = None,
        answers: bool | None = None,
        for_grading: bool = False,
        download_data: bool = False,
        mutants: bool = False,
        decide: Decide = undecided,
        typesetter: Typesetter | None = None,
    ) -> None:
        """A `preview` includes drafts. Without `compress`, fonts are larger but quicker to make.

        `for_grading` keeps every answer, treats every lesson as homework and runs no cell.
        """
        self._preview = preview
        self._source = source
        self._pyodide = pyodide
        self._execute = False if for_grading else execute
        self._download_data = download_data
        self._mutants = mutants
        self._answers = AnswerPolicy(for_grading or answers, all_are_homework=for_grading)
        self._memo = Memo(source)
        self._shared_memo = Memo(SITE_TEMPLATES)
        """The cache that all courses share, which holds the compiled templates."""
        self._decide = decide
        self._lock = Lock()
        self._wheels: dict[str, object] = {}
        self._typesetter = typesetter or Typesetter()
        self._version = _own_version()
        self._pythons = Pythons(self._memo, self._version, may_connect=download_data)
        self._library = Library(
            self._memo,
            self._version,
            self._pythons.planner.environment,
            compress=compress and not preview,
        )

    def catalogue(self, cancelled: Event | None = None) -> Catalogue:
        """Loads, compiles and validates the course. Raises SourceError with all its problems."""
        problems: list[Problem] = []
        self._typesetter.start()  # Node gets ready while the lessons are read.
        course = load_course(
            self._source, problems, with_drafts=self._preview, pyodide=self._pyodide
        )
        lessons = self._lessons(course, cancelled or Event())
        if not self._preview:
            self._typesetter.shed()
        self._lock = read_lock(self._source)
        if not has_errors([*problems, *(problem for x in lessons for problem in x.problems)]):
            problems += self._doubts(course, lessons)
        return validated(course, lessons, self._lock, problems)

    def write_lock(self) -> None:
        """Writes the homework lock file, recording the last catalogue's homework as handed out."""
        file = self._source / HOMEWORK_LOCK
        try:
            if write_lock(self._source, self._lock):
                say(f"Wrote {file}, which keeps students' work through your edits. Commit it.")
        except OSError as error:
            cause = (
                f"cannot write this file ({error.strerror}), so students' work on a cell may not "
                "be found after you edit the cell; make the folder writable, and build again"
            )
            print(Problem(str(file), 1, cause, is_warning=True), file=sys.stderr)

    def _doubts(self, course: Course, lessons: list[Lesson]) -> Iterator[Problem]:
        # The grader treats every lesson as homework, and must not add them to the lock file.
        is_set = not self._answers.all_are_homework
        left = bring_up_to_date(self._lock, course, lessons, self._decide, adds_lessons=is_set)
        for x in left:
            cause = x.with_commands(str(self._source))
            yield course.folder.problem(x.path, x.line, cause, is_warning=self._preview)
        # An id that seems to be reused may turn out to be an undone renaming.
        for path, line, cause in () if left else reused_names(self._lock, lessons):
            yield course.folder.problem(path, line, cause, is_warning=self._preview)

    def site(self, catalogue: Catalogue) -> Site:
        """The site's files. Each is rendered when it is read, so read them before `close`."""
        return site_files(catalogue, self.render_tools(catalogue))

    def render_tools(self, catalogue: Catalogue) -> RenderTools:
        compiled = CompiledTemplates(self._shared_memo, self._version)
        templates = Templates(self._source, catalogue.course.templates, compiled)
        return RenderTools(templates, self._library, self._typesetter.result, self._version)

    def _lessons(self, course: Course, cancelled: Event) -> list[Lesson]:
        self._pythons.results.outside.look_again()
        downloads = Downloads(course.folder, may_fetch=self._download_data)
        context, loans = self._context(course, downloads), Loans(course.folder)
        if (wheels := downloads.pins.section("wheels")) != self._wheels:
            self._wheels = wheels
            self._pythons.planner.environment.cache_clear()

        def compile_one(file: LessonFile) -> Lesson:
            tools = Tools(
                course,
                self._typesetter,
                self._pythons,
                loans,
                downloads,
                self._answers,
                self._execute,
                self._mutants,
            )
            try:
                source = course.folder.text(file.path)
                lesson = compile_lesson(tools, file, source)
            except SourceError as error:
                return Lesson(file, problems=error.problems)
            if not has_errors(lesson.problems) and not lesson.is_provisional:
                # The lesson may have pinned a download, and is stale once that pin is deleted.
                inputs = f"{self._context(course, downloads)} {source}"
                self._memo.put(self._slot(file), inputs, (lesson, tools.read_outside))
            return lesson

        will_wait = is_first("library") and any(x.endswith(".py") for x in course.folder.files)
        pool = ThreadPoolExecutor(FIRST_THREADS if will_wait else THREADS)
        jobs: dict[Future[Lesson], str] = {}
        lessons: dict[str, Lesson] = {}
        try:
            for file in course.files:
                if known := self._known(course, context, file):
                    lessons[file.path] = known
                else:
                    jobs[pool.submit(compile_one, file)] = file.path
            for job, path in counted("Lessons", jobs.items(), len(jobs)):
                if not _awaited(job, jobs, cancelled):
                    pool.shutdown(wait=False, cancel_futures=True)
                    wait([x for x in jobs if x.running()], GRACE_SECONDS)
                    _end(jobs, self._pythons.interrupt)
                    raise CancelledError
                lessons[path] = job.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            _end(jobs, self.close)
        return [lessons[file.path] for file in course.files]

    def _context(self, course: Course, downloads: Downloads) -> str:
        """A hash of the inputs that all lessons share."""
        settings = replace(course.settings, title={}, description={})  # No lesson reads these.
        shared: list[object] = [self._version, self._execute, self._answers, course.strings]
        shared += [settings, self._download_data, downloads.pins.everything()]
        # Warnings name files as the command did, and a damaged notebook is an error only if alone.
        shared += [course.folder.prefix, len(course.files) == 1]
        if settings.pyodide:
            shared += [stamp(f"{settings.pyodide}/{DISTRIBUTION_LOCK}")]
        return digest(repr(shared))

    def _slot(self, file: LessonFile) -> str:
        """Trying mutants has its own slots, so that it does not make the next build start over."""
        return f"{'mutated ' * self._mutants}lesson {file.path}"

    def _known(self, course: Course, context: str, file: LessonFile) -> Lesson | None:
        try:
            inputs = f"{context} {course.folder.text(file.path)}"
        except SourceError as error:
            return Lesson(file, problems=error.problems)
        known, read = self._memo.get(self._slot(file), inputs) or (None, [])
        is_current = known and known.file == file and _is_current(known, course)
        outside = self._pythons.results.outside
        return known if is_current and all(map(outside.unchanged, read)) else None

    def close(self) -> None:
        self._typesetter.close()
        self._pythons.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _awaited(job: Future[Lesson], jobs: dict[Future[Lesson], str], cancelled: Event) -> bool:
    """Waits for the job, and returns False if the build is cancelled. Reports a long wait."""
    started, slow = time.monotonic(), SLOW_SECONDS
    while not cancelled.is_set():
        if wait([job], 0.05).done:
            return True
        if time.monotonic() - started > slow:
            paths = [path for other, path in jobs.items() if other.running()]
            say(f"Still working on {first_few(paths, MOST_NAMED)} after {slow} s")
            slow *= 2
    return False


def _end(jobs: Collection[Future[Lesson]], stop_helpers: Callable[[], None]) -> None:
    # A running lesson may restart a helper process and loop in it for ever, so keep stopping them.
    while any(job.running() for job in jobs):
        stop_helpers()
        time.sleep(0.01)


def _is_current(lesson: Lesson, course: Course) -> bool:
    if lesson.listing and lesson.listing != listing_of(course):
        return False
    for path, expected in lesson.consulted.items():
        # A Python file that was missing may now exist, with its name in a different case.
        found = (course.folder.in_any_case(path) or path) if expected is None else path
        try:
            text = course.folder.text(found) if found in course.folder.files else None
        except SourceError:  # A data file that was text may now be binary.
            return False
        if (text and digest(text)) != expected:
            return False
    try:
        return all(course.folder.data_file(data.path) == data for data in lesson.data)
    except UnusableFileError:
        return False


def _own_version() -> str:
    """A hash of theorylab's files, the libraries that shape its output, and the import path."""
    parts = [sys.prefix, sys.version, os.environ.get("PYTHONPATH", "")]
    for root in (PACKAGE, PYCORE, SITE_TEMPLATES):
        for parent, folders, names in os.walk(root):
            folders[:] = sorted(set(folders) - {"node_modules", "__pycache__"})
            parts += [f"{name} {stamp(f'{parent}/{name}')}" for name in sorted(names)]
    for library in LIBRARIES:
        spec = find_spec(library)
        assert spec and spec.origin
        parts.append(f"{spec.origin} {Path(spec.origin).stat().st_mtime_ns}")
    return digest(*parts)
