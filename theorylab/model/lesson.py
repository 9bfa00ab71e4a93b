"""A compiled lesson. It depends on no other lesson, so builds can cache it."""

import json
import pickle
import zlib
from collections import Counter
from dataclasses import field
from datetime import datetime
from functools import cached_property
from typing import Generic, TypeVar

from theorylab.model.cells import Cells
from theorylab.model.execution import Prospect
from theorylab.model.frozen import frozen
from theorylab.model.homework import Marking, Sitting
from theorylab.model.needs import DataFile, Needs
from theorylab.model.nodes import (
    EmbeddedImage,
    Fragment,
    Image,
    LeadAndRest,
    Phrase,
    Record,
    Reference,
    Trusted,
)
from theorylab.model.problems import Problem
from theorylab.model.published import Published, Secret
from theorylab.model.questions import Asked, CellPrint, Coded, QuestionPrint
from theorylab.model.sources import FRONT_PAGE, LessonFile
from theorylab.model.terms import Introduced, Term

Value = TypeVar("Value")
Page = tuple[str, str]
"""A lesson's slug and language."""
Picture = Trusted | Image | EmbeddedImage
PICTURE_BYTES = 150_000
"""The largest image that the list of units shows. It loads only when it is scrolled into view."""


@frozen
class Heading(Record):
    level: int
    id: str
    html: Fragment


@frozen
class Cover(Record):
    """The picture that opens a page."""

    result: LeadAndRest
    anchor: str
    """The id of the block that the picture is a copy of."""


@frozen
class Packed(Generic[Value]):
    """A value that stays compressed until it is used, since most builds use few lessons' values."""

    content: bytes

    @classmethod
    def of(cls, value: Value) -> "Packed[Value]":
        return cls(zlib.compress(pickle.dumps(value), 1))

    def unpack(self) -> Value:
        value: Value = pickle.loads(zlib.decompress(self.content))
        return value


@frozen
class Lesson:
    file: LessonFile
    title: Phrase = field(default_factory=Phrase)
    title_id: str = ""
    subtitle: Phrase = field(default_factory=Phrase)
    summary: Phrase = field(default_factory=Phrase)
    pictures: list[Picture] = field(default_factory=list)
    """What the list of units may show for the lesson, best first."""
    number: str = ""
    order: str = ""
    byline: str = ""
    listed: bool = True
    prerequisites: list[Fragment] = field(default_factory=list)
    sections: list[Heading] = field(default_factory=list)
    body: Packed[Fragment] = field(default_factory=lambda: Packed.of(Fragment()))
    cover: Packed[Cover | None] = field(default_factory=lambda: Packed.of(None))
    references: list[Reference] = field(default_factory=list)
    anchors: dict[str, Phrase] | None = None
    """The default text of a link to each id. None if the file could not be read."""
    labels: dict[str, int] = field(default_factory=dict)
    """The ids that other lessons can link to without naming this lesson, with their lines."""
    included: list[str] = field(default_factory=list)
    """The paths of the included files, in the order in which `model.lines` numbers them."""
    asked: list[Asked] = field(default_factory=list)
    coded: list[Coded] = field(default_factory=list)
    question_prints: list[QuestionPrint] = field(default_factory=list)
    cell_prints: list[CellPrint] = field(default_factory=list)
    due: datetime | None = None
    macros: dict[str, str] = field(default_factory=dict)
    sitting: Sitting = field(default_factory=Sitting)
    marking: Marking | None = None
    """What grading needs. It is set only for homework that is compiled with its answers."""
    outline: list[tuple[int, str]] = field(default_factory=list)
    """The line and a description of each element that translations must have in common."""
    searchable: bytes = b"{}"
    """The lesson's SearchPage as JSON, so that a build need not encode every lesson again."""
    introduced: Packed[list[Introduced]] = field(default_factory=lambda: Packed.of([]))
    terms: list[Term] = field(default_factory=list)
    """The lesson's glossary entries."""
    unlocated: frozenset[str] = frozenset()
    """Ids whose link text, such as "Theorem 1", does not show which lesson they are in."""
    characters: str = ""
    title_fonts: list[str] = field(default_factory=list)
    """The maths fonts that another page needs to show this lesson's title, summary or headings."""
    math_fonts: list[str] = field(default_factory=list)
    math_characters: str = ""
    """The non-ASCII characters in the formulas. Font subsets always keep ASCII."""
    has_experiment: bool = False
    has_inputs: bool = False
    """Whether an experiment has a long run, or a control beyond the common ones."""
    needs: Needs | None = None
    """What the page's experiments need of the browser's Python, if there are any."""
    cells: Cells | None = None
    cell_imports: tuple[str, ...] = ()
    """The modules that the cells import from outside the course, if the page cannot run them."""
    chart_libraries: list[str] = field(default_factory=list)
    """The libraries that the cells' charts need, by their names in toolchain/charts.py."""
    prospects: list[Prospect] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """Generated and embedded images, such as cells' figures, keyed by their names in the site."""
    may_plot: bool = False
    """Whether a figure, experiment or cell can show a kind of result from pycore.plots."""
    published: list[Published] = field(default_factory=list)
    """The author's files that are published for this lesson's Python."""
    secrets: list[Secret] = field(default_factory=list)
    withheld_ids: frozenset[str] = frozenset()
    data: tuple[DataFile, ...] = ()
    """Every data file that the lesson's Python was given, including at build time."""
    listing: str = ""
    """A hash of the source folder's paths, if compiling the lesson searched them."""
    consulted: dict[str, str | None] = field(default_factory=dict)
    """A hash of each other file that the lesson depends on, or None if the file was missing."""
    is_provisional: bool = False
    """True if a download or a run of cells failed, so the next build should try again."""
    problems: list[Problem] = field(default_factory=list)
    mutants: Counter[str] = field(default_factory=Counter)
    """How many mutants are "failing", "passing" and "equivalent", if they were tried."""
    text_digest: str = ""
    """A hash of `searchable`."""
    entry_digest: str = ""
    """A hash of what the built-in list of units shows of this lesson."""
    digest: str = ""
    """A hash of every other field that can affect a page."""

    @cached_property
    def passages(self) -> list[tuple[str, str, str]]:
        """The id, heading and text of each section."""
        found = json.loads(self.searchable).get("passages", ())
        return [(name, title, f"{text} {aside}".strip()) for name, title, text, aside, _ in found]

    @property
    def page(self) -> Page:
        return self.file.slug, self.file.language

    @property
    def has_hand_in(self) -> bool:
        return self.sitting.is_homework and bool(self.asked or self.coded)

    @property
    def questions(self) -> list[str]:
        """The storage keys of the questions that count towards the score that the reader sees."""
        return [x.record for x in self.asked if x.keys]

    @property
    def exercises(self) -> list[str]:
        """The ids of the exercises that count towards the score that the reader sees."""
        return [x.id for x in self.coded if x.is_scored]

    @property
    def has_written_answer(self) -> bool:
        return any(x.kind == "written" for x in self.asked)

    @property
    def needs_homework_script(self) -> bool:
        is_seeded = any(x.variants > 1 for x in self.asked)
        return is_seeded or self.has_hand_in or self.has_written_answer

    @property
    def pythons(self) -> list[Needs]:
        """The needs of each Python on the page. Experiments and cells run in separate ones."""
        return list(filter(None, [self.needs, self.cells.needs if self.cells else None]))

    @property
    def is_unit(self) -> bool:
        return self.listed and self.file.slug != FRONT_PAGE
