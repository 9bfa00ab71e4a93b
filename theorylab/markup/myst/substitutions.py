"""`{{ name }}`, which is replaced by a value from the book's settings or the front matter."""

from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.parser import Inline, Parser
from theorylab.model.regex import regex

_NAME = regex(r"\{\{ *+([A-Za-z_][\w.-]*+) *+(?:\|[^{}]*+)?\}\}")


def as_blocks(text: str, line: int, parser: Parser) -> Element | None:
    match = _NAME.fullmatch(text)
    value = parser.context.substitutions.get(match[1], "") if match else ""
    if "\n" not in value or not nested.may_include(line, parser):
        return None
    return shapes.in_place(*nested.blocks(value, line, parser))


def inline(text: str, at: int, line: int, parser: Parser) -> Inline | None:
    match = _NAME.match(text, at)
    if not match or parser.computed:
        return None
    if match[1] not in parser.context.substitutions:
        parser.report.warn(line, f"there is no substitution '{match[1]}', so its name is shown")
        return [match[1]], match.end()
    return nested.tokens(parser.context.substitutions[match[1]], line, parser), match.end()
