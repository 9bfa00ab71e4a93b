"""A compiled lesson's content: numbered, computed and typeset, but not yet HTML."""

from typing import ClassVar, Literal

from theorylab.model.frozen import frozen


class Record:
    """A dataclass that a template sees as a mapping of its fields, with each node as HTML."""


class Node:
    """The base class of everything that renders to HTML."""


class Fragment(tuple[Node | str, ...], Node):
    """A sequence of nodes and strings."""


NOTHING = Fragment()


@frozen
class Phrase(Record):
    """A short text, such as a title, as both HTML and plain text. It holds no ids or links."""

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
    """Text to keep on the formula's line: a Korean particle, a word ending or a full stop."""


@frozen
class Code(Node):
    text: str
    language: str


ReferenceKind = Literal["link", "prerequisite", "image", "media", "track"]


@frozen
class Reference:
    """A link's address as the author wrote it. It is resolved once all lessons are compiled."""

    kind: ReferenceKind
    target: str
    line: int
    by_name: bool = False
    """Whether to find the file by its name alone, in any folder, as Obsidian does."""
    by_label: bool = False
    """Whether to find the id in any lesson, as MyST and Quarto do."""
    as_file: bool = False
    """Whether to link to the file as a download, even if it is a lesson."""


@frozen
class Link(Node):
    reference: Reference
    attributes: dict[str, str]
    content: Fragment = NOTHING
    """If this is empty, the link's text is the target's title or number."""
    is_pattern: bool = False
    """Whether `content` has placeholders: %s or {number}, and {name} for the target's text."""
    is_only_text: bool = False
    """Whether to show just the link's text, as inside another link or a button."""


@frozen
class Image(Node):
    reference: Reference
    attributes: dict[str, str]


@frozen
class Media(Node):
    """A video or a sound, or one of its sources or tracks."""

    name: str
    addresses: dict[str, Reference]
    """The addresses, keyed by the name of the attribute that holds each."""
    attributes: dict[str, str]
    content: Fragment = NOTHING


@frozen
class EmbeddedImage(Node):
    """An image whose bytes are in `Lesson.files`, under `name`."""

    name: str
    attributes: dict[str, str]


@frozen
class Trusted(Node):
    """HTML that has been made safe already."""

    html: str


@frozen
class Json:
    """Plain data in a record. It holds no nodes and may be large, so it is never traversed."""

    value: object


@frozen
class DrawingContext(Record):
    """The data that is rendered to a `drawing.Context`."""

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
    """A block that is rendered from its fields by templates/blocks/`template`.html."""

    template: ClassVar[str]
