"""The directives whose body is Markdown."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import directives
from theorylab.markup.extensions import shapes
from theorylab.markup.myst.directive import Directive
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
    is_title = directive.body.value.strip() and not re.search(r"[.,:;]$|.{60}", title.value)
    if directive.name == "admonition" or is_title:
        body = directive.blocks()
    else:
        title, body = Text("", title.line), directive.all_blocks()
    return shapes.block(kind, title, body, directive.label, folded=directive.is_folded)


def statement(directive: Directive) -> Element:
    kind, title = directive.name.rpartition(":")[2], directive.argument
    if directive.is_hidden:
        return shapes.in_place()
    has_title = kind not in ("proof", "solution")
    body = directive.all_blocks() if kind == "proof" else directive.blocks()
    element = shapes.block(
        "numbered-remark" if kind == "remark" else kind,
        title if has_title else Text("", title.line),
        body,
        directive.label,
        folded=directive.is_folded,
    )
    if kind == "solution" and title.value:
        directives.add_option(element, "of", shapes.anchor(title.value), title.line)
    if has_title and (directive.has("nonumber") or directive.options.text("enumerated") == "false"):
        directives.add_option(element, "unnumbered", "", title.line)
    return element


def gate(directive: Directive) -> Element:
    """A marker such as `{exercise-start}`. `structure.close_gates` later fills in its block."""
    kind, _, side = directive.name.partition("-")
    element = Element(f"gate-{side}", kind=kind, line=str(directive.line))
    if side == "start":
        element.append(statement(replace(directive, name=kind)))
    return element


def dropdown(directive: Directive) -> Element:
    element = shapes.block("dropdown", directive.argument, directive.blocks(), directive.label)
    if directive.is_open:
        directives.add_option(element, "open", "", directive.line)
    return element


def tab_set(directive: Directive) -> Element:
    """Marks off a set's tabs. `structure.group_tabs` groups them, as older books use no sets."""
    children = directive.blocks()
    for index, child in enumerate(children):
        if child.tag == "pre" and directive.name == "tab-set-code":
            title = Text(child.get("language", "text"), directive.line)
            children[index] = shapes.block("tab", title, [child])
    end = Element("end-of-tabs")
    return shapes.labelled([end, *children, end], directive.label, directive.line)


def tab(directive: Directive) -> Element:
    element = shapes.block("tab", directive.argument, directive.blocks(), directive.label)
    if directive.has("selected"):
        directives.add_option(element, "selected", "", directive.line)
    is_first = directive.has("new-group") or directive.has("new-set")
    return shapes.in_place(Element("end-of-tabs"), element) if is_first else element


def aside(directive: Directive) -> Element:
    box = shapes.holding("div", [*_heading(directive.argument), *directive.blocks()], "side-note")
    return shapes.labelled([box], directive.label, directive.line)


def card(directive: Directive) -> Element:
    title, link = (
        directive.argument,
        directive.options.text("link") or directive.options.text("url"),
    )
    body = replace(directive.body, value=_CARD_PARTS.sub("", directive.body.value))
    children = [*_heading(title), *shapes.parsed(body, directive.parser)]
    for key, index in (("header", 0), ("footer", len(children) + 1)):
        if text := directive.options.text(key):
            children.insert(index, shapes.paragraph(Text(text, directive.line)))
    if link:
        linked = _heading(Text(f"[{title.value}](<{link}>)", title.line))
        children[: bool(title.value)] = linked
    return shapes.labelled([shapes.holding("div", children, "card")], directive.label, title.line)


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
    box = shapes.holding("div", directive.blocks())
    return shapes.labelled([box], directive.label, directive.line)


def rubric(directive: Directive) -> Element:
    return shapes.in_place(*_heading(directive.argument), *directive.blocks())


def button(directive: Directive) -> Element:
    text = directive.body.value.strip() or directive.options.text("text")
    return shapes.paragraph(Text(f"[{text}](<{directive.argument.value}>)", directive.line))


def change(directive: Directive) -> Element:
    verb = directive.name.removeprefix("version").capitalize()
    title = Text(f"{verb} in {directive.argument.value}", directive.line)
    return shapes.block("note", title, directive.blocks())


def sections(directive: Directive) -> Element:
    """A list of links to this lesson's sections. The front page has the list of units instead."""
    items = [
        shapes.holding("li", [Element("a", href=f"/{path}", line=str(directive.line))])
        for path in directive.parser.context.sections
    ]
    return shapes.holding("ul", items) if items else shapes.in_place()


def contents(directive: Directive) -> Element:
    return shapes.block("contents", Text("", directive.line), [])


def bibliography(directive: Directive) -> Element:
    element = shapes.block("references", Text("", directive.line), [])
    if directive.has("all"):
        directives.add_option(element, "all", "", directive.line)
    return element


def nothing(directive: Directive) -> Element:
    return shapes.labelled([], directive.label, directive.line)


def _heading(title: Text) -> list[Element]:
    return [shapes.words("div", title, "box-title")] if title.value else []
