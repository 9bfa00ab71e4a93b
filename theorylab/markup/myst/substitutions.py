"""`{{ name }}`, which stands for a text from the book's settings or the front matter."""

from xml.etree.ElementTree import Element

from theorylab.markup import shapes
from theorylab.markup.dialect import Dialect
from theorylab.markup.extension import Inline
from theorylab.model.regex import regex
from theorylab.model.sources import Text

_NAME = regex(r"\{\{ *+([A-Za-z_][\w.-]*+) *+(?:\|[^{}]*+)?\}\}")


def as_blocks(text: str, line: int, dialect: Dialect) -> Element | None:
    match = _NAME.fullmatch(text)
    value = dialect.context.substitutions.get(match[1], "") if match else ""
    if "\n" not in value or not shapes.may_include(line, dialect):
        return None
    return shapes.in_place(*shapes.parsed(Text(value, line), dialect))


def inline(text: str, at: int, line: int, dialect: Dialect) -> Inline | None:
    match = _NAME.match(text, at)
    if not match or dialect.computed:
        return None
    if match[1] not in dialect.context.substitutions:
        dialect.report.warn(line, f"there is no substitution '{match[1]}', so its name is shown")
        return [match[1]], match.end()
    return shapes.substituted(dialect.context.substitutions[match[1]], line, dialect), match.end()
