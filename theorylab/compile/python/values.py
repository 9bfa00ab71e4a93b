"""Runs a lesson's Python file and inserts the results: numbers, figures and answer keys."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from theorylab.compile.block import Blocks
from theorylab.compile.python import data_files, secrets
from theorylab.compile.python.page_program import settle
from theorylab.compile.python.running import Answer, Job, answers_to, no_such_file
from theorylab.compile.state import LessonState
from theorylab.execute.loans import trace_of
from theorylab.load.modules import Modules
from theorylab.load.program import Import
from theorylab.model.formats import split_format
from theorylab.model.lines import line_of
from theorylab.model.problems import has_errors
from theorylab.model.regex import regex
from theorylab.model.sources import Text

IN_TEX = regex(r"\{\{ ([^{}\n]+) \}\}")
MISSPACED = regex(r"\{\{(?! [^{}\n]+ \}\}) *+([^{}\n:]++:,?\.\d+[efg%]) *\}\}")
NO_MODULE = regex(r"ModuleNotFoundError: No module named '([\w.]+)'")
POWER_OF_TEN = regex(r"(.*\d)e\+?(-?\d+)")
POWER = regex(r" *\^(?!\{?\\circ)")
TAKES_ARGUMENT = regex(r"(?:[_^] *|\}|\\sqrt *)\Z")
COMPOUND = regex(r"\{(?:-[\d.,{}]+|-?[\d.]+\\times 10\^\{-?\d+\})\}")
TEX_FOR = str.maketrans({"−": "-", ",": "{,}", "%": r"\%", "∞": r"\infty "})


def compute(
    state: LessonState, blocks: Blocks, roots: list[Element], imports: list[Import]
) -> None:
    # Live blocks go last: each starts the program afresh, as the reader's browser does.
    in_turn = sorted(blocks.values(), key=lambda block: block.is_live)
    asking = {block: task for block in in_turn if (task := block.task())}
    owned = {holder for block in asking for holder in block.own_holders}
    all_holders = holders_in(roots)
    holders = [x for x in all_holders if x not in owned]
    if state.program is None:
        if any(state.consulted.values()):
            # The Python's error is already reported. Fill in zeros, to avoid TeX errors too.
            for holder in holders:
                substitute(holder, iter(()))
        for block in asking:
            block.receive(None)
        if asking and not has_errors(state.report.problems):
            first = min(asking, key=lambda block: block.line)
            first.error(
                f"this {first.name} needs Python; put it in {state.file.name}.py, beside this"
            )
        return
    for holder in all_holders:
        for found in MISSPACED.finditer(holder.text or ""):
            advice = f"in a formula, write it with spaces: {{{{ {found[1]} }}}}"
            state.report.warn(line_of(holder), f"{found[0]} is not computed; {advice}")
    tasks: list[tuple[int, Answer]] = [
        (line, {"expression": source})
        for holder in holders
        for line, source in expressions_in(holder)
    ]
    tasks += [(block.line, task) for block, task in asking.items()]
    if not tasks:
        secrets.find_in_python(state)
        return
    answers = _answers(state, tasks, imports)
    for (line, _), answer in zip(tasks, answers, strict=True):
        _report(state, line, answer.get("causes", []))
        _report(state, line, [answer["objection"]] if "objection" in answer else [])
        if "doubt" in answer:
            state.report.warn(line, answer["doubt"])
    remaining = iter(answers)
    for holder in holders:
        substitute(holder, remaining)
    for block, answer in zip(asking, remaining, strict=True):
        answer = {key: value for key, value in answer.items() if key != "trace"}
        block.receive(None if "causes" in answer else answer)


def _answers(
    state: LessonState, tasks: list[tuple[int, Answer]], imports: list[Import]
) -> list[Answer]:
    """Runs the tasks with access to all data files, then selects what the experiments need."""
    assert state.program
    texts, first = state.program["files"], tasks[0][0]
    reads = data_files.reads_in_program(Modules(texts, state.program["entry"]), None, [])
    paths = data_files.needed_files(state, reads).keys() - texts.keys()
    job = Job(state.program, data_files.as_data(state, paths, first), tuple(imports))
    answers = answers_to(state, job, [task for _, task in tasks], state.tools.loans)
    trace = trace_of(answers)
    data_files.heed(state, trace, first)
    _note_usage(state, tasks, trace["read"])
    secrets.find_in_python(state)
    start = next((at for at, (_, task) in enumerate(tasks) if task.get("live")), None)
    if start is None or any("causes" in x for x in answers[start:]):
        return answers
    live = [task for _, task in tasks[start:]]
    return answers[:start] + settle(state, job, live, answers[start:], tasks[start][0])


def _note_usage(state: LessonState, tasks: list[tuple[int, Answer]], read: list[str]) -> None:
    state.usage.read.update(read)
    for line, task in tasks:
        named = [task.get(key) for key in ("expression", "function", "source", "seeded")]
        texts = [Text(x, line) for x in (*named, *task.get("expressions", ())) if x]
        state.usage.expressions += texts
        for text in filter(_means_a_power, texts):
            cause = f"the ^ in {text.value.strip()} is Python's exclusive or"
            state.report.error(line, f"{cause}; write ** for a power, or else put spaces around it")
        if "seeded" in task:
            state.usage.keys += texts[:1] if task["seeded"] else texts


def _means_a_power(expression: Text) -> bool:
    """Whether it has something like `n^2`, which Python reads as `n ^ 2`, an exclusive or."""
    if re.search(r"\S\^\S", expression.value):
        with suppress(SyntaxError, ValueError):
            nodes = ast.walk(ast.parse(split_format(expression.value)[0]))
            return any(isinstance(x, ast.BitXor) for x in nodes)
    return False


def holders_in(roots: list[Element]) -> list[Element]:
    found = (x for root in roots for x in root.iter() if x.tag in ("computed", "formula"))
    # A doubtful citation that stays text has the first of these tags too.
    return [x for x in found if "doubtful" not in x.attrib]


def expressions_in(holder: Element) -> Iterator[tuple[int, str]]:
    text = holder.text or ""
    if holder.tag == "computed":
        yield line_of(holder), text
    else:
        for match in IN_TEX.finditer(text):
            yield line_of(holder) + text.count("\n", 0, match.start()), match[1]


def substitute(holder: Element, answers: Iterator[Answer]) -> None:
    def shown() -> str:
        return str(next(answers, {}).get("text", "0"))

    if holder.tag == "computed":
        holder.text = shown()
    elif values := [_as_tex(shown()) for _ in expressions_in(holder)]:
        # The text is part of a question's wording, so only what is typeset gets brackets.
        in_tex, in_text, text = iter(values), iter(values), holder.text or ""
        holder.set("tex", IN_TEX.sub(lambda x: _placed(next(in_tex), x), holder.get("tex", text)))
        holder.text = IN_TEX.sub(lambda _: next(in_text), text)


def _placed(tex: str, place: re.Match[str]) -> str:
    """Brackets the base of a power where it needs that: the square of -3 is not -3^2."""
    is_base = POWER.match(place.string, place.end())
    is_argument = TAKES_ARGUMENT.search(place.string[: place.start()][-20:])
    needs_brackets = is_base and not is_argument and COMPOUND.fullmatch(tex)
    return rf"{{\left({tex}\right)}}" if needs_brackets else tex


def _as_tex(text: str) -> str:
    """Formats a number as TeX. Other text is unchanged, since Python may build formulas."""
    if not re.fullmatch(r"[-+−]?(?:∞|[\d.,]+(?:e[+−]?\d+)?%?)", text):
        return text
    tex = text.translate(TEX_FOR)
    power = POWER_OF_TEN.fullmatch(tex)
    return rf"{{{power[1]}\times 10^{{{power[2]}}}}}" if power else f"{{{tex}}}"


def _report(state: LessonState, line: int, causes: list[Answer]) -> None:
    for cause in causes:
        message = " ".join(re.sub(r"[\x00-\x1f]", " ", cause["message"]).split())
        if message.startswith("FileNotFoundError"):
            message += "; Python's files go in the source folder, and paths start from the lesson's"
        path = cause.get("file") or state.file.path
        if (missing := NO_MODULE.fullmatch(message)) and cause.get("file"):
            message += f"; {no_such_file(state, missing[1], path, 'no such module is installed')}"
        report = state.report_in(path)
        report.error(cause.get("line") or line, message)
