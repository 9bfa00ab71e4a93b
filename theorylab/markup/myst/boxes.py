"""The directives whose body is Markdown."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.myst.directive import Directive
from theorylab.model.answer_marks import names_an_answer
from theorylab.model.regex import regex
from theorylab.model.sources import Text

ADMONITIONS = (
    *("note", "tip", "important", "warning", "caution"),
    *("hint", "attention", "danger", "error", "seealso", "todo"),
)
STATEMENTS = (
    *("theorem", "lemma", "proposition", "corollary", "definition", "example", "proof"),
    *("algorithm", "assumption", "axiom", "conjecture", "criterion", "notation", "observation"),
    *("property", "remark"),
)
_CARD_PARTS = regex(r"^ *(?:\^{3,}|\+{3,}) *$", re.MULTILINE)


def admonition(directive: Directive) -> Element:
    kind, title = directive.name, directive.argument
    if kind == "admonition":
        kind = next((x for x in directive.options.words("class") if x in ADMONITIONS), "note")
    # To Sphinx, the first line of a note starts its text. To newer MyST it is a title.
    is_title = directive.is_folded or not re.search(r"[.,:;]$|.{60}", title)
    return _box(directive, kind, is_titled=is_title)


def _box(directive: Directive, kind: str, *, is_titled: bool) -> Element:
    """A first line such as "Solution:" is always a title, since that gets the box withheld."""
    title = directive.argument
    is_titled |= names_an_answer(title)
    if directive.name == "admonition" or (is_titled and directive.body.value.strip()):
        return directive.box(kind, directive.blocks(), title, folded=directive.is_folded)
    return directive.box(kind, directive.all_blocks(), "", folded=directive.is_folded)


def statement(directive: Directive) -> Element:
    kind, folded = directive.name.rpartition(":")[2], directive.is_folded
    if kind == "proof":
        return _box(directive, kind, is_titled=False)
    body, argument = directive.blocks(), directive.argument
    if kind == "solution":
        return directive.box(kind, body, "", folded=folded, of=shapes.anchor(argument))
    name = "numbered-remark" if kind == "remark" else kind
    unnumbered = directive.has("nonumber") or directive.options.text("enumerated") == "false"
    return directive.box(name, body, argument, folded=folded, unnumbered=unnumbered)


def gate(directive: Directive) -> Element:
    """A marker such as `{exercise-start}`. `structure.close_gates` later fills in its block."""
    kind, _, side = directive.name.partition("-")
    element = Element(f"gate-{side}", kind=kind, line=str(directive.line))
    if side == "start":
        opened = replace(directive, name=kind)
        element.append(Element("hidden") if opened.is_hidden else statement(opened))
    return element


def dropdown(directive: Directive) -> Element:
    return directive.box("dropdown", directive.blocks(), directive.argument, open=directive.is_open)


def tab_set(directive: Directive) -> Element:
    """Marks off a set's tabs. `structure.group_tabs` groups them, as older books use no sets."""
    children = directive.blocks()
    for index, child in enumerate(children):
        # A `code-block` or a `literalinclude` wraps its listing, with any label or caption.
        is_code = child.get("name") in (None, "listing") and child.find(".//block") is None
        listing = next(child.iter("pre"), None)
        if directive.name == "tab-set-code" and is_code and listing is not None:
            title = listing.get("language", "text")
            children[index] = shapes.block("tab", directive.line, [child], title)
    end = Element("end-of-tabs")
    return directive.labelled(end, *children, end)


def tab(directive: Directive) -> Element:
    is_selected = directive.has("selected")
    element = directive.box("tab", directive.blocks(), directive.argument, selected=is_selected)
    is_first = directive.has("new-group") or directive.has("new-set")
    return shapes.in_place(Element("end-of-tabs"), element) if is_first else element


def aside(directive: Directive) -> Element:
    return directive.labelled(shapes.holding("div", [rubric(directive)], "side-note"))


def card(directive: Directive) -> Element:
    title, line, body = directive.argument, directive.line, directive.body
    if link := directive.options.first("link", "url"):
        title = f"[{title}](<{link}>)"
    blocks = nested.blocks(_CARD_PARTS.sub("", body.value), body.line, directive.parser)
    children = [*_heading(title, line), *blocks]
    if header := directive.options.text("header"):
        children.insert(0, shapes.paragraph(header, line))
    if footer := directive.options.text("footer"):
        children.append(shapes.paragraph(footer, line))
    return directive.labelled(shapes.holding("div", children, "card"))


def grid(directive: Directive) -> Element:
    if directive.name != "panels":
        return shapes.holding("div", directive.blocks(), "side-by-side")
    cards, line = [], directive.body.line
    for text in re.split(r"(?m)^-{3,} *$", directive.body.value):
        cards.append(card(replace(directive, body=Text(text, line))))
        line += text.count("\n")
    return shapes.holding("div", cards, "side-by-side")


def quotation(directive: Directive) -> Element:
    children = directive.all_blocks()
    if children and children[-1].tag == "paragraph":
        children[-1].text = re.sub(r"(?m)^---? +", "— ", children[-1].text or "")
    return shapes.holding("blockquote", children)


def division(directive: Directive) -> Element:
    return directive.labelled(shapes.holding("div", directive.blocks()))


def rubric(directive: Directive) -> Element:
    return shapes.in_place(*_heading(directive.argument, directive.line), *directive.blocks())


def button(directive: Directive) -> Element:
    text = directive.body.value.strip() or directive.options.text("text")
    return shapes.paragraph(f"[{text}](<{directive.argument}>)", directive.line)


def change(directive: Directive) -> Element:
    title = f"{directive.name.removeprefix('version').capitalize()} in {directive.argument}"
    return shapes.block("note", directive.line, directive.blocks(), title)


def sections(directive: Directive) -> Element:
    """A list of links to this lesson's sections. The front page has the list of units instead."""
    items = [
        shapes.holding("li", [Element("a", href=f"/{path}", line=str(directive.line))])
        for path in directive.parser.context.sections
    ]
    return shapes.holding("ul", items) if items else shapes.in_place()


def contents(directive: Directive) -> Element:
    return shapes.block("contents", directive.line)


def bibliography(directive: Directive) -> Element:
    return shapes.block("references", directive.line, all=directive.has("all"))


def embed(directive: Directive) -> Element:
    cause = f"{{embed}} is not supported, so '{directive.argument}' is not shown here"
    directive.warn(f"{cause}; link to it instead")
    return directive.labelled()


def _heading(title: str, line: int) -> list[Element]:
    return [shapes.words("div", title, line, **{"class": "box-title"})] if title else []
