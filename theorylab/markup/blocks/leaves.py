"""The blocks that gather lines: paragraphs, tables and code."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.blocks.lines import Fence
from theorylab.markup.inline.attribute_lists import read_attributes, split_attributes
from theorylab.markup.inline.tokens import code_block, unescape
from theorylab.markup.inline.verbatim import formula
from theorylab.markup.parser import Parser
from theorylab.model.regex import regex

_LANGUAGE = regex(r"[\s{.]*+([^\s{},:=]*)")
_HEADING_ID = regex(r"\{:? *+#([^\s{}]++)([^{}]*+)\}$")
_SETTING = regex(r"""[.#-]\S*+|[\w-]++=(?:"[^"]*+"|'[^']*+'|\S*+)""")
_CODE = regex(r"[(\[\"']|[^\x00-\x7f]")
_PYTHON = regex(r"\W*(?:python|code-cell)")
_PART_OF_EXERCISE = regex(r"(?m)^ *:{3,} *(?:checks|solution|hints|exercise)\b")
_CONTENTS = ("[TOC]", "[toc]", "[[TOC]]", "[[toc]]", "[[_TOC_]]")


@dataclass
class Paragraph:
    line: int
    lines: list[str] = field(default_factory=list)
    starts_with_tag: bool = False
    ends_in_span: bool = False  # Its last line closes a formula or comment from an earlier one.
    ends_lazily: bool = False  # Its last line lacks the marks or indentation of its containers.

    def finish(self, parser: Parser) -> Element | None:
        source = "\n".join(self.lines)
        start = parser.definitions.take(source, self.line)
        text, line = source[start:].rstrip(" "), self.line + source.count("\n", 0, start)
        if text in _CONTENTS:
            return shapes.block("contents", line)
        return shapes.paragraph(text, line) if text else None


@dataclass
class Table:
    line: int
    lines: list[str]

    def finish(self, parser: Parser) -> Element:
        return parser.tables.build(self.lines, self.line)


@dataclass
class IndentedCode:
    line: int
    lines: list[str] = field(default_factory=list)

    def finish(self, parser: Parser) -> Element:
        while not self.lines[-1].strip(" \t"):
            self.lines.pop()
        return code_block("\n".join(self.lines) + "\n", self.line)


class FencedCode(Fence):
    def finish(self, parser: Parser) -> Element | None:
        if not self.is_closed:
            cause = f"this fenced block is never closed; end it with {self.fence}"
            parser.report.warn(self.line, cause)
        self._report_swallowed_block(parser)
        if (element := parser.first(lambda extension: extension.fence(self))) is not None:
            return element
        match = _LANGUAGE.match(unescape(self.info))
        language = match[1].lower() if match else ""
        text = self.text()
        unread = _HEADING_ID.sub("", match.string[match.end() :]).strip(" },") if match else ""
        if unread or _CODE.search(language):
            cause = "only the name of a language is read after the fence"
            parser.report.warn(self.line, f"{cause}, so '{self.info.strip()[:60]}' is not shown")
        if language != "math":
            return code_block(text, self.line, language)
        tex = text.strip()
        if len(tex) > 4 and tex.startswith("$$") and tex.endswith("$$"):
            text = "".join(text.replace("$$", "", 1).rsplit("$$", 1))
        element = formula(text, self.line + 1, parser.report, display=True)
        if element is None:
            return None
        if label := _HEADING_ID.search(self.info):
            element.set("label", label[1])
        return shapes.holding("p", [element])

    def _report_swallowed_block(self, parser: Parser) -> None:
        """A solution or checks that are read as code would be published, and not graded."""
        report = parser.report.lenient(False)
        if (name := self.info.strip().lower()) in ("solution", "checks"):
            report.error(self.line, f"this would be shown as code; put it inside '::: {name}'")
        elif _PYTHON.match(self.info) and (found := _PART_OF_EXERCISE.search(self.text())):
            cause = f"this code runs on into '{found[0].strip()}'; end it with {self.fence}"
            report.error(self.line, cause)


Leaf = Paragraph | Table | IndentedCode | FencedCode


def as_heading(element: Element, line: int, parser: Parser) -> Element:
    """Sets a heading's line, and moves a trailing `{#id}` from its text to its `id` attribute."""
    element.attrib = {"line": str(line), "source-line": str(line)}
    if parser.context.withhold and split_attributes(element.text or "")[1].is_answer:
        cause = "the answer under this heading would be published; put it in '::: solution'"
        parser.report.lenient(False).error(line, cause)
    anchor = _HEADING_ID.search(element.text or "")
    # Attributes that hide the heading are left in the text, for the `Imported` extension to read.
    if anchor and not parser.hides(read_attributes(anchor[0])):
        element.set("id", anchor[1])
        if words := _SETTING.sub("", anchor[2]).strip():
            parser.report.warn(line, f"'{words[:40]}' after the heading's id is not shown")
        element.text = anchor.string[: anchor.start()].rstrip()
    return element
