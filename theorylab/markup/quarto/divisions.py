"""`::: {.class #id}`: callouts, tab sets, theorems, figures, layouts and conditional content."""

from xml.etree.ElementTree import Element

from theorylab.markup import hiding
from theorylab.markup.blocks import shapes
from theorylab.markup.extensions.cell_options import LIVE
from theorylab.markup.inline.attribute_lists import Attributes, read_attributes
from theorylab.markup.parser import Parser
from theorylab.markup.schema import HEADINGS
from theorylab.model.regex import regex

TAG = "division"
STATEMENTS = {
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "cnj": "conjecture",
    "def": "definition",
    "exm": "example",
    "exr": "exercise",
    "alg": "algorithm",
    "rem": "numbered-remark",
    "sol": "solution",
}
_BY_CLASS = {*STATEMENTS.values(), "proof", "remark"}
_CALLOUTS = ("note", "tip", "important", "warning", "caution")
_COMMENT = regex(r"(?>\s*<!--(?s:.*?)-->)+\s*")
_OURS = regex(r"(?:question|experiment|stepper|step|try|notice|hints|checks)$|[\w-]+ ")


def opened(header: str, line: int) -> Element | None:
    header = header.rstrip(": ")
    if _OURS.match(header):
        return None
    written = header if header.startswith("{") else f".{header}"
    # Setting `name` makes `Nesting` report the division if it is never closed.
    return Element(TAG, name=header, attributes=written, line=str(line))


def rewritten(division: Element, parser: Parser) -> Element:
    attributes = read_attributes(division.attrib["attributes"])
    element = _rewritten(division, attributes, parser)
    is_answer = attributes.is_answer and element.get("name") != "solution"
    return shapes.answer(element) if is_answer else element


def _rewritten(division: Element, attributes: Attributes, parser: Parser) -> Element:
    line = int(division.attrib["line"])
    classes, label, children = attributes.classes, attributes.id, list(division)
    prefix = label.partition("-")[0]
    if "notes" in classes or parser.hides(attributes):
        return shapes.in_place(*hiding.definitions_in(children))
    if label == "refs":
        return shapes.in_place(*children, shapes.block("references", line))
    if any(x.partition("-")[0] == "callout" for x in classes):
        kind = next((x for x in _CALLOUTS if f"callout-{x}" in classes), "note")
        title = _take_title(children, attributes["title"])
        is_folded = attributes["collapse"].lower() == "true"
        return shapes.block(kind, line, children, title, label, folded=is_folded)
    if "panel-tabset" in classes:
        return _tabs(children, label, line)
    if kind := STATEMENTS.get(prefix) or next((x for x in classes if x in _BY_CLASS), ""):
        title = _take_title(children, attributes["name"] or attributes["title"])
        # Quarto counts a statement by its label's prefix, and never by its class.
        unnumbered = prefix not in STATEMENTS and kind not in ("proof", "remark", "solution")
        statement = shapes.block(kind, line, children, title, label, unnumbered=unnumbered)
        if kind == "solution" and attributes["exercise"]:
            statement.set(LIVE, f"solution {attributes['exercise']}")
        return statement
    if prefix in ("fig", "tbl", "lst") and children:
        return _float(prefix, children, attributes, line)
    if "columns" in classes or any(key.startswith("layout") for key in attributes.values):
        children = [shapes.holding("div", children, "side-by-side")]
    elif {"column-margin", "aside"}.intersection(classes):
        children = [shapes.holding("div", children, "side-note")]
    elif "column" in classes or attributes["style"]:
        children = [shapes.holding("div", children)]
        children[0].attrib = Attributes(values=attributes.values).for_html()
    return shapes.labelled(children, label, line)


def _take_title(children: list[Element], given: str) -> str:
    first = next((x for x in children if not _COMMENT.fullmatch(x.text or "")), None)
    if given or first is None or first.tag not in HEADINGS:
        return given
    children.remove(first)
    return first.text or ""


def _tabs(children: list[Element], label: str, line: int) -> Element:
    level = next((x.tag for x in children if x.tag in HEADINGS), None)
    before: list[Element] = []
    tabs: list[Element] = []
    for child in children:
        if child.tag == level:
            title, start = child.text or "", int(child.attrib["line"])
            tabs.append(shapes.block("tab", start, [], title, child.get("id", "")))
        else:
            (tabs[-1] if tabs else before).append(child)
    if not tabs:
        return shapes.labelled(before, label, line)
    return shapes.in_place(*before, shapes.block("tabs", line, tabs, label=label))


def _float(prefix: str, children: list[Element], attributes: Attributes, line: int) -> Element:
    """A numbered figure, table or listing. Its last paragraph is the default caption."""
    caption, caption_line = attributes[f"{prefix}-cap"], line
    if not caption and len(children) > 1 and children[-1].tag == "paragraph":
        last = children.pop()
        caption, caption_line = last.text or "", int(last.attrib["line"])
    name = {"fig": "figure", "tbl": "table", "lst": "listing"}[prefix]
    for child in children:
        if child.tag == "block" and child.get("name") == name:
            shapes.add_option(child, "part", line=line)
    if prefix != "fig":
        return shapes.block(name, caption_line, children, caption, attributes.id)
    return shapes.figure(children, [shapes.paragraph(caption, caption_line)], attributes.id, line)
