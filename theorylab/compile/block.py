"""The base class of `:::` blocks. docs/developers/extending.md explains how to add one."""

from string import ascii_lowercase
from typing import Any, ClassVar, TypeVar
from xml.etree.ElementTree import Element

from theorylab.compile.converter import Converter
from theorylab.compile.state import LessonState
from theorylab.model.lines import line_of
from theorylab.model.nodes import Node

Task = dict[str, Any]
"""A request for the lesson's Python to compute something: see execute/host.py."""
Kind = TypeVar("Kind", bound="Block")


class Block:
    names: ClassVar[tuple[str, ...]] = ()
    """The names that authors write after the colons."""
    known_options: ClassVar[tuple[str, ...] | None] = ()
    """The allowed options. None allows any, for blocks that pass their options to a function."""
    belongs_in: ClassVar[str] = ""
    """The name of the block that must be this block's direct parent, if any."""
    is_form: ClassVar[bool] = False
    """Whether the block renders as a form. HTML does not allow nested forms."""
    is_live: ClassVar[bool] = False
    """Whether the block's task also runs in the reader's browser."""

    def __init__(
        self,
        state: LessonState,
        blocks: "Blocks",
        element: Element,
        name: str,
        options: dict[str, str],
        parent: "Block | None",
    ) -> None:
        self.state = state
        self.blocks = blocks
        self.element = element
        self.name = name
        self.title = element[0]
        self.line = line_of(element)
        self.id = options.pop("id", "")
        self.options = options
        self.parent = parent
        self.caption = ""
        """The block's display name, such as "Theorem 2"."""
        self.points_in_words = ""
        """An exercise's points as text, such as "2 points", or empty if they are not shown."""
        self.computed: dict[str, Any] | None = None
        """The result of the block's task."""
        self.own_holders: list[Element] = []
        """The elements whose `{{ … }}` this block's task evaluates, instead of the lesson."""
        self.prepare()

    def prepare(self) -> None:
        """Normalise the title and options, before anything is checked or computed."""

    def task(self) -> Task | None:
        return None

    def receive(self, answer: dict[str, Any] | None) -> None:
        """Store the result of the block's task, which is None if the task failed."""
        self.computed = answer

    def counter(self) -> str:
        """The key of the interface string that names the block's counter. Empty if unnumbered."""
        return ""

    def is_part(self) -> bool:
        """Whether the block is lettered within its parent, as in "Figure 2(a)"."""
        return "part" in self.options

    def numbered_caption(self) -> str:
        """The block's caption. This advances a counter, so call it once, in document order."""
        if self.parent and self.counter() and self.is_part():
            place = self.state.next_number(f"parts of {self.parent.caption}")
            return f"{self.parent.caption}({ascii_lowercase[(place - 1) % 26]})"
        if counter := self.counter():
            return f"{self.state.strings[counter]} {self.state.next_label(counter)}"
        return self.state.strings.get(self.name, self.name)

    def reads_as(self) -> Element | str:
        """What a link to the block shows, if the link has no text of its own."""
        return self.caption

    def outline(self) -> list[str]:
        """The parts of the block that must match in a translation."""
        options = [f"{key}={x}" for key, x in sorted(self.options.items()) if key != "title"]
        return [self.name, self.id and f"#{self.id}", *options]

    def node(self, convert: Converter) -> Node:
        return convert.inside(self.element)

    def ancestors(self) -> list["Block"]:
        """The blocks that hold this one, innermost first."""
        return [self.parent, *self.parent.ancestors()] if self.parent else []

    def take(self, kind: type[Kind]) -> list[Kind]:
        """Remove the direct child blocks of this kind from the body, and return them."""
        found = [x for x in map(self.blocks.get, self.element) if isinstance(x, kind)]
        taken = {block.element for block in found}
        self.element[:] = [child for child in self.element if child not in taken]
        return found

    def error(self, cause: str) -> None:
        self.state.report.error(self.line, cause)


class Blocks(dict[Element, Block]):
    """A lesson's blocks by their elements, in document order."""

    def __init__(self) -> None:
        self.copies: dict[Element, Block] = {}
        """Maps the body of each extra variant, which is not in the tree, to its question."""
