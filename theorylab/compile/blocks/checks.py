"""The `checks` block: the asserts that test the code of an exercise."""

import ast
import io
import tokenize
from xml.etree.ElementTree import Element

from pycore.cells.messages import CheckGroup
from theorylab.compile.block import Block
from theorylab.compile.blocks.points import points_of
from theorylab.compile.converter import Converter
from theorylab.model.grading import Group, Shown
from theorylab.model.lines import line_of
from theorylab.model.nodes import NOTHING, Node
from theorylab.model.regex import regex
from theorylab.model.sources import Text
from theorylab.questions.idle_checks import idle_checks

LANGUAGES = ("python", "py", "python3", "ipython", "ipython3")
STRAY_OPTION = regex(r"\W*(hidden|visible)\W*")
ASSERT = regex(r"(?m)^\s*assert[ _(]")
EQUIVALENT = regex(r"(?i)#\s*equivalent\s*:(.*)")


class Checks(Block):
    names = ("checks",)
    known_options = ("points", "visible", "hidden")
    belongs_in = "exercise"

    def prepare(self) -> None:
        self._code = code_in(self.element)
        self._report_unread()
        self.element[1:] = []
        self.is_withheld = self.state.sitting.withholds and "visible" not in self.options

    def _report_unread(self) -> None:
        """Reports the options and the asserts that are written where they would be ignored."""
        report = self.state.report.lenient(False)
        texts = {x: "".join(x.itertext()) for x in self.element.iter() if x.tag in ("p", "pre")}
        stray = [x for x in map(STRAY_OPTION.fullmatch, texts.values()) if x]
        words = [self.id, *self.title.get("source", "").lower().split(), *(x[1] for x in stray)]
        for name in ({x.strip("()") for x in words} & {"hidden", "visible"}) - self.options.keys():
            report.error(self.line, f"'{name}' has no effect here; write '::: checks {{{name}}}'")
        for part, text in texts.items():
            is_read = part.tag == "pre" and part.get("language", "python") in LANGUAGES
            if self._code and not is_read and ASSERT.search(text):
                report.error(line_of(part), "this check would not run; put it in a python fence")

    def group(self) -> Group | None:
        """The checks as a group, worth a point each. Reports why and returns None if invalid."""
        from pycore.cells.asserts import count_checks  # It imports numpy, which is slow.

        if not (code := self._code):
            self.error("a checks block needs a Python code block, with an assert for each check")
            return None
        try:
            tree = ast.parse(code.value)
        except SyntaxError as error:
            line = code.line + (error.lineno or 1) - 1
            self.state.report.error(line, f"{type(error).__name__}: {error.msg}")
            return None
        for line, cause in idle_checks(tree):
            self.state.report.error(code.line + line - 1, cause)
        if "assert" not in ast.unparse(tree):
            self.error("these checks have no assert, so they test nothing; add one")
            return None
        if {"visible", "hidden"} <= self.options.keys():
            self.error("checks are either visible or hidden, not both")
        shown: Shown = "always" if "visible" in self.options else "with the answers"
        shown = "never" if "hidden" in self.options else shown
        bare, equivalents = _without_equivalents(code)
        checks = CheckGroup(style="asserts", code=bare, points=max(count_checks(tree), 1))
        return Group(checks=checks, line=code.line, shown=shown, equivalents=equivalents)

    @property
    def points(self) -> float | None:
        return points_of(self) if "points" in self.options else None

    def node(self, convert: Converter) -> Node:
        return NOTHING


def _without_equivalents(code: Text) -> tuple[str, list[tuple[int, str]]]:
    """Takes out the `# equivalent:` comments. They quote the solution, so no page may get them."""
    lines, found = code.value.split("\n"), []
    if "equivalent" in code.value.lower():
        for token in tokenize.generate_tokens(io.StringIO(code.value).readline):
            if token.type == tokenize.COMMENT and (match := EQUIVALENT.search(token.string)):
                row, column = token.start
                lines[row - 1] = lines[row - 1][: column + match.start()].rstrip()
                found.append((code.line + row - 1, match[1]))
    return "\n".join(lines).rstrip(), found


def code_in(element: Element) -> Text | None:
    """The element's Python fences as one text, padded so that line numbers match the source."""
    code, first = "", 0
    for listing in element.iter("pre"):
        if listing.get("language", "python") in LANGUAGES:
            first = first or line_of(listing) + 1
            gap = line_of(listing) + 1 - first - code.count("\n")
            code += "\n" * gap + "".join(listing.itertext())
    return Text(code.rstrip(), first) if code.strip() else None
