"""Which cells `otter assign` gives to students, in its present format and in the one before."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from theorylab.load.graders import otter_code
from theorylab.load.notebook_json import Cell
from theorylab.load.value import Value
from theorylab.model.problems import Report
from theorylab.model.regex import regex

TEXT_STUB = "_Type your answer here, replacing this text._"
SOLUTION_TAG = "otter_assign_solution_cell"
BOUNDARY = regex(
    r"(?i)\s*+#\s++(?:assignment\s++config|(begin|end)\s++(question|prompt|solution|tests))"
)
IGNORED = regex(r"(?i)##?\s*+ignore")
FENCED = regex(r"^[ \t]*+```otter[ \t]*+\n(.*?)(?:^[ \t]*+```[ \t]*+$\n?\n?|\Z)", re.M | re.S)
OLD_FENCED = regex(r"^```\s*+BEGIN ((?:QUESTION|ASSIGNMENT)\b.*?)(?:^```|\Z)", re.M | re.S)
OLD_TEST = regex(
    r"(?i)\s*+(?:##?\s*+(?:(?:hidden\s*+)?test|seed\s*+##)|.{0,9}#\s*+BEGIN\s*+TEST\s*+CONFIG)"
)
OLD_SOLUTION = regex(r"(?im)^(?:<strong>|\*\*)solution:?(?:</strong>|\*\*)")


def is_source(cells: list[Cell], *, has_tests: bool) -> bool:
    """Whether this is an otter notebook with solutions: the teacher's or the autograder's copy."""
    return any(
        _is_old(cell)
        or SOLUTION_TAG in cell.tags
        or any(is_setting for is_setting, _ in _parts(cell))
        or (has_tests and re.search("# ?(?:BEGIN )?SOLUTION", cell.source))
        for cell in cells
    )


@dataclass
class Question:
    """One otter question. `cells` and `prompts` hold the numbers of cells."""

    settings: Value
    line: int
    cells: list[int] = field(default_factory=list)
    tests: list[Cell] = field(default_factory=list)
    prompts: list[int] = field(default_factory=list)
    """The text cells that students fill in."""
    solutions: list[str] = field(default_factory=list)


class Assignment:
    """Reads the teacher's cells in order, into the students' cells and the questions."""

    def __init__(self, cells: list[Cell], report: Report, *, with_answers: bool) -> None:
        self.kept: list[Cell] = []
        self.solved: dict[int, str] = {}
        """The source of each published cell with its solution, keyed by the cell's number."""
        self.questions: list[Question] = []
        self.settings = Value()
        self._report = report
        self._with_answers = with_answers
        self._is_old = any(map(_is_old, cells))
        self._question: Question | None = None
        self._block = ""
        self._block_start = 0
        self._wants_stub = False
        for cell in cells:
            self.kept.append(self._published(cell))
        if self._block in ("solution", "tests"):
            advice = f"add a raw cell '# END {self._block.upper()}'"
            line = cells[self._block_start].line
            report.warn(line, f"this {self._block} block is never ended; {advice}")
        for question in [x for x in self.questions if not (x.cells or x.tests)]:
            report.warn(question.line, "this question has no cells, so it is left out")
            self.questions.remove(question)

    def _published(self, cell: Cell) -> Cell:
        texts = []
        for is_setting, text in () if IGNORED.match(cell.source) else _parts(cell):
            if is_setting:
                self._follow(text, cell.line)
                continue
            self._note(cell, text)
            if (shown := self._shown(cell, text)) is not None:
                texts.append(shown)
        if not texts:
            return Cell(cell.number, {})
        lines = otter_code.without_ignored(cell.changed(source=texts).lines, self._report)
        self.solved[cell.number] = "\n".join(x.value for x in lines)
        if cell.is_code and not self._with_answers:
            seed = self.settings["seed"]
            lines = otter_code.without_solutions(lines, self._report)
            if variable := seed["variable"].text:
                lines = otter_code.with_seed(lines, variable, seed["student_value"].text or "None")
        return cell.with_lines(lines)

    def _follow(self, setting: str, line: int) -> None:
        boundary = BOUNDARY.match(setting)
        if not boundary or not boundary[1]:
            values = Value.of(setting.partition("\n")[2] if self._is_old else setting)
            if self._is_old and setting.startswith("QUESTION"):
                self._question = Question(values, line)
                self.questions.append(self._question)
            elif values:
                self.settings = values
            return
        begins, block = boundary[1].lower() == "begin", boundary[2].lower()
        if block == "question":
            values = Value.of(setting)
            self._question = Question(values, line) if begins else None
            self.questions += filter(None, [self._question])
            self._wants_stub = values["manual"].is_on
        elif block == "prompt":
            self._wants_stub = False
        elif not begins and block != self._block:
            cause = "this END has no matching BEGIN, so the cells before it are left out"
            self._report.warn(line, f"{cause}; add a raw cell '# BEGIN {block.upper()}'")
            start = self._block_start
            self.kept[start:] = [Cell(x.number, {}) for x in self.kept[start:]]
        self._block, self._block_start = block if begins else "", len(self.kept)

    def _note(self, cell: Cell, text: str) -> None:
        if not (question := self._question):
            return
        if self._is_test(cell, text):
            question.tests += [cell] if cell.is_code else []
            return
        is_text = cell.kind == "markdown"
        is_old_solution = is_text and self._is_old and OLD_SOLUTION.search(text)
        question.cells.append(cell.number)
        question.prompts += [cell.number] if is_text and self._block == "prompt" else []
        if (is_text and self._block == "solution") or is_old_solution:
            question.solutions.append(text)
        # The older format does not say where a question ends.
        if is_old_solution or (self._is_old and question.settings["manual"].is_on and not is_text):
            self._question = None

    def _is_test(self, cell: Cell, text: str) -> bool:
        is_old_test = self._is_old and cell.is_code and OLD_TEST.match(text)
        return self._block == "tests" or bool(is_old_test)

    def _shown(self, cell: Cell, text: str) -> str | None:
        if self._with_answers:
            return text
        if self._is_test(cell, text):
            return None
        if self._is_old and not cell.is_code and OLD_SOLUTION.search(text):
            return TEXT_STUB
        is_solution = self._block == "solution" or SOLUTION_TAG in cell.tags
        if cell.is_code or not is_solution or "otter_include" in cell.tags:
            return text
        stub, self._wants_stub = TEXT_STUB if self._wants_stub else None, False
        return stub


def _parts(cell: Cell) -> Iterator[tuple[bool, str]]:
    """Splits a cell into parts, each with a flag that is true for otter's configuration."""
    if cell.kind != "markdown":
        yield cell.kind == "raw" and bool(BOUNDARY.match(cell.source)), cell.source
    # Otter rejects a bare boundary in a text cell, but the author clearly meant one.
    elif re.fullmatch(r"\s*# (?:BEGIN|END) (?:SOLUTION|TESTS)\s*", cell.source):
        yield True, cell.source
    else:
        texts = (OLD_FENCED if _is_old(cell) else FENCED).split(cell.source)
        yield from ((index % 2 == 1, text) for index, text in enumerate(texts) if text.strip())


def _is_old(cell: Cell) -> bool:
    return cell.kind == "markdown" and bool(OLD_FENCED.search(cell.source))
