"""The directives whose body is not Markdown, or is in another file."""

import posixpath
import re
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.extensions.cell_options import cell_element
from theorylab.markup.inline.tokens import code_block
from theorylab.markup.inline.verbatim import formula
from theorylab.markup.myst.conditions import shown_rst
from theorylab.markup.myst.directive import Directive
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Text

_RANGE = regex(r"(\d{0,9})(-?)(\d{0,9})")


def cell(directive: Directive) -> Element:
    source = directive.body.value
    if name := directive.options.text("load"):
        loaded = nested.file(name, directive.line, directive.parser)
        source = loaded.value if loaded else source
    language = directive.argument.partition(" ")[0]
    code = CodeCell(source, directive.body.line, language)
    return cell_element(code, directive.options, directive.parser, directive.line)


def code(directive: Directive) -> Element:
    text, options = directive.body, directive.options
    language = directive.argument
    if directive.name in ("literalinclude", "include"):
        text = _excerpt(directive) or Text("", directive.line)
        ending = posixpath.splitext(language)[1][1:]
        language = options.first("language", "lang", "code") or ending
    listing = code_block(text.value, text.line, language.lower())
    caption = options.first("caption", "filename")
    return shapes.listing(listing, caption, directive.label, directive.line)


def math(directive: Directive) -> Element:
    tex = f"{directive.argument}\n{directive.body.value}".strip()
    rows = re.split(r"\n\s*\n", tex)
    # A blank line separates two equations, unless it is inside an environment.
    if all(row.count("\\begin") == row.count("\\end") for row in rows):
        tex = " \\\\\n".join(row.removesuffix("\\\\") for row in rows)
    if (len(rows) > 1 or "&" in tex) and "\\begin" not in tex:
        environment = "aligned" if "&" in tex else "gathered"
        tex = f"\\begin{{{environment}}}{tex}\n\\end{{{environment}}}"
    line = directive.line if directive.argument else directive.body.line
    element = formula(tex, line, directive.parser.report, display=True)
    if element is None:
        return shapes.in_place()
    if directive.label:
        element.set("label", shapes.anchor(directive.label))
    return shapes.holding("p", [element])


def include(directive: Directive) -> Element:
    if directive.options.values.keys() & {"literal", "code", "lang", "language"}:
        return code(directive)
    return nested.included(_excerpt(directive), directive.parser)


def raw(directive: Directive) -> Element:
    """Parses raw HTML. Raw content for any other format, such as LaTeX, is dropped."""
    if "html" in f"{directive.argument} {directive.options.text('format')}".lower():
        return nested.raw_html(directive.body, directive.parser)
    return shapes.in_place()


def foreign(directive: Directive) -> Element:
    source, language = directive.body.value or directive.argument, ""
    if directive.name == "eval-rst":
        source, language = shown_rst(source, directive.parser.context.metadata), "rst"
    if not source.strip():
        return shapes.in_place()
    directive.warn(f"a {{{directive.name}}} directive is not supported, so its source is shown")
    listing = code_block(source, directive.line, language)
    caption = directive.options.text("caption")
    return shapes.listing(listing, caption, directive.label, directive.line)


def _excerpt(directive: Directive) -> Text | None:
    whole = nested.file(directive.argument, directive.line, directive.parser)
    if not whole:
        return None
    option = directive.options.text
    lines = list(enumerate(whole.value.splitlines(keepends=True), whole.line))
    start, end = (
        int(x) if re.fullmatch(r"-?\d{1,9}", x) else None
        for x in (option("start-line"), option("end-line"))
    )
    lines = lines[start:end]
    if name := option("pyobject").rpartition(".")[2]:
        lines = _definition(lines, name)
        if not lines:
            return _nothing(directive, f"'{name}' is not defined in {directive.argument}")
    for key, shift in (("start-at", 0), ("start-after", 1), ("end-before", 0), ("end-at", 1)):
        if marker := option(key):
            at = next((i for i, (_, line) in enumerate(lines) if marker in line), None)
            if at is None:
                return _nothing(directive, f"'{marker}' is not in {directive.argument}")
            lines = lines[at + shift :] if key.startswith("start") else lines[: at + shift]
    if wanted := re.findall(r"[^\s,\[\]]+", re.sub(r"\s*-\s*", "-", option("lines"))):
        ranges = list(filter(None, map(_RANGE.fullmatch, wanted)))
        if len(ranges) < len(wanted):
            return _nothing(directive, "'lines' is not a list such as 1,3-5")
        spans = [(int(x[1] or 1), int(x[3] or len(lines)) if x[2] else int(x[1])) for x in ranges]
        lines = [line for first, last in spans for line in lines[max(first - 1, 0) : last]]
    return Text("".join(line for _, line in lines), lines[0][0] if lines else whole.line)


def _nothing(directive: Directive, cause: str) -> Text:
    """Warns and includes nothing, rather than the whole file, which may be private."""
    directive.warn(f"{cause}, so nothing is included")
    return Text("", directive.line)


def _definition(lines: list[tuple[int, str]], name: str) -> list[tuple[int, str]]:
    opening = regex(rf"(\s*)(?:async def|def|class) {re.escape(name)}\b")
    for first, (_, line) in enumerate(lines):
        if match := opening.match(line):
            outside = regex(rf"\s{{0,{len(match[1])}}}[^\s)]")
            ends = (i for i in range(first + 1, len(lines)) if outside.match(lines[i][1]))
            return lines[first : next(ends, None)]
    return []
