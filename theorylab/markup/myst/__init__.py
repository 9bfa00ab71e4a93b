"""MyST: its directives, roles and targets, rewritten as our own blocks and links.

Our own lessons and plain notebooks support these too, except for the syntax that means something
else there: `%` comments, `+++`, `{{ name }}`, and `:::{name}` where the name is one of our blocks.
"""

import re
from xml.etree.ElementTree import Element

from theorylab.markup import hiding
from theorylab.markup.blocks import shapes
from theorylab.markup.blocks.lines import Fence
from theorylab.markup.extensions import hidden_cells
from theorylab.markup.extensions.typography import DASH, dash
from theorylab.markup.inline.attribute_lists import read_attributes
from theorylab.markup.myst import boxes, cell_breaks, roles, structure, substitutions
from theorylab.markup.myst.directive import HEADER, Directive
from theorylab.markup.myst.registry import DIRECTIVES, OURS_TOO, unknown
from theorylab.markup.parser import Extension, Inline
from theorylab.markup.schema import UNCOUNTED
from theorylab.model.patterns import EQUATION
from theorylab.model.regex import regex

_TARGET = regex(r"\(([^()]{1,200})\)=")
# The languages of R Markdown's chunks, such as {r}, which are shown as plain code.
_LANGUAGE = regex(r"r|python\d?|julia|bash|sh|sql|js|ojs|c|cpp|java|html|css|tex|latex|text")
_ENVIRONMENT = regex(r"\\begin\{.*\\end\{[^{}]*\}", re.DOTALL)
_ALIGNMENT = regex(r"(?<!\\)&(?![a-z]+;)")


class Myst(Extension):
    marks = rf"\{{[\w:+-]{{1,40}}+\}}`|\{{\{{|{DASH}"

    @property
    def is_native(self) -> bool:
        return self.dialect.has_all_of_myst

    def is_fence(self, header: str) -> bool:
        match = HEADER.match(header)
        if not match or self.is_native:
            return bool(match)
        name = match["name"].lower()
        names_a_file = name == "figure" and "." in match["argument"].partition("{")[0]
        return name in DIRECTIVES and (names_a_file or not OURS_TOO.fullmatch(name))

    def container(self, header: str, line: int) -> Element | None:
        # Without a name, the colons make a plain division.
        is_plain = self.is_native and header.startswith(("{.", "{#"))
        if not is_plain or hidden_cells.hides(header, self.parser):
            return None
        return Element("div", {"class": "answer"} if read_attributes(header).is_answer else {})

    def fence(self, code: Fence) -> Element | None:
        header = HEADER.match(code.info.strip())
        if not header:
            return None
        name = header["name"].lower()
        if name not in DIRECTIVES and _LANGUAGE.fullmatch(name):
            return None
        directive = Directive.read(header, code, self.parser)
        read = DIRECTIVES.get(name, unknown)
        if directive.is_hidden and read is not boxes.gate:
            blocks = directive.blocks() if hiding.DEFINITION.search(directive.body.value) else []
            return shapes.in_place(*hiding.definitions_in(blocks))
        element = read(directive)
        counted = (x for x in element.iter() if x.tag in ("block", "formula"))
        if directive.is_uncounted and (first := next(counted, None)) is not None:
            first.set(UNCOUNTED, "true")
        is_answer = directive.options.is_answer or directive.attributes.is_answer
        if is_answer and not element.tag.startswith("gate-"):
            element = shapes.answer(element)
        is_cell = self.is_native and name == "code-cell"
        return cell_breaks.before_code(element, self.parser) if is_cell else element

    def line(self, text: str, line: int) -> Element | None:
        if target := _TARGET.fullmatch(text):
            return Element("target", name=target[1], line=str(line))
        if not self.is_native:
            return None
        if text[0] == "%":
            return shapes.in_place()
        if (cell_break := cell_breaks.read(text, line, self.parser)) is not None:
            return cell_break
        return substitutions.as_blocks(text, line, self.parser)

    def inline(self, text: str, at: int, line: int) -> Inline | None:
        if (role := roles.read(text, at, line, self.parser)) or not self.is_native:
            return role
        return dash(text, at) or substitutions.inline(text, at, line, self.parser)

    def arrange(self, parent: Element) -> None:
        if parent.find(cell_breaks.TAG) is not None:
            cell_breaks.apply(parent, self.arrange)
        if self.is_native:
            structure.read_attribute_lines(parent, self.parser)
        structure.close_gates(parent, self.report)
        structure.group_tabs(parent)
        structure.attach_targets(parent)

    def finish(self, tree: Element) -> None:
        if self.dialect.is_imported:
            structure.label_equations(tree)
        self._settle_equations(tree)
        own = {f"#{EQUATION}{x.get('label')}" for x in tree.iterfind(".//formula[@label]")}
        for link in tree.iterfind(".//a[@by-label]"):
            if link.attrib["href"] in own:
                link.set("href", link.attrib["href"].replace(EQUATION, "", 1))

    def _settle_equations(self, tree: Element) -> None:
        taken = {x.get("id") for x in tree.iter()}
        taken |= {x.get("value") for x in tree.iterfind(".//block-option[@name='id']")}
        for formula in tree.iterfind(".//formula[@display]") if self.is_native else ():
            if (label := formula.get("label")) and label in taken:
                formula.set("label", EQUATION + label)
            # Sphinx aligns the rows of any displayed formula.
            if _ALIGNMENT.search(_ENVIRONMENT.sub("", formula.text or "")):
                tex = formula.get("tex", formula.text or "")
                formula.text = f"\\begin{{aligned}}{tex}\n\\end{{aligned}}"
                formula.attrib.pop("tex", None)
