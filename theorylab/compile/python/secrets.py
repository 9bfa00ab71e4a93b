"""Finds the files and Python names that only a lesson's withheld parts use.

These are what the lesson uses when compiled with its answers, but not when compiled without them.
"""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from theorylab.compile.python.data_files import reads_in_program
from theorylab.compile.state import LessonState
from theorylab.load.cell_program import joined_tree
from theorylab.load.data import may_be_data
from theorylab.load.modules import Modules, Name
from theorylab.load.statements import mentioned, names_used
from theorylab.model.folder import beside
from theorylab.model.formats import split_format
from theorylab.model.published import Secret, Why
from theorylab.model.sources import Text


def find_in_python(state: LessonState) -> None:
    """Records the names and files used by answer keys, and by solutions' values and figures."""
    if not (whole := state.whole) or not whole.program:
        return
    modules = Modules(whole.program["files"], whole.program["entry"])
    public = {text.value for text in state.usage.expressions}
    mentions, scripts = set[str](), []
    for text in whole.usage.expressions:
        is_key = text in whole.usage.keys
        if (is_key or text.value not in public) and (expression := _parsed(text.value)):
            _note(state, modules, modules.reach(mentioned(expression)).names, text.line)
            _note(state, modules, modules.holders(expression) if is_key else (), text.line, True)
            mentions |= mentioned(expression)
            scripts.append(ast.Expr(expression))
    reads = reads_in_program(modules, modules.reach(mentions), scripts)
    files = whole.usage.read - state.usage.read | reads.paths.keys()
    files |= {x for x in whole.usage.read for y in reads.patterns if fnmatchcase(x, y)}
    line = min((text.line for text in whole.usage.keys), default=1)
    state.private_files |= dict.fromkeys(files - state.linked - whole.usage.read_by_cells, line)


def find_in_cells(state: LessonState, shown: list[Text]) -> None:
    """Records the names in modules that checks, solutions and withheld cells use."""
    if not (whole := state.whole):
        return
    codes = whole.usage.codes
    modules = Modules(whole.usage.modules, state.file.path, joined_tree(x.value for x in codes))
    for code in (x for x in codes if x not in shown):
        reached = modules.reach(names_used(joined_tree([code.value])))
        _note(state, modules, reached.names, code.line)


def find_files(state: LessonState, whole: LessonState, body: Element) -> None:
    """Records the files that only checks read, or that only withheld text shows or links to."""

    def path_of(address: str) -> str:
        return beside(state.file.path, unquote(address.partition("#")[0]))

    used = {path_of(x.target): x.line for x in whole.lesson.references} | whole.usage.read_by_checks
    addresses = (x.get(key) for x in body.iter() for key in ("href", "src", "poster"))
    state.linked = {path_of(x) for x in addresses if x}
    state.private_files = {x: y for x, y in used.items() if x not in state.linked}


def of_lesson(state: LessonState, *, runs_python: bool) -> Iterator[Secret]:
    """Yields the lesson's secrets, and warns of files under `data` that are left out.

    Call this only once everything that the lesson publishes is known.
    """
    yield from state.secrets
    sources = [state.file.path, *state.lesson.included]
    for number, line in sorted(state.withheld.answers.items()):
        is_whole = number not in state.withheld.shown
        traces = tuple(x for x, source in state.withheld.traces.items() if source == number)
        yield Secret(sources[number], "", line, is_key=True, is_whole=is_whole, traces=traces)
    published = {x.path for x in state.lesson.published if x.why is not Why.LISTED}
    for path, line in sorted(state.private_files.items()):
        # The file may not exist yet, and adding it does not compile this lesson again.
        if may_be_data(path) and path not in published:
            yield Secret(path, "", line)
            if path in state.listed and runs_python:
                cause = f"{path} is listed under data, but left out, since only answers use it"
                advice = "remove it from data, or link to it if readers need it"
                state.report.warn(line, f"{cause}; {advice}")


def _note(
    state: LessonState, modules: Modules, names: Iterable[Name], line: int, is_key: bool = False
) -> None:
    defined = sorted((path, name) for path, name in names if name in modules.defined(path))
    state.secrets += [Secret(path, name, line, is_key) for path, name in defined]


def _parsed(expression: str) -> ast.expr | None:
    with suppress(SyntaxError, ValueError):
        return ast.parse(split_format(expression)[0], mode="eval").body
    return None
