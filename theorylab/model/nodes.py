"""A compiled lesson's content: numbered, computed and typeset, but not yet HTML."""

from typing import ClassVar, Literal

from theorylab.model.frozen import frozen


class Record:
    """A dataclass that a template sees as a mapping of its fields, with each node as HTML."""


class Node:
    """Something that has a form in HTML."""


class Fragment(tuple[Node | str, ...], Node):
    """Nodes and texts in a row."""


NOTHING = Fragment()


@frozen
class Phrase(Record):
    """A short text, such as a title, in two forms. It holds no ids and no links."""

    html: Fragment = NOTHING
    text: str = ""

    @classmethod
    def plain(cls, text: str) -> "Phrase":
        return cls(Fragment([text] if text else []), text)


@frozen
class Tag(Node):
    name: str
    attributes: dict[str, str]
    content: Fragment = NOTHING


@frozen
class Formula(Node):
    typeset: str
    display: bool
    ids: tuple[str, ...] = ()
    long: bool = False
    suffix: str = ""
    """What must not be parted from it: a Korean particle, an ending or a full stop."""


@frozen
class Code(Node):
    text: str
    language: str


ReferenceKind = Literal["link", "prerequisite", "image", "media", "track"]


@frozen
class Reference:
    """An address as the author wrote it. Where it leads is known only once all lessons are."""

    kind: ReferenceKind
    target: str
    line: int
    by_name: bool = False
    """Obsidian finds a file by its name alone, in whatever folder."""
    by_label: bool = False
    """MyST and Quarto find an id in whatever lesson."""
    as_file: bool = False
    """It is a download, even if the file is a lesson."""


@frozen
class Link(Node):
    reference: Reference
    attributes: dict[str, str]
    content: Fragment = NOTHING
    """If it is empty, the link reads as what it leads to."""
    is_pattern: bool = False
    """Whether %s and {number} in it stand for its target's number, and {name} for its words."""


@frozen
class Image(Node):
    reference: Reference
    attributes: dict[str, str]


@frozen
class Media(Node):
    """A video or a sound, or one of its sources or tracks."""

    name: str
    addresses: dict[str, Reference]
    """By the attribute that each goes in."""
    attributes: dict[str, str]
    content: Fragment = NOTHING


@frozen
class EmbeddedImage(Node):
    """`name` is that of one of the lesson's `files`."""

    name: str
    attributes: dict[str, str]


@frozen
class Trusted(Node):
    """HTML that has been made safe already."""

    html: str


@frozen
class Json:
    """Plain data in a record. It holds no nodes, and may be large, so nothing looks inside."""

    value: object


@frozen
class DrawingContext(Record):
    """Rendered, this is a `drawing.Context`."""

    id: str
    labels: dict[str, Phrase]
    colors: dict[str, str]
    strings: dict[str, str]
    live: bool


@frozen
class Drawing(Node):
    """The readouts, tables and charts that a Python function returned."""

    items: Json
    context: DrawingContext


@frozen
class LeadAndRest:
    """A drawing that a template places in two parts: `lead`, its first chart, and `rest`."""

    drawing: Drawing


class Templated(Node, Record):
    """A block, which templates/blocks/`template`.html writes from its fields."""

    template: ClassVar[str]
