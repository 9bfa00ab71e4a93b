"""Parses a text inside another, such as a directive's body or an included file, within limits."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.markup.blocks.outline import outline
from theorylab.markup.blocks.shapes import in_place
from theorylab.markup.inline.scanner import tokenize
from theorylab.markup.inline.tokens import Token
from theorylab.markup.parser import Parser
from theorylab.model.regex import regex
from theorylab.model.sources import Text

Part = TypeVar("Part")
_FRONT_MATTER = regex(r"---\n(?!\n).*?\n---(?:\n|$)", re.DOTALL)


def blocks(text: str, line: int, parser: Parser) -> list[Element]:
    return _deeper(outline, text, line, parser)


def tokens(text: str, line: int, parser: Parser) -> list[Token]:
    if "{" in text and not may_include(line, parser):
        return []
    return _deeper(tokenize, text, line, parser)


def raw_html(text: Text, parser: Parser) -> Element:
    """Parses a raw HTML block, with its indentation removed so that it is not read as code."""
    flush = text.value if "<pre" in text.value else re.sub(r"(?m)^[ \t]+", "", text.value)
    return in_place(*blocks(flush, text.line, parser))


def file(name: str, line: int, parser: Parser) -> Text | None:
    return parser.context.include(Text(name, line)) if may_include(line, parser) else None


def included(text: Text | None, parser: Parser) -> Element:
    """The blocks of an included file, without its front matter."""
    if not text:
        return in_place()
    start = matter.end() if (matter := _FRONT_MATTER.match(text.value)) else 0
    line = text.line + text.value.count("\n", 0, start)
    return in_place(*blocks(text.value[start:], line, parser))


def may_include(line: int, parser: Parser) -> bool:
    parser.inclusions += 1
    if parser.inclusions == limits.INCLUSIONS + 1:
        cause = f"a lesson may include files and substitutions at most {limits.INCLUSIONS} times"
        parser.report.error(line, f"{cause}; does one include itself?")
    return parser.inclusions <= limits.INCLUSIONS


def _deeper(
    read: Callable[[str, int, Parser], Iterable[Part]], text: str, line: int, parser: Parser
) -> list[Part]:
    if parser.depth >= limits.NESTING:
        parser.too_deep(line)
        return []
    parser.depth += 1
    parts = list(read(text, line, parser))
    parser.depth -= 1
    return parts
