"""Finds what a source folder holds."""

from dataclasses import replace
from pathlib import Path

from theorylab.load.books import read_book
from theorylab.load.lesson_files import lesson_files
from theorylab.load.outline import arranged
from theorylab.load.settings import SETTINGS_FILE, read_settings
from theorylab.load.strings import built_in, interface_strings
from theorylab.load.stylesheet import STYLESHEET, self_contained
from theorylab.model.folder import Folder, composed, usual_spelling
from theorylab.model.problems import BuildError, Problem, Report, SourceError, has_errors
from theorylab.model.sources import Course
from theorylab.status import say


def source_folder(given: Path) -> Path:
    """`given`, or its `content` folder if `given` is a project as `theorylab new` lays it out."""
    if not given.is_dir():
        raise BuildError(
            f"{given}: no such folder; name the folder that holds your lessons, "
            "or start a course with 'theorylab new DIR'"
        )
    return (
        given / "content"
        if _has_settings(given / "content") and not _has_settings(given)
        else given
    )


def _has_settings(folder: Path) -> bool:
    return any(usual_spelling(file.name) == SETTINGS_FILE for file in folder.glob("*"))


def load_course(
    root: Path, problems: list[Problem], *, with_drafts: bool, pyodide: str = ""
) -> Course:
    """Reads a source folder. `pyodide` comes from the command line, and overrides site.yml."""
    folder = Folder(root)

    def read(path: str) -> str:
        try:
            return composed(folder.text(path)) if path in folder.files else ""
        except SourceError as error:
            problems.extend(error.problems)
            return ""

    def reporter(path: str) -> Report:
        return folder.report(path, problems)

    for link in folder.unfollowed:
        cause = "this folder is a link, and nothing in it is read; copy or move it here instead"
        reporter(link).warn(1, cause)
    for path in folder.files:
        if (usual := usual_spelling(path)) != path and usual in folder.files:
            reporter(path).warn(1, f"this file is not read, since {usual} exists too; keep one")
    book = read_book(folder, problems)
    settings, entries = read_settings(
        read(SETTINGS_FILE), reporter(SETTINGS_FILE), book.settings, folder, pyodide
    )
    outline_report = reporter(SETTINGS_FILE)
    if entries:
        book = book.with_outline(entries)
    elif book.entries:
        outline_report = reporter(book.outline_file).lenient()
    found = lesson_files(folder, settings, book, problems)
    outline, found = arranged(book.entries, found, outline_report)
    if not settings.bibliography and any(file.dialect.finds_bibliography for file in found):
        settings = replace(settings, bibliography=[x for x in folder.files if x.endswith(".bib")])
    files = [file for file in found if with_drafts or not file.is_draft]
    if not files and not has_errors(problems):
        cause = (
            "every lesson is a draft, or is not yet released"
            if found
            else "a lesson is a file that ends in .md, .qmd or .ipynb"
        )
        raise BuildError("\n".join([*map(str, problems), f"{root}: no lessons here; {cause}"]))
    drafts = [file for file in found if file.is_draft and not with_drafts]
    languages = sorted({file.language for file in files}, key=lambda x: (x != settings.language, x))
    strings = {}
    for language in languages:
        path = f"strings/{language}.yml"
        if path not in folder.files and not built_in(language):
            say(f"The '{language}' pages have an English interface; translate it in {root / path}")
        strings[language] = interface_strings(language, read(path), reporter(path))
    templates = {
        path.removeprefix("templates/"): read(path)
        for path in folder.files
        if path.startswith("templates/") and path.endswith(".html")
    }
    stylesheet, embedded = self_contained(read(STYLESHEET), folder, reporter(STYLESHEET))
    return Course(
        folder, settings, files, drafts, strings, templates, stylesheet, embedded, outline
    )
