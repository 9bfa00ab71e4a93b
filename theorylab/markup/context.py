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
    """The options from another tool's settings and from the front matter."""
    other_books: Mapping[str, str] = field(default_factory=dict)
    attachments: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """Each notebook cell's attachments, keyed by the cell's number."""
    sections: Sequence[str] = ()
    """The paths of the lessons directly below this one in the outline."""
    include: Callable[[Text], Text | None] = lambda _: None
    """Returns an included file's text and first line, or reports the problem and returns None."""
    withhold: Callable[[Element], None] | None = None
    """Takes the answers out of a tree, before its footnotes are numbered."""
