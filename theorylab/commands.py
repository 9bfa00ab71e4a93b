"""What `new`, `build`, `check` and `settle` do."""

import os
import shutil
import sys
import time
from pathlib import Path

from theorylab import summary
from theorylab.builder import Builder
from theorylab.load.course import source_folder
from theorylab.load.settings import SETTINGS_FILE
from theorylab.locations import PACKAGE
from theorylab.model.homework import AnswerPolicy
from theorylab.model.problems import BuildError, Problem, SourceError
from theorylab.model.sources import FRONT_PAGE
from theorylab.questions.doubts import Stated, at_the_terminal
from theorylab.status import counted, say
from theorylab.targets.archive import packed
from theorylab.targets.folder import Output
from theorylab.targets.scorm import MOST_ITEMS, items_in
from theorylab.targets.scorm_file import check_place, write_package


def new(folder: Path) -> None:
    if folder.exists() and (folder.is_file() or any(x.name[0] != "." for x in folder.iterdir())):
        raise BuildError(f"{folder}: this already exists and is not empty; name a new folder")
    content = folder / "content"
    shutil.copytree(
        PACKAGE / "starter",
        content,
        ignore=shutil.ignore_patterns("__pycache__"),
        copy_function=shutil.copyfile,
    )
    settings = content / SETTINGS_FILE
    # Courses that share a host, or a reader's disk, must not share stored progress.
    unique = settings.read_text("utf-8").replace("id: starter", f"id: course-{os.urandom(4).hex()}")
    settings.write_text(unique, "utf-8")
    say(f"Wrote a starter course in {content}. In {folder}, run 'theorylab serve' to see it.")


def build(
    source: Path,
    out: Path,
    single_file: bool,
    zip: bool,
    strict: bool = False,
    pyodide: str = "",
    execute: bool | None = None,
    answers: bool | None = None,
    scorm: Path | None = None,
    download_data: bool = False,
) -> None:
    started = time.monotonic()
    source = source_folder(source)
    output = Output(out, source)
    output.check()
    if scorm:
        check_place(scorm, out)
    with Builder(
        source,
        pyodide=pyodide,
        execute=execute,
        answers=AnswerPolicy(answers),
        download_data=download_data,
        decide=at_the_terminal,
    ) as builder:
        catalogue = builder.catalogue()
        _heed(catalogue.warnings, strict=strict)
        if scorm and (items := items_in(catalogue)) > MOST_ITEMS:
            raise BuildError(
                f"{scorm}: an LMS can keep {MOST_ITEMS} units, questions and exercises of a "
                f"SCORM 1.2 package, and this course has {items}; make a package of each part"
            )
        name = catalogue.course.settings.id or "site"
        archive = f"{name}.zip" if zip else ""
        site = builder.site(catalogue, single_file=single_file, archive=archive)
        if archive:
            site[archive] = lambda: packed(builder.site(catalogue, single_file=single_file), name)
        builder.write_lock()
        sizes = output.replace(site)
        if scorm:
            say(f"{write_package(scorm, builder.scorm_package(catalogue)) / 1e6:6.2f} MB  {scorm}")
    pages = [x.file.address for x in catalogue.lessons if x.file.slug != FRONT_PAGE]
    for path in filter(None, [*(pages if single_file else ()), archive]):
        remark = "  (some hosts refuse a file over 25 MiB)" if sizes[path] > 25 * 2**20 else ""
        say(f"{sizes[path] / 1e6:6.2f} MB  {out / path}{remark}")
    summary.say_what_joined(catalogue)
    summary.say_what_ships(catalogue.published)
    summary.say_what_runs(catalogue.lessons)
    seconds = time.monotonic() - started
    say(f"Built {summary.in_lessons(len(pages))} in {seconds:.1f} s. Open {out / 'index.html'}")


def check(
    source: Path,
    strict: bool = False,
    pyodide: str = "",
    execute: bool | None = None,
    answers: bool | None = None,
    download_data: bool = False,
) -> None:
    with Builder(
        source_folder(source),
        compress=False,
        pyodide=pyodide,
        execute=execute,
        answers=AnswerPolicy(answers),
        download_data=download_data,
    ) as builder:
        catalogue = builder.catalogue()
        _heed(catalogue.warnings, strict=strict)
        pages = [read for path, read in builder.site(catalogue).items() if path.endswith(".html")]
        for read in counted("Pages", pages, len(pages)):
            read()
    summary.say_prospects(catalogue.lessons)
    summary.say_what_ships(catalogue.published)
    summary.say_what_runs(catalogue.lessons)
    lessons = summary.in_lessons(sum(x.file.slug != FRONT_PAGE for x in catalogue.lessons))
    say(f"No {'errors' if catalogue.warnings else 'problems'} in {lessons}.")


def settle(source: Path, answers: list[str], rest: str | None, pyodide: str = "") -> None:
    if "=" in str(source) and not source.is_dir():
        source, answers = Path("content"), [str(source), *answers]
    stated = Stated({x.rpartition("=")[0]: x.rpartition("=")[2] for x in answers}, rest or "")
    policy = AnswerPolicy(shows_answers=True, all_are_homework=True)
    with Builder(
        source_folder(source), pyodide=pyodide, execute=False, answers=policy, decide=stated
    ) as builder:
        try:
            builder.catalogue()
        finally:
            if stated.has_decided:
                builder.write_lock()
    if stated.unused:
        raise BuildError(f"nothing is in doubt at {', '.join(sorted(stated.unused))}")
    say("Nothing is in doubt.")


def _heed(warnings: list[Problem], *, strict: bool) -> None:
    if warnings and strict:
        raise SourceError(warnings)
    for warning in warnings:
        print(warning, file=sys.stderr)
