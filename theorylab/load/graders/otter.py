"""Which cells `otter assign` gives to students, in its present format and in the one before."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from theorylab.load.fields import Fields
from theorylab.load.graders import otter_code
from theorylab.load.graders.cells import lines_of, with_lines
from theorylab.load.notebook_json import Json, as_list, as_mapping, as_text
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


def is_source(notebook: Json, cells: list[Json]) -> bool:
    """Whether this is an otter notebook with solutions: the teacher's or the autograder's copy."""
    has_tests = "otter" in as_mapping(notebook.get("metadata"))
    return any(
        _is_old(cell)
        or SOLUTION_TAG in _tags(cell)
        or any(is_setting for is_setting, _ in _parts(cell))
        or (has_tests and re.search("# ?(?:BEGIN )?SOLUTION", as_text(cell.get("source"))))
        for cell in cells
    )


@dataclass
class Question:
    """One otter question. Its cells are identified by their numbers."""

    settings: Value
    cells: list[int] = field(default_factory=list)
    tests: list[int] = field(default_factory=list)
    prompts: list[int] = field(default_factory=list)
    """The text cells that students fill in."""
    solutions: list[str] = field(default_factory=list)


@dataclass
class Read:
    kept: list[Json] = field(default_factory=list)
    """The cells as published. A removed cell is an empty dict."""
    solved: dict[int, str] = field(default_factory=dict)
    """The source of each published cell with its solution, keyed by the cell's number."""
    questions: list[Question] = field(default_factory=list)
    settings: Value = field(default_factory=Value)


def read_cells(cells: list[Json], report: Report, *, with_answers: bool) -> Read:
    reader = _Reader(report, with_answers, any(map(_is_old, cells)))
    for cell in cells:
        reader.read(cell)
    if reader.block in ("solution", "tests"):
        advice = f"add a raw cell '# END {reader.block.upper()}'"
        report.warn(reader.block_line, f"this {reader.block} block is never ended; {advice}")
    return reader.found


class _Reader:
    def __init__(self, report: Report, with_answers: bool, is_old: bool) -> None:
        self.found = Read()
        self.kept = self.found.kept
        self._question: Question | None = None
        self.block = ""
        self.block_line = 0
        self._report = report
        self._with_answers = with_answers
        self._is_old = is_old
        self._block_start = 0
        self._wants_stub = False

    def read(self, cell: Json) -> None:
        number, texts = len(self.kept) + 1, []
        if not IGNORED.match(as_text(cell.get("source"))):
            for is_setting, text in _parts(cell):
                if is_setting:
                    self._follow(text, lines_of(cell, number)[0].line)
                    continue
                self._note(cell, number, text)
                if (shown := self._shown(cell, text)) is not None:
                    texts.append(shown)
        if not texts:
            self.kept.append({})
            return
        lines = otter_code.without_ignored(lines_of({"source": texts}, number), self._report)
        self.found.solved[number] = "\n".join(x.value for x in lines)
        if cell.get("cell_type") == "code" and not self._with_answers:
            seed = self.found.settings["seed"]
            lines = otter_code.without_solutions(lines, self._report)
            if variable := seed["variable"].text:
                lines = otter_code.with_seed(lines, variable, seed["student_value"].text or "None")
        self.kept.append(with_lines(cell, lines))

    def _follow(self, setting: str, line: int) -> None:
        boundary = BOUNDARY.match(setting)
        values = Value(Fields(setting, Report("")).compose())
        if not boundary or not boundary[1]:
            is_question = self._is_old and setting.startswith("QUESTION")
            values = (
                Value(Fields(setting.partition("\n")[2], Report("")).compose())
                if self._is_old
                else values
            )
            if is_question:
                self.found.questions.append(question := Question(values))
                self._question = question
            elif values:
                self.found.settings = values
            return
        begins, block = boundary[1].lower() == "begin", boundary[2].lower()
        if block == "question":
            self._question = Question(values) if begins else None
            self.found.questions += filter(None, [self._question])
        if not begins and block in ("solution", "tests") and block != self.block:
            self._report.warn(line, "this ends nothing, so the cells before it are left out")
            self.kept[self._block_start :] = [{} for _ in self.kept[self._block_start :]]
        if block in ("question", "prompt"):
            self._wants_stub = block == "question" and values["manual"].is_on
        self.block, self.block_line = block if begins else "", line
        self._block_start = len(self.kept)

    def _note(self, cell: Json, number: int, text: str) -> None:
        if not (question := self._question):
            return
        if self._is_test(cell, text):
            question.tests += [number] if cell.get("cell_type") == "code" else []
            return
        is_text = cell.get("cell_type") == "markdown"
        is_old_solution = is_text and self._is_old and OLD_SOLUTION.search(text)
        question.cells.append(number)
        question.prompts += [number] if is_text and self.block == "prompt" else []
        question.solutions += (
            [text] if (is_text and self.block == "solution") or is_old_solution else []
        )
        # The older format does not say where a question ends.
        if is_old_solution or (self._is_old and question.settings["manual"].is_on and not is_text):
            self._question = None

    def _is_test(self, cell: Json, text: str) -> bool:
        is_code = cell.get("cell_type") == "code"
        return self.block == "tests" or bool(self._is_old and is_code and OLD_TEST.match(text))

    def _shown(self, cell: Json, text: str) -> str | None:
        is_code = cell.get("cell_type") == "code"
        if self._with_answers:
            return text
        if self._is_test(cell, text):
            return None
        if self._is_old and not is_code and OLD_SOLUTION.search(text):
            return TEXT_STUB
        is_solution = self.block == "solution" or SOLUTION_TAG in _tags(cell)
        if is_code or not is_solution or "otter_include" in _tags(cell):
            return text
        stub, self._wants_stub = TEXT_STUB if self._wants_stub else None, False
        return stub


def _parts(cell: Json) -> Iterator[tuple[bool, str]]:
    """Splits a cell into parts, each with a flag that is true for otter's configuration."""
    kind, source = cell.get("cell_type"), as_text(cell.get("source"))
    if kind != "markdown":
        yield kind == "raw" and bool(BOUNDARY.match(source)), source
        return
    # Otter rejects a bare boundary in a text cell, but the author clearly meant one.
    if re.fullmatch(r"\s*# (?:BEGIN|END) (?:SOLUTION|TESTS)\s*", source):
        yield True, source
        return
    for index, text in enumerate((OLD_FENCED if _is_old(cell) else FENCED).split(source)):
        if text.strip():
            yield index % 2 == 1, text


def _is_old(cell: Json) -> bool:
    is_text = cell.get("cell_type") == "markdown"
    return is_text and bool(OLD_FENCED.search(as_text(cell.get("source"))))


def _tags(cell: Json) -> list[object]:
    return as_list(as_mapping(cell.get("metadata")).get("tags"))
