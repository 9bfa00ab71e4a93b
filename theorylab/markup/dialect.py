"""Python-Markdown, set up for one text.

Its own drivers forget line numbers and copy a paragraph for every match in it, so `blocks` and
`inline` call these processors instead.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Self, TypeVar

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.blockprocessors import HashHeaderProcessor, HRProcessor
from markdown.util import Registry

from theorylab import limits
from theorylab.markup import hiding
from theorylab.markup.attribute_lists import Attributes
from theorylab.markup.emphasis import Emphasis
from theorylab.markup.extension import Context, Extension
from theorylab.markup.links import Definitions, Images, Links
from theorylab.markup.tables import Tables
from theorylab.model.problems import Report
from theorylab.model.regex import regex

Answer = TypeVar("Answer")


class Headings(HashHeaderProcessor):
    """Hashes count only when a space parts them from the text, so `#tag` and `C#` are text."""

    RE = regex(r"^(?P<level>#{1,6})(?= |$)(?P<header>.*?)(?: #++)?$")


class Dialect(Markdown):
    def __init__(self, source: str, report: Report, *, computed: bool, context: Context) -> None:
        self._source = source
        self.report = report
        self.computed = computed
        self.context = context
        self.is_imported = context.flavour != "own"
        self.extensions: list[Extension] = []
        self.marks = ""
        """The pattern at which an extension may have an inline form."""
        self.depth = 0
        """How many blocks stand around the text that is being read."""
        self.inclusions = 0
        self._nesting_reported = False
        super().__init__()

    def extend(self, extensions: list[Extension]) -> None:
        self.extensions = extensions
        self.marks = "|".join(x.marks for x in extensions if x.marks)

    def first(self, ask: Callable[[Extension], Answer | None]) -> Answer | None:
        """The answer of the first extension that has one."""
        for extension in self.extensions:
            if (answer := ask(extension)) is not None:
                return answer
        return None

    def hides(self, attributes: Attributes) -> bool:
        return self.is_imported and hiding.is_hidden(attributes, self.context.metadata)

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
