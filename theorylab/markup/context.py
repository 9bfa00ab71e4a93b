"""What the course and the front matter say about how a text is to be parsed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from xml.etree.ElementTree import Element

from theorylab.model.dialects import OWN, Dialect
from theorylab.model.frozen import frozen
from theorylab.model.sources import Text


@frozen
class Context:
    dialect: Dialect = OWN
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
