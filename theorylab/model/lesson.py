"""A lesson as far as it can be made without looking at any other, which is what builds cache."""

import json
import pickle
import zlib
from dataclasses import field
from datetime import datetime
from functools import cached_property

from theorylab.model.cells import Cells
from theorylab.model.execution import Prospect
from theorylab.model.frozen import frozen
from theorylab.model.homework import Marking, Sitting
from theorylab.model.needs import DataFile, Needs
from theorylab.model.nodes import Fragment, Phrase, Record, Reference
from theorylab.model.problems import Problem
from theorylab.model.published import Published, Secret
from theorylab.model.questions import Asked, CellPrint, Coded, QuestionPrint
from theorylab.model.sources import FRONT_PAGE, LessonFile
from theorylab.model.terms import Introduced, Term


@frozen
class Heading(Record):
    level: int
    id: str
    html: Fragment


@frozen
class Packed:
    """Nodes that stay compressed until their page is made: most builds make few pages."""

    content: bytes

    @classmethod
    def of(cls, nodes: Fragment) -> "Packed":
        return cls(zlib.compress(pickle.dumps(nodes), 1))

    def unpack(self) -> Fragment:
        nodes: Fragment = pickle.loads(zlib.decompress(self.content))
        return nodes


@frozen
class Lesson:
    file: LessonFile
    title: Phrase = field(default_factory=Phrase)
    title_id: str = ""
    subtitle: Phrase = field(default_factory=Phrase)
    summary: Phrase = field(default_factory=Phrase)
    number: str = ""
    order: str = ""
    byline: str = ""
    listed: bool = True
    prerequisites: list[Fragment] = field(default_factory=list)
    sections: list[Heading] = field(default_factory=list)
    body: Packed = field(default_factory=lambda: Packed.of(Fragment()))
    references: list[Reference] = field(default_factory=list)
    anchors: dict[str, Phrase] | None = None
    """What a link to each id reads as. None if the file could not be read."""
    labels: dict[str, int] = field(default_factory=dict)
    """The ids by which other lessons can link to it without naming it, with their lines."""
    included: list[str] = field(default_factory=list)
    """The files whose text it holds, as `lines` numbers them."""
    asked: list[Asked] = field(default_factory=list)
    coded: list[Coded] = field(default_factory=list)
    question_prints: list[QuestionPrint] = field(default_factory=list)
    cell_prints: list[CellPrint] = field(default_factory=list)
    due: datetime | None = None
    macros: dict[str, str] = field(default_factory=dict)
    sitting: Sitting = field(default_factory=Sitting)
    marking: Marking | None = None
    """Only homework with its answers has it."""
    has_hand_in: bool = False
    outline: list[tuple[int, str]] = field(default_factory=list)
    """Lines and descriptions of what translations have in common."""
    searchable: bytes = b"{}"
    """Its SearchPage as JSON, so that a build need not encode every lesson's text again."""
    introduced: list[Introduced] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    """Its glossary entries."""
    unlocated: frozenset[str] = frozenset()
    """The ids that read as "Theorem 1" does, with nothing to tell the lesson."""
    characters: str = ""
    title_fonts: list[str] = field(default_factory=list)
    """The maths fonts that another page needs to show its title, summary or headings."""
    math_fonts: list[str] = field(default_factory=list)
    math_characters: str = ""
    """Those of its formulas beyond ASCII, which every font keeps."""
    has_experiment: bool = False
    has_inputs: bool = False
    """It has a long run, or a control beyond the common ones."""
    needs: Needs | None = None
    """What the Python on its page needs, if there is any."""
    cells: Cells | None = None
    cell_imports: tuple[str, ...] = ()
    """What its published cells import from outside the course, if the page cannot run them."""
    prospects: list[Prospect] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """Images that it holds itself, such as its cells' figures, by their names in the site."""
    may_plot: bool = False
    """Its figures, experiments or cells can show the kinds of pycore.plots."""
    published: list[Published] = field(default_factory=list)
    """The author's files that its Python brings into the site."""
    secrets: list[Secret] = field(default_factory=list)
    withheld_ids: frozenset[str] = frozenset()
    data: tuple[DataFile, ...] = ()
    """All that its Python was given, at build time too."""
    listing: str = ""
    """A digest of the source folder's paths, if files were looked for among them."""
    consulted: dict[str, str | None] = field(default_factory=dict)
    """Digests of the other files that it was made from, and None for those it found absent."""
    problems: list[Problem] = field(default_factory=list)
    text_digest: str = ""
    """Changes whenever `searchable` does."""
    entry_digest: str = ""
    """Changes whenever what the built-in list of units shows of it does."""
    digest: str = ""
    """Changes whenever any other field does that a page may show."""

    @cached_property
    def passages(self) -> list[tuple[str, str, str]]:
        """The id, heading and text of each section."""
        return [(x[0], x[1], x[2]) for x in json.loads(self.searchable).get("passages", ())]

    @property
    def questions(self) -> list[str]:
        """Those that count in the score that the reader sees."""
        return [x.record for x in self.asked if x.keys]

    @property
    def exercises(self) -> list[str]:
        """The same for its exercises."""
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
        """Experiments and cells each have a Python of their own."""
        return list(filter(None, [self.needs, self.cells.needs if self.cells else None]))

    @property
    def is_unit(self) -> bool:
        return self.listed and self.file.slug != FRONT_PAGE
