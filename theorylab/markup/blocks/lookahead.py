"""Keeps a formula or comment in one paragraph, even if its lines look like lists or are blank."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property

from theorylab.markup.blocks.lines import Container, Line
from theorylab.markup.inline.guesses import is_prose
from theorylab.markup.inline.spans import WHOLE_TAG, Spans, closer_of, nests
from theorylab.markup.parser import Parser
from theorylab.model.lines import in_words
from theorylab.model.regex import regex

_MAY_OPEN = regex(rf"[$%]|\\[(\[b]|<[!p]|{WHOLE_TAG}")
_NEVER_MULTILINE = ("`", "{{", "<code>")
_COMMENTS = ("<!--", "%%")
_INLINE = ("$", "\\(", "\\\\(")
_FENCE = regex(r"```|~~~[^~ ]*$|:::")
_MARKDOWN = regex(r"#{1,6} +\w{2}|!\[|\*\*\w|[^{$]*+(?<!\\)\$[^$]")
_ONE_WORD = regex(r"[A-Za-z]{3,}+[.:]$")
_HEADING_OR_RULER = regex(r"#{1,6} |(?=.*\|)(?=.*-)[-|: ]++$")
_ITEM_WITH_FORMULA = regex(r"(?:[-+*]|\d+[.)]) [^$]*+(?<= )\$\$")
_STARTS_BLOCK = regex(r"$|(?:[-+*]|\d++[.)]|#{1,6}) |[>|]|```|~~~|:::|(?=.*\|)[-|: ]++$")
_STRUCTURE = regex(r"(?:[-+*]|\d++[.)]) ++\[[ xX]\]|#{1,6} |```|~~~|:::")


class Lookahead:
    def __init__(
        self, sources: list[str], first_line: int, containers: list[Container], parser: Parser
    ) -> None:
        self._sources = sources
        self._first_line = first_line
        self._containers = containers
        self._computed = parser.computed
        self._report = parser.report
        self._failed_until: dict[str, int] = {}  # Where each opener's last failed search ended.

    def continuation(self, text: str, index: int) -> list[str]:
        """The following lines of a formula, comment or tag that `text`, at `index`, leaves open."""
        taken: list[str] = []
        while _MAY_OPEN.search(text) and (found := self._first_closed(text, index + len(taken))):
            lines, text = found
            taken += lines
        return taken

    def _first_closed(self, text: str, index: int) -> tuple[list[str], str] | None:
        unclosed: dict[str, int] = {}
        for start, opener, span in Spans(text, computed=self._computed).scan():
            if not span and not opener.startswith(_NEVER_MULTILINE):
                unclosed[opener] = start
        for opener, start in sorted(unclosed.items(), key=lambda item: item[1]):
            if index < self._failed_until.get(opener, 0):
                continue
            if opener[0] in "<%":
                lines, is_closed = self._gather_markup(opener, text, start, index)
            else:
                lines, is_closed = self._gather_maths(opener, text[start:], index)
            if is_closed:
                joined = "\n".join([text, *lines])
                span = Spans(joined, computed=self._computed).at(start)
                if span and span.end > len(joined) - len(lines[-1]):
                    return lines, joined[span.end :]
            self._failed_until[opener] = index + len(lines)
        return None

    def _gather_markup(
        self, opener: str, text: str, start: int, index: int
    ) -> tuple[list[str], bool]:
        """The lines up to a comment's or tag's closer, and whether they belong to it.

        They may not, since a sentence can mention an opener without meaning to open anything.
        """
        closer, is_comment = closer_of(opener), opener in _COMMENTS
        if is_comment:
            is_meant = start == 0 and self._sources[index].lstrip(" \t>").startswith(opener)
        else:
            is_meant = (
                start == 0 or text[start - 1] == ">" or not text.startswith(f"{opener}>", start)
            )
        depth = text.count(opener, start) - text.count(closer, start) if nests(opener) else 1
        lines: list[str] = []
        for line in self.following(index):
            lines.append(row := line.code() if opener == "<pre" else line.prose())
            if is_meant and nests(opener):
                depth += row.count(opener)
            elif opener in row.partition(closer)[0] and not (is_meant and is_comment):
                return lines, False
            if not is_comment and opener != "<pre" and _FENCE.match(row):
                return lines, False
            depth -= row.count(closer)
            if depth <= 0:
                lines[-1] += "  " * line.breaks
                if is_meant and opener == "<!--" and self._cuts_block(lines, index):
                    last = in_words(self._first_line + index + len(lines))
                    cause = "this comment runs past the end of its block, and hides everything"
                    self._warn(index, f"{cause} up to {last}; add --> where it should end")
                if is_meant:
                    return lines, opener != "%%" or "" not in lines or row.endswith(closer)
                return lines, self._closes_from_sentence(opener, lines, start, index)
        if is_meant and opener == "<!--":
            self._warn(index, "this <!-- is never closed, so what follows is shown; add -->")
        return lines, False

    def _closes_from_sentence(self, opener: str, lines: list[str], start: int, index: int) -> bool:
        """Whether an opener in mid-sentence pairs with the closer in the last of `lines`."""
        if not any(map(_STARTS_BLOCK.match, lines)):
            return True
        closer = closer_of(opener)
        ends_line = lines[-1].rstrip().endswith(closer) and lines[-1].count(closer) == 1
        if ends_line and not any(map(_STRUCTURE.match, lines)):
            is_alone = lines[-1].strip() == closer
            if is_alone or ((start == 0 or "" in lines) and self._stay_inside(index, len(lines))):
                return True
        if opener == "<!--":
            last = in_words(self._first_line + index + len(lines))
            cause = f"this <!-- is shown as text, since the --> of {last} is in another block"
            self._warn(index, f"{cause}; start a line with it, or put it in backticks")
        return False

    def _cuts_block(self, lines: list[str], index: int) -> bool:
        """Whether a comment runs past the end of the block, item or quote that it began in."""
        depth = 0
        for line in lines:
            depth += line.startswith(":::") * (1 if line.strip(": ") else -1)
            if depth < 0:
                return True
        is_indented = self._sources[index][0] in " \t>"
        return is_indented and not self._stay_inside(index, len(lines) - (lines[-1] == "-->"))

    def _stay_inside(self, index: int, count: int) -> bool:
        containers = [copy(container) for container in self._containers[1:]]
        lines = (Line(source, 0) for source in self._sources[index + 1 : index + 1 + count])
        return all(container.continues(line) for line in lines for container in containers)

    def _warn(self, index: int, cause: str) -> None:
        self._report.warn(self._first_line + index, cause)

    def _gather_maths(self, opener: str, opening: str, index: int) -> tuple[list[str], bool]:
        """The lines up to where a formula closes or cannot go on, and whether it closed."""
        closer = closer_of(opener)
        depth = opening.count(opener) - opening.count(closer)
        lines: list[str] = []
        after_blank = False
        for line in self.following(index):
            text = line.prose()
            lines.append(text + "  " * (line.breaks and closer in text))
            if _ends_maths(opener, text, after_blank):
                break
            if nests(opener):
                depth += text.count(opener) - text.count(closer)
                if depth <= 0:
                    return lines, True
            elif closer in text.replace("\\$", ""):
                return lines, not (opener == "$$" and self._opens_next(lines, after_blank, index))
            elif opener in text.replace("\\" + opener, ""):
                break
            after_blank |= not text
        return lines, False

    def _opens_next(self, lines: list[str], after_blank: bool, index: int) -> bool:
        """Whether the `$$` in the last line starts another formula, and so closes nothing."""
        if lines[-1].count("$$") % 2 == 0:
            return after_blank or bool(_ITEM_WITH_FORMULA.match(lines[-1]))
        if not (after_blank and lines[-1].startswith("$$") and self._has_odd_double_dollar):
            return False
        for distance, line in enumerate(self.following(index + len(lines))):
            text = line.prose()
            if "$$" in text:
                return distance > 0 and not lines[-2] and text.count("$$") == 1
            if not text or is_prose(text):
                break
        return False

    @cached_property
    def _has_odd_double_dollar(self) -> bool:
        return sum(source.count("$$") for source in self._sources) % 2 == 1

    def following(
        self, index: int, depth: int | None = None, *, is_lazy: bool = True
    ) -> Iterator[Line]:
        """The lines after `index`, without the markers of the outermost `depth` containers.

        If `is_lazy`, a line that lacks the markers goes on in them, as a paragraph's does.
        """
        containers = [copy(container) for container in self._containers[1:depth]]
        for number in range(index + 1, len(self._sources)):
            line = Line(self._sources[number], number)
            for container in containers:
                if not container.continues(line) and not (is_lazy and line.first):
                    return
            yield line


def _ends_maths(opener: str, text: str, after_blank: bool) -> bool:
    if _FENCE.match(text) or (opener in _INLINE and (not text or _HEADING_OR_RULER.match(text))):
        return True
    if not after_blank:
        return False
    if opener.startswith(("\\begin{align}", "\\begin{align*", "\\begin{eq")) and opener in text:
        return True
    inside = text.partition(closer_of(opener))[0].partition("%")[0]
    return bool(_MARKDOWN.match(inside) or _ONE_WORD.match(inside)) or is_prose(inside)
