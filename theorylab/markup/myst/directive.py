"""A directive taken apart: its name, argument, options and body."""

import re
from itertools import takewhile
from typing import Any, Self
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.blocks.lines import Fence
from theorylab.markup.extensions import nested
from theorylab.markup.extensions.cell_options import Options
from theorylab.markup.inline.attribute_lists import Attributes, read_attributes
from theorylab.markup.parser import Parser
from theorylab.model.frozen import frozen
from theorylab.model.regex import regex
from theorylab.model.sources import Text

HEADER = regex(r"\{ *(?P<name>[A-Za-z][\w:-]*+)(?P<inline> [^{}]*+)?\}(?P<argument>.*)")
_OPTION = regex(r" *:([A-Za-z][\w-]*+):(?:\s++(.*)|(?=[^`:])(.*)|$)")
_CONTINUATION = regex(r" *: +(?:- |[\w-]+:)")
_RULE = regex(r" *-{3,} *")


@frozen
class Directive:
    name: str
    argument: str
    line: int
    options: Options
    body: Text
    parser: Parser

    @classmethod
    def read(cls, header: re.Match[str], code: Fence, parser: Parser) -> Self:
        inline = read_attributes(header["inline"] or "")
        values: dict[str, Any] = {"label": inline.id, "class": inline.classes, **inline.values}
        lines = code.lines
        at = next((index for index, line in enumerate(lines) if line.strip()), 0)
        rules = [index for index, line in enumerate(lines) if _RULE.fullmatch(line)]
        if len(rules) > 1 and rules[0] == 0:
            written = Text("\n".join(lines[1 : rules[1]]), code.line + 2)
            values |= Options.from_yaml(written, parser.report).values
            at = rules[1] + 1
        while at < len(lines) and (option := _OPTION.match(lines[at])):
            value, at = option[2] or option[3] or "", at + 1
            while value in ("|", ">") or (option[1] in ("alt", "caption") and value):
                if at == len(lines) or not lines[at].startswith("  ") or _OPTION.match(lines[at]):
                    break
                value, at = f"{value.lstrip('|>')} {lines[at].strip()}", at + 1
            values[option[1]] = _unquoted(value.strip())
            # An option's value may be YAML that continues on lines that start with a colon.
            more = list(takewhile(_CONTINUATION.match, (lines[x] for x in range(at, len(lines)))))
            if more or (option[1] in ("mystnb", "render") and value.startswith("{")):
                yaml = "\n".join(x.lstrip()[1:] for x in (option[0], *more))
                values |= Options.from_yaml(Text(yaml, code.line + at), parser.report).values
                at += len(more)
        while at < len(lines) and not lines[at].strip():
            at += 1
        if "enumerator" in values:
            parser.report.warn(code.line, "'enumerator' is not used, so this gets the next number")
        body = Text(code.text(at), code.line + 1 + at)
        name, argument = header["name"].lower(), header["argument"].strip()
        return cls(name, argument, code.line, Options(values), body, parser)

    @property
    def label(self) -> str:
        return self.options.label

    @property
    def is_folded(self) -> bool:
        is_dropdown = {"dropdown", "toggle"}.intersection(self.options.words("class"))
        return bool(is_dropdown) and not self.is_open

    @property
    def is_open(self) -> bool:
        return self.has("open") or self.has("show") or "toggle-shown" in self.options.words("class")

    @property
    def is_uncounted(self) -> bool:
        is_off = self.options.first("enumerated", "numbered").lower() == "false"
        return is_off and self.parser.dialect.is_imported

    @property
    def is_hidden(self) -> bool:
        context = self.parser.context
        if self.name == "solution" and context.metadata.get("hide_solutions") == "true":
            return True
        if self.name == "todo" and context.dialect.has_all_of_myst:
            return context.metadata.get("todo_include_todos") != "true"
        is_flagged = any(map(self.has, ("hidden", "hide", "hide-code")))
        return is_flagged or self.parser.hides(self.attributes)

    @property
    def attributes(self) -> Attributes:
        named = self.argument.split() if self.name in ("div", "container") else []
        keys = ("class", "figclass", "class-card", "class-container")
        return Attributes(classes=[*(x for key in keys for x in self.options.words(key)), *named])

    def has(self, flag: str) -> bool:
        return flag in self.options.values and self.options.text(flag).lower() != "false"

    def blocks(self) -> list[Element]:
        return nested.blocks(self.body.value, self.body.line, self.parser)

    def all_blocks(self) -> list[Element]:
        """Parses the argument and the body as one text, for a directive that takes no argument."""
        if not self.argument:
            return self.blocks()
        gap = "\n" * min(self.body.line - self.line, 100)
        return nested.blocks(self.argument + gap + self.body.value, self.line, self.parser)

    def box(self, name: str, body: list[Element], title: str, **options: str | bool) -> Element:
        return shapes.block(name, self.line, body, title, self.label, **options)

    def labelled(self, *blocks: Element) -> Element:
        return shapes.labelled(blocks, self.label, self.line)

    def warn(self, cause: str) -> None:
        self.parser.report.warn(self.line, cause)


def _unquoted(value: str) -> str:
    is_quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    return value[1:-1] if is_quoted and value[0] not in value[1:-1] else value
