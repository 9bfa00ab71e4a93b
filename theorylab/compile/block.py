"""What every kind of `:::` block has. docs/developers/extending.md adds one."""

from typing import Any, ClassVar, TypeVar
from xml.etree.ElementTree import Element

from theorylab.compile.converter import Converter
from theorylab.compile.state import LessonState
from theorylab.model.lines import line_of
from theorylab.model.nodes import Node

Task = dict[str, Any]
"""What to ask the lesson's Python: see execute/host.py."""
Kind = TypeVar("Kind", bound="Block")


class Block:
    names: ClassVar[tuple[str, ...]] = ()
    """What authors write after the colons."""
    known_options: ClassVar[tuple[str, ...] | None] = ()
    """None admits any, for options that are the parameters of a function."""
    belongs_in: ClassVar[str] = ""
    """The block that it must stand directly inside."""
    is_form: ClassVar[bool] = False
    """HTML lets no form hold another."""
    is_live: ClassVar[bool] = False
    """Whether the reader's browser runs its task again."""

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
        """What it is called, such as "Theorem 2"."""
        self.points_in_words = ""
        """What it is worth, if it is an exercise that says so."""
        self.computed: dict[str, Any] | None = None
        """Python's answer to its task."""
        self.own_holders: list[Element] = []
        """The `{{ … }}` in it that its task answers, and that the lesson's own names do not."""
        self.prepare()

    def prepare(self) -> None:
        """Put the title and options in order, before anything is checked or computed."""

    def task(self) -> Task | None:
        return None

    def receive(self, answer: dict[str, Any] | None) -> None:
        """Python's answer to its task, or None if that failed."""
        self.computed = answer

    def counter(self) -> str:
        """The interface string that it is numbered under, if it is numbered."""
        return ""

    def numbered_caption(self) -> str:
        """Asked once of each block, in the order of the text."""
        if counter := self.counter():
            return f"{self.state.strings[counter]} {self.state.next_label(counter)}"
        return self.state.strings.get(self.name, self.name)

    def outline(self) -> list[str]:
        """What a translation must have the same."""
        options = [f"{key}={x}" for key, x in sorted(self.options.items()) if key != "title"]
        return [self.name, self.id and f"#{self.id}", *options]

    def node(self, convert: Converter) -> Node:
        return convert.inside(self.element)

    def take(self, kind: type[Kind]) -> list[Kind]:
        """Take its own blocks of this kind out of its body."""
        found = [x for x in map(self.blocks.get, self.element) if isinstance(x, kind)]
        taken = {block.element for block in found}
        self.element[:] = [child for child in self.element if child not in taken]
        return found

    def error(self, cause: str) -> None:
        self.state.report.error(self.line, cause)


class Blocks(dict[Element, Block]):
    """A lesson's blocks by their elements, in the order of the text."""

    def __init__(self) -> None:
        self.copies: dict[Element, Block] = {}
        """The bodies of a seeded question's variants after its first, which are not in the tree."""
