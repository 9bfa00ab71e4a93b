"""Takes what gives answers away out of a lesson, before anything is made from its tree."""

import ast
import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from theorylab.compile.block import Block
from theorylab.compile.blocks.prose import Solution
from theorylab.compile.blocks.question import Question
from theorylab.compile.running import answers_to
from theorylab.compile.state import LessonState
from theorylab.load.program import Import, ProgramFinder
from theorylab.load.pruning import only_what_is_used
from theorylab.model.problems import has_errors
from theorylab.model.regex import regex


def withhold(state: LessonState, body: Element, imports: list[Import]) -> None:
    """Questions leave out their own keys, and cells their checks."""
    for root in (body, *state.copies):
        for parent in list(root.iter()):
            owner = state.blocks.get(parent) or state.copies.get(parent)
            _remove(parent, [x for x in parent if isinstance(state.blocks.get(x), Solution)])
            for item in parent.iterfind("*/li[@task]") if isinstance(owner, Question) else ():
                item[:] = [x for x in item if x.tag != "blockquote"]
    state.blocks = {x: block for x, block in state.blocks.items() if not is_in_solution(block)}
    for block in state.blocks.values():
        if isinstance(block, Question) and block.computed:
            block.computed = {"variants": []}
    live = [block for block in state.blocks.values() if block.is_live]
    if live and state.program and not has_errors(state.report.problems):
        _prune_program(state, live, imports)
        warn_of_keys_in(state, state.program["files"])


def is_in_solution(block: Block | None) -> bool:
    return bool(block and (isinstance(block, Solution) or is_in_solution(block.parent)))


def warn_of_keys_in(state: LessonState, shipped: Mapping[str, str]) -> None:
    for question in (x for x in state.blocks.values() if isinstance(x, Question)):
        for name in _sources_of_key(question):
            defined = regex(rf"^(?:def +{re.escape(name)}\b|{re.escape(name)} *[:=])", re.M)
            for path in (path for path, text in shipped.items() if defined.search(text)):
                cause = (
                    f"readers can find '{name}', which gives this answer, in {path}, since the "
                    "page's own Python uses it or imports that file; keep the two apart"
                )
                state.report.warn(question.line, cause)


def _sources_of_key(question: Question) -> Iterable[str]:
    if question.seeded:
        return [question.seeded]
    named = (re.fullmatch(r"\s*(\w+)(?:\(.*\))?\s*(?::.*)?", x) for x in question.expressions)
    return [match[1] for match in named if match]


def _remove(parent: Element, children: list[Element]) -> None:
    for child in children:
        place = list(parent).index(child)
        if place:
            parent[place - 1].tail = (parent[place - 1].tail or "") + (child.tail or "")
        else:
            parent.text = (parent.text or "") + (child.tail or "")
        parent.remove(child)


def _prune_program(state: LessonState, live: list[Block], imports: list[Import]) -> None:
    """The page gets only the Python that its experiments use."""
    assert state.program
    entry, files = state.program["entry"], state.program["files"]
    tasks = {block: task for block in live if (task := block.task())}
    text = only_what_is_used(files[entry], {task["function"] for task in tasks.values()})
    finder = ProgramFinder(state.tools.course.folder)
    finder.follow_script(entry, ast.parse(text))
    kept = {x: y for x, y in files.items() if not x.endswith(".py") or finder.consulted.get(x)}
    state.program = {"entry": entry, "files": kept | {entry: text}}
    answers = answers_to(state, list(tasks.values()), imports)
    for block, answer in zip(tasks, answers, strict=True):
        if block.computed and answer.get("items") != block.computed["items"]:
            block.error(
                f"without the parts of {entry} that it does not name, which a page without "
                "answers leaves out, this gives another result; let it share no state with them"
            )
