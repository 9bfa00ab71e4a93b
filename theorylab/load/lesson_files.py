"""Which files are lessons, in what language, and at what address."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from theorylab.load.books.book import Book
from theorylab.load.books.config import Config
from theorylab.load.data import named_files
from theorylab.load.dates import coming_release
from theorylab.load.front_matter import FrontMatter, placing_matter
from theorylab.load.graders.other_copies import assignment_line, is_students_work
from theorylab.load.metadata import metadata_of
from theorylab.load.settings import SETTINGS_FILE
from theorylab.model.dialects import JUPYTER, MYST, OWN, QUARTO, Dialect
from theorylab.model.folder import NOTEBOOK, Folder, naturally
from theorylab.model.problems import Problem, Report, SourceError
from theorylab.model.regex import regex
from theorylab.model.sources import ENDINGS, FRONT_PAGE, LANGUAGE, LessonFile, Settings, Text
from theorylab.status import say

NOT_LESSONS = regex(r"^(?:templates|strings)/|(?:^|/)_")
TRANSLATION = regex(rf"(.+)\.({LANGUAGE})")
MYST_NOTEBOOK = regex(
    r"---\n(?:(?!---).*\n){0,60}? *(?:format_name: *['\"]?myst|file_format: *mystnb)"
)
ANY_FRONT_PAGE = regex(rf"(?i)^{FRONT_PAGE}(?=\.|$)")
UNDECODED = regex("[\ud800-\udfff]")


def names_a_lesson(address: str) -> bool:
    return address.partition("#")[0].lower().endswith(ENDINGS)


def lesson_files(
    folder: Folder, settings: Settings, book: Book, problems: list[Problem]
) -> list[LessonFile]:
    files = []
    for path in folder.files:
        is_hidden = NOT_LESSONS.search(path) and path not in book.outlined
        is_page = path.lower().endswith(ENDINGS) and not is_hidden and path not in book.left_out
        if not is_page or is_students_work(path, folder.files):
            continue
        report, source = folder.report(path, problems), None
        with suppress(SourceError):  # The error is reported when the lesson is compiled.
            source = folder.text(path)
        if UNDECODED.search(path):
            report.error(1, "this file's name is not UTF-8; rename it")
        elif matter := _placing_matter(path, source, report):
            if release := coming_release(matter.release, settings.timezone, report):
                matter = replace(matter, draft=True)
                say(f"{folder.shown(path)} is a draft until {release:%Y-%m-%d %H:%M %Z}")
            dialect = _dialect(path, source or "", folder, book)
            file = _identified(path, matter, dialect, settings.language, folder)
            if matter.release:
                file = replace(file, is_released=not release)
            files.append(_in_book(_switched(file, matter, folder, book, report), book))
    files = _among_notebooks(files, folder)
    by_address: dict[str, LessonFile] = {}
    for file in sorted(_told_apart(files), key=_precedence):
        # Addresses that differ only in case are one file on Windows and macOS.
        first = by_address.setdefault(file.address.casefold(), file)
        # A Jupytext pair is no conflict if the outline lists only one of the two files.
        if first is not file and file.is_listed >= first.is_listed:
            cause = f"this and {first.path} would both become {file.address}; rename one"
            is_copy = _precedence(file)[0] > _precedence(first)[0]
            problems.append(folder.problem(file.path, 1, cause, is_warning=is_copy))
    files = sorted(by_address.values(), key=lambda file: file.path)
    problems += _early_translations(files, folder)
    return files


def _early_translations(files: list[LessonFile], folder: Folder) -> Iterator[Problem]:
    waiting = {x.slug: x.path for x in files if x.is_released is False}
    for file in files:
        if file.slug in waiting and not file.is_draft and file.is_released is None:
            cause = f"this would be published before {waiting[file.slug]} is released"
            yield folder.problem(file.path, 1, f"{cause}; add 'release' here too")


def _placing_matter(path: str, source: str | None, report: Report) -> FrontMatter | None:
    """The keys that decide a lesson's URL and visibility. None if the file is not a lesson."""
    if source is None:
        return FrontMatter()
    if path.lower().endswith(NOTEBOOK):
        from theorylab.load.notebook import is_empty, publishing_matter

        return None if is_empty(source) else publishing_matter(source)
    if line := assignment_line(path, source):
        cause = "this file is left out, since it holds an assignment's solutions"
        report.warn(line, f"{cause}; save it as .ipynb to publish the students' version")
        return None
    return placing_matter(source)


def _switched(
    file: LessonFile, matter: FrontMatter, folder: Folder, book: Book, report: Report
) -> LessonFile:
    """The file with the options, draft status and search status from another tool's settings."""
    if not file.is_imported:
        return file
    inherited = book.metadata_for(file.path)
    names = (Text(name, 1) for name in matter.metadata_files)
    for path in named_files(names, file.path, folder, report.lenient()):
        inherited |= metadata_of(Config(folder, path, report.problems).root)
    said = inherited | matter.metadata
    return replace(
        file,
        is_draft=file.is_draft or said.get("draft") in ("true", "yes") or file.path in book.drafts,
        is_searched=said.get("search") != "false" and not said.keys() & {"nosearch", "no-search"},
        metadata=tuple(inherited.items()),
    )


def _dialect(path: str, source: str, folder: Folder, book: Book) -> Dialect:
    stem, ending = posixpath.splitext(path)
    if ending.lower() == ".qmd":
        return QUARTO
    if book.dialect or ending.lower() == NOTEBOOK:
        return book.dialect or JUPYTER
    # A Python file beside it makes it a lesson of ours, whatever else its front matter says.
    return MYST if MYST_NOTEBOOK.match(source) and f"{stem}.py" not in folder.files else OWN


def _among_notebooks(files: list[LessonFile], folder: Folder) -> list[LessonFile]:
    """In a folder of mostly notebooks, treats Markdown as imported and README as the front page."""
    own = [x for x in files if not x.is_imported and x.name.lower() != "readme"]
    imported = [x for x in files if x.is_imported]
    # A theorylab course may hand out a few notebooks, which must not change how its Markdown is
    # read.
    if len(imported) <= len(own) or SETTINGS_FILE in folder.files:
        return files
    has_front = any(x.slug == FRONT_PAGE and "/" not in x.path for x in files)
    is_myst = any(x.dialect == MYST for x in files)
    return [
        replace(
            x,
            slug=FRONT_PAGE if not has_front and x.path.lower() == "readme.md" else x.slug,
            dialect=x.dialect if x.is_imported else MYST if is_myst else JUPYTER,
        )
        if folder.files.keys().isdisjoint(x.python_paths)
        else x
        for x in files
    ]


def _in_book(file: LessonFile, book: Book) -> LessonFile:
    if not book.dialect:
        return file
    slug = FRONT_PAGE if file.path == book.front_page else file.slug
    if book.front_page and file.slug == FRONT_PAGE and file.path != book.front_page:
        slug = posixpath.dirname(file.path).replace("/", "-") or f"{FRONT_PAGE}-page"
    is_listed = not book.entries or file.path in book.outlined
    return replace(file, slug=slug, is_listed=is_listed)


def _precedence(file: LessonFile) -> tuple[int, str]:
    rank = ENDINGS.index(posixpath.splitext(file.path)[1].lower())
    return rank + len(ENDINGS) * (not file.is_listed), file.path


def _identified(
    path: str, matter: FrontMatter, dialect: Dialect, default: str, folder: Folder
) -> LessonFile:
    name = posixpath.splitext(posixpath.basename(path))[0]
    # Index.html and the unit list would be one file on Windows and macOS.
    name = ANY_FRONT_PAGE.sub(FRONT_PAGE, name)

    def is_known(language: str) -> bool:
        return language == default or f"strings/{language}.yml" in folder.files

    # Other tools ask for a region, as in en-US, which seldom means a separate translation.
    language = matter.language if is_known(matter.language) else matter.language.partition("-")[0]
    # Three letters are more often a word, as in notes.old.md, than a language.
    # In imported names, such as 1.ml-basics.ipynb, only a language with interface strings counts.
    match = TRANSLATION.fullmatch(name)
    is_code = match and (match[2] in ("en", "ko") if dialect.is_imported else len(match[2]) != 3)
    if match and (is_code or is_known(match[2])):
        name, language = match.groups()
    elif language == default.partition("-")[0]:
        language = default
    return LessonFile(
        path, name, matter.slug or name, language or default, matter.draft, dialect=dialect
    )


def _told_apart(files: list[LessonFile]) -> Iterator[LessonFile]:
    """Resolves slugs that clash across folders: the first stays, and others get a folder prefix.

    The translations of a lesson within one folder keep the same slug.
    """
    if len({file.address.casefold() for file in files}) == len(files):
        yield from files
        return
    groups: defaultdict[tuple[str, str], list[LessonFile]] = defaultdict(list)
    for file in files:
        groups[posixpath.dirname(file.path), file.slug.casefold()].append(file)
    natural = {slug for _, slug in groups}
    taken: set[str] = set()

    def addresses(group: Iterable[LessonFile]) -> set[str]:
        return {file.address.casefold() for file in group}

    for (folder, own), group in sorted(groups.items(), key=lambda x: _seniority(x[1])):
        parents = folder.split("/") if folder else []
        for depth in range(len(parents) + 1):
            renamed = [_under(parents[len(parents) - depth :], file) for file in group]
            slug = renamed[0].slug.casefold()
            if (slug == own or slug not in natural) and not taken & addresses(renamed):
                break
        taken |= addresses(renamed)
        yield from renamed


def _seniority(group: list[LessonFile]) -> tuple[object, ...]:
    """A sort key for claiming a URL. Drafts and copies in other formats come after the lesson."""
    file = min(group, key=_precedence)
    is_draft = all(x.is_draft for x in group)
    return is_draft, _precedence(file)[0], file.path.count("/"), naturally(file.path)


def _under(folders: list[str], file: LessonFile) -> LessonFile:
    if not folders:
        return file
    own = [] if file.slug == FRONT_PAGE else [file.slug]
    return replace(file, slug="-".join([*folders, *own]))
