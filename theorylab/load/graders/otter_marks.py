"""What `otter run` marks, and what it leaves to the teacher."""

import ast
import re
from contextlib import suppress

from theorylab.load.graders.marks import Marks, Test, as_points, group, test
from theorylab.load.graders.otter import OLD_TEST, TEXT_STUB, Assignment, Question
from theorylab.load.notebook_json import Cell, as_mapping, as_text
from theorylab.load.value import Value
from theorylab.model.grading import Grading, Group
from theorylab.model.regex import regex
from theorylab.model.sources import Written

TEST_CONFIG = regex(
    r"(?is)\A.{0,9}#\s*BEGIN\s*TEST\s*CONFIG[^\n]*\n(.*?)\n[^\n]*END\s*TEST\s*CONFIG.*?(?:\n|\Z)"
)
HIDDEN = regex(r"(?i)\s*#.*\bhidden\b")


def marks_of(assignment: Assignment) -> Marks:
    marks, cells = Marks(), assignment.kept
    for cell in cells:
        if cell.is_code and (solved := assignment.solved[cell.number]) != cell.source:
            grading = Grading(solution=solved, solution_line=cell.line, is_foreign=True)
            marks[cell.number] = [grading | {"is_stubbed": True}]
    questions = [x for x in assignment.questions if x.settings["name"].text]
    for question in (x for x in questions if not x.tests and x.settings["manual"].is_on):
        _add_by_hand(marks, question, cells)
    for question in (x for x in questions if x.tests):
        found = _test(question, assignment.settings)
        # Otter runs a question's tests at its check cell, and at the end if it has none.
        is_in_place = found.code and not question.settings["check_cell"].is_off
        marks.setdefault(question.tests[-1].number if is_in_place else len(cells), []).append(found)
    return marks


def _add_by_hand(marks: Marks, question: Question, cells: list[Cell]) -> None:
    name, points = question.settings["name"].text, as_points(question.settings["points"].text, 1)
    shown = {n: cells[n - 1].source for n in question.cells if cells[n - 1].json}
    texts = [n for n in shown if not cells[n - 1].is_code]
    prompt = "\n\n".join(shown[n] for n in texts).replace(TEXT_STUB, "").strip()
    stubs = [n for n in texts if TEXT_STUB in shown[n]] or question.prompts
    if stubs or len(texts) == len(shown):
        place = max(stubs or question.cells)
        own = shown.get(place, "").replace(TEXT_STUB, "")
        marks[place] = [Written(name, points, own, "\n\n".join(question.solutions))]
    else:
        place = max(n for n in shown if n not in texts)
        grading = Grading(id=name, points=points, prompt=prompt, is_by_hand=True, is_foreign=True)
        earlier = marks.get(place, [Grading()])[0]
        marks[place] = [grading | earlier if isinstance(earlier, dict) else grading]


def _test(question: Question, assignment: Value) -> Test:
    is_doctest = not assignment["tests"]["ok_format"].is_off
    cases = [_case(cell, is_doctest) for cell in question.tests]
    groups = [case for case, _ in cases]
    shares = _points(question.settings["points"], [stated for _, stated in cases])
    for case, points in zip(groups, shares, strict=True):
        case["checks"]["points"] = points
    is_whole = question.settings["all_or_nothing"].is_on
    found = test(question.settings["name"].text, sum(shares), groups, is_whole=is_whole)
    found.grading["before_each"] = _seeding(assignment)
    return found


def _case(cell: Cell, is_doctest: bool) -> tuple[Group, str]:
    """One test cell as a group of checks, and the points that it states, if any."""
    code = cell.source
    is_hidden, config = bool(HIDDEN.match(code)), TEST_CONFIG.match(code)
    settings = Value.of(config[1]) if config else Value()
    if config or is_hidden or OLD_TEST.match(code):
        code = code[config.end() :] if config else code.partition("\n")[2]
    if not is_doctest:
        with suppress(SyntaxError, IndexError):  # Drop the call that follows the function.
            code = "\n".join(code.split("\n")[: ast.parse(code).body[0].end_lineno])
    is_hidden = settings["hidden"].is_on if settings["hidden"] else is_hidden
    style = "doctest" if is_doctest else "function"
    case = group(style, code, 0, cell.line, "never" if is_hidden else "always")
    printed = (x.get("text") or as_mapping(x.get("data")).get("text/plain") for x in cell.outputs)
    case["checks"]["expected"] = "".join(map(as_text, printed)) if is_doctest else ""
    return case, settings["points"].text


def _points(question: Value, stated: list[str]) -> list[float]:
    """The points of each test case. Cases that state none share the rest of the question's."""
    if question["each"]:
        total = as_points(question["each"].text, 1) * len(stated)
    elif len(question.items) == len(stated) and not question.text:
        return [as_points(x, 0) for x in question.texts]
    else:
        total = as_points(question.text, -1)
    own = [as_points(x, -1) for x in stated]
    given = sum(x for x in own if x >= 0)
    left = max(total - given, 0) if total >= 0 else float(not given)
    return [x if x >= 0 else left / own.count(-1) for x in own]


def _seeding(assignment: Value) -> str:
    """What otter runs before each cell when it grades."""
    seed, generate = assignment["seed"], assignment["generate"]
    name = seed["variable"].text or generate["seed_variable"].text
    value = seed["autograder_value"].text or generate["seed"].text
    if not re.fullmatch(r"-?\d+", value):
        return ""
    if name.isidentifier():
        return f"{name} = {value}"
    return f"__import__('numpy').random.seed({value}); __import__('random').seed({value})"
