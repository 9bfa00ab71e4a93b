"""Quarto's inline forms: cross-references, code with attributes, and Pandoc's typography."""

import re
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.extensions.typography import DASH, dash
from theorylab.markup.inline.attribute_lists import attributes_at
from theorylab.markup.inline.tokens import Close, Open, Token, leaf
from theorylab.markup.parser import Inline, Parser
from theorylab.markup.quarto import shortcodes
from theorylab.markup.quarto.divisions import STATEMENTS
from theorylab.model.regex import regex

_KINDS = "|".join(
    ["fig", "tbl", "eq", "sec", "lst", "nte", "tip", "wrn", "imp", "cau", *STATEMENTS]
)
_LABEL = rf"@(?P<label>(?i:{_KINDS})-[A-Za-z0-9_]++(?:[-:.][A-Za-z0-9_]++)*+)"
_REFERENCE = regex(rf"(?P<minus>-)?{_LABEL}")
_BRACKETED = regex(rf"\[(?P<inside>[^\[\]@]{{0,80}}+{_LABEL}[^\[\]]{{0,400}}+)\](?![(\[{{])")
_PREFIXED = regex(rf"(?P<prefix>[^@;]*?[^-@;\s]) ++{_LABEL}")
_CODE = regex(r"(`++)([^`]{1,2000}+)\1(?:\{=(\w++)\})?")
_COMPUTED = regex(r"(?:\{(?:python|r|julia)\} |r (?=[\w(]))(.+)")
_RAISED = regex(r"\^(?!\[)([^\s^]{1,40}+)\^|~([A-Za-z0-9+,.-]{1,20}+)~(?!~)")
_INDEX = regex(r"\\index\{(?:[^{}]|\{[^{}]*+\})*+\}")
_FIXED_SPACE = regex(r"\\ (?! *\n)")

MARKS = (
    rf"(?<![A-Za-z0-9_])-?@|\[(?=[^\[\]@]{{0,80}}+@)|\{{\{{<|(?<!`)`|\^(?!\[)|(?<!~)~(?!~)"
    rf"|\\index\{{|{DASH}|{_FIXED_SPACE.pattern}"
)


def read(text: str, at: int, line: int, parser: Parser) -> Inline | None:
    if match := _REFERENCE.match(text, at):
        return _reference(match["label"], "%s" if match["minus"] else "", line), match.end()
    if match := _BRACKETED.match(text, at):
        if one := _PREFIXED.fullmatch(match["inside"]):
            return _reference(one["label"], f"{one['prefix']} %s", line), match.end()
        return nested.tokens(match["inside"].replace(";", ","), line, parser), match.end()
    if match := _CODE.match(text, at):
        return _code(match, line, parser)
    if match := _RAISED.match(text, at):
        tag, inside = "sup" if match[1] else "sub", match[1] or match[2]
        return [Open(tag, {}), *nested.tokens(inside, line, parser), Close(tag)], match.end()
    if match := _INDEX.match(text, at):
        return [], match.end()
    if match := _FIXED_SPACE.match(text, at):
        return ["\xa0"], match.end()
    return dash(text, at) or shortcodes.inline(text, at, line, parser)


def _reference(written: str, wording: str, line: int) -> list[Token]:
    """A cross-reference link. `@Fig-a` equals `@fig-a`, since our names are always capitalised."""
    link: Element = shapes.reference(written[0].lower() + written[1:], line)
    if written.lower().startswith("eq-") and not wording:
        link.set("numbered-as", "equation")
    link.text = wording
    return [link]


def _code(match: re.Match[str], line: int, parser: Parser) -> Inline | None:
    if match[3]:
        return nested.tokens(match[2], line, parser) if "html" in match[3] else [], match.end()
    if computed := _COMPUTED.fullmatch(match[2]):
        parser.report.warn(line, "code in a sentence is not run, so its source is shown")
        return [leaf("code", computed[1])], match.end()
    attributes = attributes_at(match.string, match.end())
    if not attributes:
        return None
    return [] if parser.hides(attributes[0]) else [leaf("code", match[2])], attributes[1]
