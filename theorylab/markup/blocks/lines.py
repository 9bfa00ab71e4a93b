"""A source line, and the containers whose marks and indentation are read off its start."""

from dataclasses import dataclass, field
from typing import Literal
from xml.etree.ElementTree import Element

from theorylab.model.regex import regex

TAB = 4
_SPACES = regex(" *")
# Word processors, web pages and input methods leave these where a space was typed.
_WIDE = "\xa0\u2007\u202f\u3000"
_WIDE_SPACE = regex(f"[{_WIDE}]")
_MARKS = regex(
    rf"[-|: {_WIDE}]++$(?<=[-|])|"  # The ruler of a table.
    rf"(?:[ \t{_WIDE}]*+(?:>|(?:[-+]|\*(?!.*[{_WIDE}]\*$)|#{{1,6}}|:++|!!!|\?\?\?|[①-⑳]"
    rf"|\(?(?:\d++|\w|[ivxIVX]++)[.)]|\[[ xX{_WIDE}]\])(?=[ {_WIDE}]))){{1,8}}+[ {_WIDE}]*+"
)


class Line:
    __slots__ = ("_source", "_spaced", "at", "breaks", "number", "start", "text")

    def __init__(self, source: str, number: int) -> None:
        self.number = number
        self.breaks = source.endswith("  ")
        self._source = self._spaced = source
        if not source.isascii() and _WIDE_SPACE.search(source) and (marks := _MARKS.match(source)):
            self._spaced = _WIDE_SPACE.sub(" ", marks[0]) + source[marks.end() :]
        self.text = self._spaced.rstrip(" \t").expandtabs(TAB)  # An index is now a column.
        self.move_to(0)

    def move_to(self, column: int) -> None:
        self.at = min(column, len(self.text))
        spaces = _SPACES.match(self.text, self.at)
        self.start = spaces.end() if spaces else self.at

    def dedent(self, most: int) -> None:
        self.at = min(self.at + most, self.start) if self.first else self.at + most

    def skip_quote_mark(self) -> None:
        self.move_to(self.start + 1)
        self.dedent(1)

    @property
    def indent(self) -> int:
        return self.start - self.at

    @property
    def first(self) -> str:
        """The next character that is not a space, or "" if the rest is blank."""
        return self.text[self.start : self.start + 1]

    def code(self) -> str:
        """The rest of the line, exactly as it was typed."""
        return self._rest(self._source)

    def prose(self) -> str:
        return self._rest(self._spaced).replace("\t", " ").strip(" ")

    def _rest(self, source: str) -> str:
        if "\t" not in source:
            return source[self.at :]
        column = index = 0
        while column < self.at and index < len(source):
            column += TAB - column % TAB if source[index] == "\t" else 1
            index += 1
        return " " * (column - self.at) + source[index:]


@dataclass(slots=True)
class Container:
    kind: Literal["root", "quote", "indented", "colons"]
    element: Element
    margin: int = 0  # The indentation of the container's marker.
    width: int | None = None  # The content's indentation. Under `:::`, the first line sets it.
    parent_list: Element | None = None
    list_marker: str = ""  # The marker of the last child, while that child is a list.
    list_number: int = 0  # The number of that list's last item, as it was written.

    def continues(self, line: Line) -> bool:
        """Whether the line belongs inside; if so, its mark or indentation is consumed."""
        if self.kind == "quote":
            if line.first != ">" or line.indent >= TAB:
                return False
            line.skip_quote_mark()
            return True
        if line.first and self.width is None:
            self.width = line.indent
        if line.first and self.kind == "indented":
            # CommonMark wants the whole width, but two spaces under `1.` are meant as nesting.
            if line.indent < self.margin + 2:
                return False
            self.width = min(self.width or 0, line.indent)
        line.dedent(self.width or 0)
        return True


@dataclass
class Fence:
    """A fenced block, as it was written."""

    line: int
    fence: str
    indent: int
    info: str
    lines: list[str] = field(default_factory=list)
    is_closed: bool = False

    def text(self, start: int = 0) -> str:
        return "".join(f"{line}\n" for line in self.lines[start:])

    def is_closed_by(self, line: Line) -> bool:
        if line.indent >= max(TAB, self.indent + 1):
            return False
        rest = line.text[line.start :]
        return rest.startswith(self.fence) and not rest.strip(self.fence[0])
