"""How forms that only some texts use are added to the parser, which otherwise never loads them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import TYPE_CHECKING, ClassVar
from xml.etree.ElementTree import Element

from theorylab.markup.tokens import Token
from theorylab.model.frozen import frozen
from theorylab.model.sources import CodeCell, Flavour, Piece, Text

if TYPE_CHECKING:
    from theorylab.markup.dialect import Dialect
    from theorylab.markup.leaves import FencedCode


@frozen
class Context:
    """What the course and the front matter say about how a text is to be read."""

    flavour: Flavour = "own"
    has_bibliography: bool = False
    substitutions: Mapping[str, str] = field(default_factory=dict)
    metadata: Mapping[str, str] = field(default_factory=dict)
    """The switches that another tool's settings and the front matter hold."""
    other_books: Mapping[str, str] = field(default_factory=dict)
    attachments: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """By the number of their cell."""
    sections: Sequence[str] = ()
    """The paths of the lessons directly below this one in the outline."""
    include: Callable[[Text], Text | None] = lambda _: None
    """From a file's name to its text and first line. It reports why, if there is none."""
    withhold: Callable[[Element], None] | None = None
    """Takes the answers out of a tree, before its footnotes are numbered."""


Inline = tuple[list[Token], int]
"""Tokens, and where to read on."""


class Extension:
    """Each hook answers None for what is not the extension's own."""

    marks: ClassVar[str] = ""
    """The pattern at which `inline` is asked."""

    def __init__(self, dialect: "Dialect") -> None:
        self.dialect = dialect
        self.context = dialect.context
        self.report = dialect.report

    def prepare(self, pieces: Sequence[Piece]) -> Sequence[Piece]:
        """Change the cells of a notebook before any is read."""
        return pieces

    def fence(self, code: "FencedCode") -> Element | None:
        return None

    def is_fence(self, header: str) -> bool:
        """Whether the lines under `::: header` go to `fence` unread."""
        return False

    def container(self, header: str, line: int) -> Element | None:
        """The element that is to hold the blocks under `::: header`."""
        return None

    def line(self, text: str, line: int) -> Element | None:
        """For a line that stands for itself, even in the middle of a paragraph."""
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
