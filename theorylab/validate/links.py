"""Finds what each link, image and prerequisite refers to."""

import posixpath
import re
from urllib.parse import unquote

from theorylab import limits
from theorylab.compile.text.anchors import slug
from theorylab.model.catalogue import Target, Targets, ToFile, ToLesson
from theorylab.model.folder import UnusableFileError, beside, composed
from theorylab.model.lesson import Lesson
from theorylab.model.nodes import Reference
from theorylab.model.patterns import EQUATION
from theorylab.model.problems import MOST_SUGGESTIONS, Problem, suggestion
from theorylab.model.regex import regex
from theorylab.model.sources import ENDINGS, FRONT_PAGE, MARKDOWN_ENDINGS, Course
from theorylab.validate.drawings import publishable
from theorylab.validate.labels import Labels, loosely
from theorylab.validate.suggestions import anchor_hint, path_hint

SCHEME = regex(r"([a-z][a-z0-9+.-]*):|//")
LABEL_WITH_COLON = regex(r"(?!mailto:|tel:|doi:|data:)[\w-]+:(?!//)[\w:./-]+")
IMAGE_ENDINGS = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")
NOT_ADDRESSES = {"javascript", "vbscript", "data", "file", "blob"}


class BrokenError(Exception):
    """A reference that leads nowhere. The message says why."""


class Resolver:
    def __init__(self, course: Course, lessons: list[Lesson], problems: list[Problem]) -> None:
        self._course = course
        self._problems = problems
        self._hints = 0
        lessons = [*lessons, *map(Lesson, course.drafts)]
        self._left_out = set(course.drafts)
        # A notebook that is paired with a draft holds the same text.
        self._paired = {x.paired_notebook: x.path for x in course.drafts}
        self._by_path = {lesson.file.path: lesson for lesson in lessons}
        self._by_stem: dict[str, dict[str, Lesson]] = {}
        for lesson in lessons:
            versions = self._by_stem.setdefault(lesson.file.stem, {})
            # Links go to the published versions of a lesson, not to a draft translation.
            if not versions or lesson.file not in self._left_out:
                versions[lesson.file.language] = lesson
        self.labels = Labels(lessons)
        self._withheld = {loosely(name) for x in lessons for name in x.withheld_ids}
        names = [*course.folder.files, *(f"{stem}.md" for stem in self._by_stem)]
        self._by_name = {posixpath.basename(path).casefold(): path for path in names}

    def targets(self, lesson: Lesson) -> Targets:
        found: Targets = {}
        for reference in lesson.references:
            report = self._course.folder.report(lesson.file.path, self._problems)
            try:
                found[reference] = publishable(self._target(lesson, reference), reference, report)
            except (BrokenError, UnusableFileError) as error:
                found[reference] = ""
                if loosely(unquote(reference.target.rpartition("#")[2])) not in self._withheld:
                    cause = f"broken {reference.kind}: {error}"
                    report.lenient(_is_borrowed(lesson, reference)).error(reference.line, cause)
        return found

    def _target(self, source: Lesson, reference: Reference) -> Target:
        if not _is_borrowed(source, reference):
            return self._at(source, reference, reference.target.strip())
        address = re.sub(r"^(?:project|path):", "", reference.target.strip())
        name = composed(unquote(address.removeprefix("#")))
        is_label = reference.by_label and address.startswith("#")
        label = self.labels.find(name.lstrip("@"), source) if reference.kind == "link" else None
        if is_label and not label and name.startswith("@"):
            return ""  # MyST's @label may as well be somebody's handle.
        if source.file.dialect.has_all_of_myst and LABEL_WITH_COLON.fullmatch(address):
            is_label, address = True, f"#{address}"
        if label and is_label:
            return ToLesson(*label)
        try:
            return self._at(source, reference, self._completed(source, reference, address))
        except BrokenError:
            if label:
                return ToLesson(*label)
            if not is_label:
                raise
        name = name.removeprefix(EQUATION)
        hint = suggestion(name, self.labels.names(), 0.8) if self._may_suggest() else ""
        raise BrokenError(f"there is no label '{name}'{hint}")

    def _completed(self, source: Lesson, reference: Reference, address: str) -> str:
        """Completes an address. Other tools let authors omit an image's extension."""
        if address.startswith("doi:"):
            return f"https://doi.org/{address[4:]}"
        stem = address.removesuffix(".*")
        for ending in IMAGE_ENDINGS if reference.kind == "image" else ():
            if beside(source.file.path, stem + ending) in self._course.folder.files:
                return stem + ending
        return self._moved(source, reference, address) or address

    def _moved(self, source: Lesson, reference: Reference, address: str) -> str:
        """Finds a missing image in another folder, if exactly one file has its name."""
        folder, path = self._course.folder, self._path(source, address, by_name=False)
        if reference.kind != "image" or path in folder.files or SCHEME.match(address):
            return ""
        named = [x for x in folder.files if x.endswith(f"/{posixpath.basename(path)}")]
        if len(named) != 1 or path.startswith("../"):
            return ""
        wanted, found = (posixpath.dirname(x) or "." for x in (path, named[0]))
        cause = f"this image is not in '{wanted}', so the one with that name in '{found}' is shown"
        folder.report(source.file.path, self._problems).warn(reference.line, cause)
        return f"/{named[0]}"

    def _at(self, source: Lesson, reference: Reference, address: str) -> Target:
        # Browsers ignore white space and control characters in a scheme.
        scheme = SCHEME.match(re.sub(r"[\x00-\x20]", "", address).lower())
        if scheme and not reference.by_name:
            return _outside(reference, address, scheme[1] or "")
        written, _, fragment = address.partition("#")
        may_be_lesson = reference.kind in ("link", "prerequisite") and not reference.as_file
        if not written and may_be_lesson:
            return ToLesson(source, self._anchor(source, source, fragment))
        path = self._path(source, written, reference.by_name)
        folder = self._course.folder
        is_known = path in folder.files or self._lesson(path, source.file.language)
        index = posixpath.normpath(f"{path}/index")
        if not is_known and may_be_lesson and index in self._by_stem:
            path = index
        elif not is_known and (actual := folder.in_any_case(path)):
            cause = f"there is no '{path}', so '{actual}' is used, which differs only in case"
            folder.report(source.file.path, self._problems).warn(reference.line, cause)
            path = actual
        is_download = not fragment and self._is_download(source, reference, path)
        if path in folder.files and path not in self._by_path:
            path = self._paired.get(path, path)
        is_draft = path in self._by_path and self._by_path[path].file in self._left_out
        if (is_draft or (may_be_lesson and not is_download)) and (
            lesson := self._lesson(path, source.file.language)
        ):
            if lesson.file in self._left_out:
                cause = f"{lesson.file.path} is a draft, so this link is shown as plain text"
                folder.report(source.file.path, self._problems).warn(reference.line, cause)
                return ""
            return ToLesson(lesson, self._anchor(source, lesson, fragment))
        try:
            file = folder.locate(path, limits.ATTACHMENT_BYTES)
        except UnusableFileError as error:
            files = folder.files
            hint = path_hint(source, path, files, self._by_path) if self._may_suggest() else ""
            raise BrokenError(f"{error}{hint}") from None
        if reference.kind == "prerequisite":
            raise BrokenError(f"'{path}' is not a lesson")
        return ToFile(path, file, fragment)

    def _is_download(self, source: Lesson, reference: Reference, path: str) -> bool:
        """Whether a link is a handout: a notebook linked by file name, among native lessons."""
        return (
            reference.kind == "link"
            and path.lower().endswith((".ipynb", ".qmd"))
            and not (source.file.is_imported or reference.by_name or self._course.outline.places)
            and any(not x.is_imported and x.slug != FRONT_PAGE for x in self._course.files)
        )

    def _path(self, source: Lesson, written: str, by_name: bool) -> str:
        literal = beside(source.file.path, written)
        if literal in self._course.folder.files:
            return literal
        path = beside(source.file.path, unquote(written.partition("?")[0]).replace("\\", "/"))
        if by_name and not self._lesson(path, source.file.language):
            return self._by_name.get(posixpath.basename(literal).casefold(), literal)
        return path

    def _lesson(self, path: str, language: str) -> Lesson | None:
        stem, suffix = posixpath.splitext(path)
        if suffix not in MARKDOWN_ENDINGS and path in self._course.folder.files:
            return self._by_path.get(path)
        versions = self._by_stem.get(stem if suffix in (*ENDINGS, ".html") else path)
        if not versions:
            return self._by_path.get(path)
        default = versions.get(self._course.settings.language)
        return versions.get(language) or default or next(iter(versions.values()))

    def _anchor(self, source: Lesson, lesson: Lesson, fragment: str) -> str:
        name = composed(unquote(fragment))
        if not name or lesson.anchors is None:
            return ""
        # Jupyter and Obsidian keep a heading's capitals or spaces, and Obsidian its parents too.
        for spelling in (name, slug(name), slug(name.rpartition("#")[2])):
            if spelling in lesson.anchors:
                return spelling
        if lesson.file.is_imported:
            # Tools differ on punctuation, and a labelled heading also keeps its automatic anchor.
            for anchor, reads_as in lesson.anchors.items():
                if loosely(name) in (loosely(anchor), loosely(reads_as.text)):
                    return anchor
        if name == "top":
            return ""
        hint = anchor_hint(source, lesson, name, self._by_path) if self._may_suggest() else ""
        raise BrokenError(f"{lesson.file.path} has no anchor '#{name}'{hint}")

    def _may_suggest(self) -> bool:
        self._hints += 1
        return self._hints <= MOST_SUGGESTIONS


def _is_borrowed(source: Lesson, reference: Reference) -> bool:
    """Whether the reference follows another tool's rules, so that breaking it is only a warning."""
    return source.file.is_imported or reference.by_label


def _outside(reference: Reference, address: str, scheme: str) -> str:
    if reference.kind == "media" and address.startswith(("data:audio/", "data:video/")):
        return address
    if reference.kind in ("image", "track"):
        if address.startswith("data:image/"):
            return address
        raise BrokenError(f"pages must work offline; copy '{address}' into the source folder")
    if scheme in NOT_ADDRESSES or len(scheme) == 1:
        advice = "link to a web address, or to a file in the source folder"
        raise BrokenError(f"a reader could not follow '{address[:80]}'; {advice}")
    return address if scheme else f"https:{address}"
