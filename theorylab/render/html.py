"""Nodes as HTML: a pure function of the nodes, the templates and where links lead."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from markupsafe import Markup

from theorylab.model.frozen import frozen
from theorylab.model.nodes import (
    Code,
    Drawing,
    EmbeddedImage,
    Formula,
    Fragment,
    Image,
    Json,
    LeadAndRest,
    Link,
    Media,
    Node,
    Record,
    Tag,
    Templated,
    Trusted,
)
from theorylab.model.sources import Strings
from theorylab.render.links import Links
from theorylab.render.templates import Templates

VOID = {"br", "col", "hr", "img", "input", "source", "track", "wbr"}

Draw = Callable[[Any, Any], Mapping[str, str]]
"""Draws a result's items, given their context, as two pieces of HTML: `lead` and `rest`."""


@frozen
class Renderer:
    """Renders one lesson's nodes for one page."""

    templates: Templates
    strings: Strings
    links: Links
    draw: Draw

    def html(self, node: Node | str) -> str:
        match node:
            case str():
                return escape(node, quote=False)
            case Fragment():
                return "".join([self.html(child) for child in node])
            case Tag():
                opening = f"<{node.name}{_attributes(node.attributes)}>"
                if node.name in VOID:
                    return opening
                return f"{opening}{self.html(node.content)}</{node.name}>"
            case Formula():
                return _formula(node)
            case Link() | Image():
                return self.html(self.links.resolved(node))
            case Media():
                return self.html(self.links.media(node))
            case EmbeddedImage():
                return self.html(self.links.embedded(node))
            case Trusted():
                return node.html
            case Code():
                from theorylab.render.code import code_block  # Pygments is slow to import.

                return code_block(node.text, node.language)
            case Drawing():
                return "".join(self._drawn(node).values())
            case Templated():
                name = f"blocks/{node.template}.html"
                return self.templates.render(name, strings=self.strings, **self._fields(node))
        raise TypeError(f"{type(node).__name__} has no form in HTML")

    def for_template(self, value: object) -> Any:
        """The same value, with the nodes in it as HTML and the records as mappings."""
        match value:
            case str() | int() | None:
                return value
            case Node():
                return Markup(self.html(value))
            case Record():
                return self._fields(value)
            case Json():
                return value.value
            case LeadAndRest():
                return {part: Markup(html) for part, html in self._drawn(value.drawing).items()}
            case dict():
                return {key: self.for_template(x) for key, x in value.items()}
            case list() | tuple():
                return [self.for_template(x) for x in value]
        return value

    def _fields(self, record: Record) -> dict[str, Any]:
        return {name: self.for_template(value) for name, value in vars(record).items()}

    def _drawn(self, drawing: Drawing) -> Mapping[str, str]:
        return self.draw(drawing.items.value, self._fields(drawing.context))


def _formula(formula: Formula) -> str:
    if not formula.display:
        kind = "math math-long" if formula.long else "math"
        return f'<span class="{kind}">{formula.typeset}{escape(formula.suffix)}</span>'
    if not formula.typeset:
        return ""
    targets = "".join(f'<span id="{escape(name)}"></span>' for name in formula.ids)
    return f'<span class="math-display scrolls">{targets}{formula.typeset}</span>'


def _attributes(attributes: Mapping[str, str]) -> str:
    return "".join([f' {name}="{escape(value)}"' for name, value in attributes.items()])
