"""The state that the passes over one lesson share."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import time
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from theorylab.execute.downloads import Downloads
from theorylab.execute.loans import Loans
from theorylab.execute.outside import Footprint
from theorylab.execute.pythons import Pythons
from theorylab.execute.results import Work
from theorylab.load.dates import moment
from theorylab.load.front_matter import FrontMatter
from theorylab.markup import Context, parse_inline
from theorylab.model.execution import Obstacle
from theorylab.model.frozen import frozen
from theorylab.model.homework import AnswerPolicy, Marking, Sitting
from theorylab.model.lesson import Heading, Lesson
from theorylab.model.needs import DataFile, Needs
from theorylab.model.nodes import EmbeddedImage, Node, Phrase, Record
from theorylab.model.problems import MOST_SUGGESTIONS, Report, SourceError, suggestion
from theorylab.model.published import Published, Secret, Why
from theorylab.model.sources import Course, LessonFile, Piece, Strings, Text
from theorylab.questions.withholding import Withheld
from theorylab.svg.policy import published
from theorylab.toolchain.cache import digest
from theorylab.typesetter import Typesetter

if TYPE_CHECKING:
    from pycore.lab.program import Program


@frozen
class Tools:
    course: Course
    typesetter: Typesetter
    pythons: Pythons
    loans: Loans
    downloads: Downloads
    answers: AnswerPolicy
    execute: bool | None
    """Whether to run cells, if the command line says."""
    tries_mutants: bool
    read_outside: list[Footprint] = field(default_factory=list)
    """Collects what this lesson's Python reads outside the source folder."""


@frozen
class Typeset:
    html: str
    text: str
    is_long: bool = False


@frozen
class PrintedAnswer(Record):
    caption: Node | str
    answer: Node


@dataclass
class Usage:
    """The code and files that a lesson uses. Whatever only its answers use is secret."""

    expressions: list[Text] = field(default_factory=list)
    """Every expression that is evaluated in the lesson's Python file."""
    keys: list[Text] = field(default_factory=list)
    """The expressions that compute a right answer."""
    read: set[str] = field(default_factory=set)
    """The files that the expressions read."""
    codes: list[Text] = field(default_factory=list)
    """The code of the lesson's cells, solutions and checks."""
    modules: dict[str, str] = field(default_factory=dict)
    """The text of the author's modules that `codes` import, by path."""
    read_by_cells: set[str] = field(default_factory=set)
    """The files that cells read. Solutions count too, since students' code needs the same files."""
    read_by_checks: dict[str, int] = field(default_factory=dict)
    """The files that only checks read, each with the line of the checks."""
    borrowed: dict[int, list[str]] = field(default_factory=dict)
    """The import statements that are added to each block of checks, by the block's line."""
    drawn: dict[str, object] = field(default_factory=dict)
    """The computed values and formulas in each question's text, by the question's id."""


@dataclass
class LessonState:
    tools: Tools
    file: LessonFile
    report: Report
    matter: FrontMatter
    pieces: list[Piece]
    sitting: Sitting
    lesson: Lesson = field(init=False)
    """The lesson so far. Passes add to its lists and dicts, and the last pass sets the rest."""
    program: "Program | None" = None
    metadata: dict[str, str] = field(default_factory=dict)
    """Options from another tool's settings and front matter."""
    page_program: "Program | None" = None
    """The part of `program` that is published with the page."""
    whole: "LessonState | None" = None
    """The state of the same lesson compiled with its answers, if this one withholds them."""
    is_only_verified: bool = False
    """Whether this compilation only verifies the answers, and is never published."""
    usage: Usage = field(default_factory=Usage)
    listed: dict[str, int] = field(default_factory=dict)
    """The files under `data`, with their lines."""
    data: dict[str, DataFile] = field(default_factory=dict)
    lists_folder: bool = False
    """Whether adding a file to the source folder could change the lesson."""
    not_downloaded: dict[str, tuple[int, Obstacle]] = field(default_factory=dict)
    """The URLs that could not be downloaded, each with its line and the reason."""
    secrets: list[Secret] = field(default_factory=list)
    private_files: dict[str, int] = field(default_factory=dict)
    """The files that only withheld parts use, each with the line of such a part."""
    linked: set[str] = field(default_factory=set)
    """The files that the published text links to, which are therefore not secret."""
    withheld: Withheld = field(default_factory=Withheld)
    needs: Needs | None = None
    """What the page's experiments need from Pyodide, or None if there are no experiments."""
    may_plot: bool = False
    has_korean_text: bool = False
    glued: dict[str, Any] = field(default_factory=dict)
    """The outputs that cells saved with `glue`, by name."""
    widgets: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The state of each widget once all the cells have run, by its id."""
    cells_are_runnable: bool = False
    is_provisional: bool = False
    consulted: dict[str, str | None] = field(default_factory=dict)
    texts_read: dict[str, str | None] = field(default_factory=dict)
    """Digests of included files and bibliographies, by path. None marks a missing file."""
    typeset: dict[Element, Typeset] = field(default_factory=dict)
    named: dict[str, Element | str] = field(default_factory=dict)
    """Each id, with the heading or text that a link to it displays."""
    labels: dict[str, Phrase] = field(default_factory=dict)
    headings: list[Heading] = field(default_factory=list)
    has_hidden_checks: bool = False
    marking: Marking | None = None
    answer_key: list[PrintedAnswer] = field(default_factory=list)
    """The answers that are listed at the end of a printed page."""
    has_inputs: bool = False
    miniatures: dict[str, str] = field(default_factory=dict)
    """Small SVG copies of drawings, by id. Choosing the cover and the unit's picture share them."""
    counts: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        settings = self.tools.course.settings
        self.lesson = Lesson(
            self.file,
            number=self.matter.number or self.file.number,
            due=moment(self.matter.due, settings.timezone, time.max, self.report),
            macros=settings.macros | self.matter.macros,
            sitting=self.sitting,
            problems=self.report.problems,
        )

    @property
    def strings(self) -> Strings:
        return self.tools.course.strings[self.file.language]

    def strings_starting(self, *prefixes: str) -> Strings:
        return {key: text for key, text in self.strings.items() if key.startswith(prefixes)}

    @property
    def number_prefix(self) -> str:
        """The prefix for theorem numbers, such as "3.". A unit number like "Week 3" gives none."""
        number = self.lesson.number
        return f"{number}." if re.fullmatch(r"[A-Za-z\d]{1,4}(\.\d+)*", number) else ""

    @property
    def is_for_marking(self) -> bool:
        """Whether this is compiled for grading, not for a page, and so includes hidden checks."""
        return self.is_only_verified or self.tools.answers.all_are_homework

    def read(self, path: str) -> str:
        """Reads another file's text, and records that this lesson depends on it."""
        try:
            text = self.tools.course.folder.text(path)
        except SourceError:
            self.is_provisional = True  # No hash would show that the file has been mended.
            raise
        self.texts_read[path] = text and digest(text)
        return text

    def publish(self, files: dict[str, Why], line: int) -> None:
        """Records data files as published, for Python that readers can run."""
        for path, why in files.items():
            name = self.tools.downloads.addresses.get(path, path)
            self.lesson.published.append(Published(name, why, self.file.path, line))

    def work(self, name: str, needs: Needs, loans: Loans) -> Work:
        """Describes a run. Results with and without answers are cached under different names."""
        name = f"{name} {self.sitting.withholds}"
        return Work(name, needs, loans, self.tools.read_outside)

    def report_in(self, path: str) -> Report:
        """A report for this lesson's problems that are located in another file."""
        return self.tools.course.folder.report(path, self.report.problems).lenient(
            self.report.is_lenient
        )

    def inline(self, text: Text) -> Element:
        """Parses inline Markdown from outside the body, such as a title in the front matter."""
        context, computed = Context(self.file.dialect, metadata=self.metadata), bool(self.program)
        return parse_inline(
            text.value, self.report, line=text.line, computed=computed, context=context
        )

    def hint(self, word: str, known: Iterable[str]) -> str:
        others = (name for name in known if name != word)
        return suggestion(word, others) if len(self.report.problems) < MOST_SUGGESTIONS else ""

    def embed(self, name: str, content: bytes, attributes: dict[str, str]) -> EmbeddedImage:
        """Adds an image that has no source file, such as a cell's output, to the site's files."""
        name, content = published(name, content)
        stem, suffix = posixpath.splitext(name)
        self.lesson.files[name := f"{stem}.{digest(content)[:10]}{suffix}"] = content
        return EmbeddedImage(name, attributes)

    def next_number(self, kind: str) -> int:
        self.counts[kind] += 1
        return self.counts[kind]

    def next_label(self, kind: str) -> str:
        """The next number of this kind as a reader sees it, such as 3.2 in unit 3."""
        return f"{self.number_prefix}{self.next_number(kind)}"

    def free_id(self, wanted: str) -> str:
        name = wanted
        while name in self.named:
            name = f"{wanted}-{self.next_number(f'#{wanted}')}"
        return name
