"""Python-Markdown, set up for one text, and the hooks by which it is extended.

Its own drivers forget line numbers and copy a paragraph for every match in it, so `blocks` and
`inline` call these processors instead.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, Self, TypeVar
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.blockprocessors import HashHeaderProcessor, HRProcessor
from markdown.util import Registry

from theorylab import limits
from theorylab.markup import hiding
from theorylab.markup.blocks.lines import Fence, Line
from theorylab.markup.blocks.tables import Tables
from theorylab.markup.context import Context
from theorylab.markup.inline.attribute_lists import Attributes
from theorylab.markup.inline.emphasis import Emphasis
from theorylab.markup.inline.links import Definitions, Images, Links
from theorylab.markup.inline.tokens import Token
from theorylab.model.problems import Report
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Piece

Answer = TypeVar("Answer")


Inline = tuple[list[Token], int]
"""The tokens that an inline hook read, and the offset at which to resume scanning."""
Block = tuple[Element, int]
"""The element that a hook read, and the number of lines that it takes."""


class Extension:
    """Syntax that only some texts use. Each hook returns None for input that it does not handle."""

    marks: ClassVar[str] = ""
    """A regex for the positions at which `inline` is called."""

    def __init__(self, parser: "Parser") -> None:
        self.parser = parser
        self.context = parser.context
        self.dialect = parser.dialect
        self.report = parser.report

    def prepare(self, pieces: Sequence[Piece]) -> Sequence[Piece]:
        """Change the cells of a notebook before any is read."""
        return pieces

    def fence(self, code: Fence) -> Element | None:
        return None

    def is_fence(self, header: str) -> bool:
        """Whether the lines under `::: header` are passed to `fence` without being parsed."""
        return False

    def container(self, header: str, line: int) -> Element | None:
        """The element that is to hold the blocks under `::: header`."""
        return None

    def line(self, text: str, line: int) -> Element | None:
        """The element for a line that is a block by itself, even in the middle of a paragraph."""
        return None

    def block(self, first: Line, following: Iterator[Line]) -> Block | None:
        """A block in which the position of the text matters, if one starts at `first`."""
        return None

    def cell(self, cell: CodeCell) -> Element | None:
        return None

    def inline(self, text: str, at: int, line: int) -> Inline | None:
        return None

    def arrange(self, parent: Element) -> None:
        """Reshape the children of each element of the outline, the innermost first."""

    def relate(self, outline: Element) -> None:
        """Join parts of the whole outline, once each has been arranged."""

    def finish(self, tree: Element) -> None:
        """Change the finished tree."""


class Headings(HashHeaderProcessor):
    """ATX headings. A space must set the hashes off from the text, so `#tag` and `C#` are text."""

    RE = regex(r"^(?P<level>#{1,6})(?= |$)(?P<header>.*?)(?: #++)?$")


class Parser(Markdown):
    def __init__(self, source: str, report: Report, *, computed: bool, context: Context) -> None:
        self._source = source
        self.report = report
        self.computed = computed
        self.context = context
        self.dialect = context.dialect
        self.extensions: list[Extension] = []
        self.marks = ""
        """A regex for the positions at which any extension's inline syntax may start."""
        self.depth = 0
        """The nesting depth of the text that is being parsed."""
        self.inclusions = 0
        self.in_questions: set[Element] = set()
        """The parts of the outline that are inside a question, for `Extension.arrange`."""
        self._nesting_reported = False
        super().__init__()

    def extend(self, extensions: list[Extension]) -> None:
        self.extensions = extensions
        self.marks = "|".join(x.marks for x in extensions if x.marks)

    def first(self, ask: Callable[[Extension], Answer | None]) -> Answer | None:
        """Calls `ask` on each extension, and returns the first result that is not None."""
        for extension in self.extensions:
            if (answer := ask(extension)) is not None:
                return answer
        return None

    def hides(self, attributes: Attributes) -> bool:
        return self.dialect.hides_content and hiding.is_hidden(attributes, self.context.metadata)

    def build_parser(self) -> Self:
        self.parser = BlockParser(self)
        self.headings = Headings(self.parser)
        self.rules = HRProcessor(self.parser)
        self.tables = Tables(self.parser, self.report, computed=self.computed)
        self.definitions = Definitions(self.parser, self.report)
        self.links = Links(self.definitions, self)
        self.images = Images(self.definitions, self)
        self.emphasis = Emphasis(self)
        self.treeprocessors = Registry()
        self.inlinePatterns = Registry()
        self.inlinePatterns.register(self.emphasis, "em_strong", 60)
        return self

    @cached_property
    def names_referred_to(self) -> set[str]:
        return {name.rstrip(".:") for name in re.findall(r"[#{`@]([\w:.-]++)", self._source)}

    def too_deep(self, line: int) -> None:
        if not self._nesting_reported:
            self.report.error(line, f"this is nested more than {limits.NESTING} levels deep")
        self._nesting_reported = True
