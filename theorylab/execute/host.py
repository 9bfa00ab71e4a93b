"""Runs a lesson's Python in a child process, so that a crash or a hang cannot stop the build."""

import ast
import inspect
import json
import shutil
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import numpy.random

from pycore.lab.program import Program, Runner
from pycore.lab.results import Data
from pycore.lab.runs import last_result
from theorylab.execute import carried_state, isolation
from theorylab.execute.agreement import difference
from theorylab.execute.expressions import draw_variants, evaluate
from theorylab.execute.last_stack import LESSON_FOLDER, RUNS_FILE, record_last_stack
from theorylab.execute.lending import Lender, Offer
from theorylab.execute.listing import listing
from theorylab.execute.machine_paths import without_this_machine
from theorylab.execute.options import control_values, default_points, literals, settings_for
from theorylab.execute.printing import limit_printing
from theorylab.execute.recorder import Recorder
from theorylab.execute.refusals import no_such_function, refusal
from theorylab.execute.signature import ControlError, controls_of, form_of, unmet_needs
from theorylab.model.needs import data_in


def main(scratch: str) -> None:
    isolation.serve(partial(_run_lesson, scratch), scratch)


def _run_lesson(
    scratch: str,
    program: Program,
    tasks: list[Data],
    data: dict[str, str],
    offer: Offer,
    seconds: float,
) -> Data:
    folder = Path(scratch, "run", LESSON_FOLDER).resolve()
    # What one lesson's Python wrote must not be there for the next to read.
    shutil.rmtree(folder.parent, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    for path, file in data.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data_in(Path(file)))
    np.random.seed()  # Otherwise every forked process would draw the same numbers.
    limit_printing(program["entry"])
    record_last_stack(scratch, seconds)
    recorder = Recorder(str(folder))
    lender = Lender(str(folder), offer, lambda file: Path(file).read_bytes())
    answers = [
        # Errors keep their full paths, since only the author sees them.
        x if "error" in x or "causes" in x else without_this_machine(x, folder)
        for x in answer_tasks(Runner(str(folder)), lender, program, tasks)
    ]
    return {"answers": answers, "stamps": dict(recorder.stamps)}


def answer_tasks(runner: Runner, lender: Lender, program: Program, tasks: list[Data]) -> list[Data]:
    """Runs each task. Its answer includes a `trace` of the files that it used."""
    loaded = runner.guarded(lambda: {"name": runner.module(program).__name__})
    if "error" in loaded:
        return [loaded] * len(tasks)
    answers: list[Data] = []
    for task in tasks:
        if answers and task.get("live"):
            runner.forget()
        work = next(work for key, work in TASKS.items() if key in task)
        answer = runner.guarded(partial(work, runner, program, **task))
        answers.append(answer | {"trace": lender.trace()})
    return answers


def _run_cells(runner: Runner, program: Program, cells: list[Any], may_connect: bool) -> Data:
    from pycore.cells import kernel

    if not may_connect:
        sys.addaudithook(_refuse_connections)

    # For cells, the program is an empty file at the top of the lesson's copy of the source folder,
    # so that is now the current folder.
    root, runs = Path.cwd(), []
    for request in cells:
        outputs: list[object] = []
        runs.append((kernel.run(request, outputs.append, str(root)), outputs))
        # The next cell may crash the process, which must not lose this one's result.
        with root.with_name(RUNS_FILE).open("a", encoding="ascii") as finished:
            finished.write(json.dumps(without_this_machine(runs[-1], root)) + "\n")
    return {"runs": runs}


def _refuse_connections(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook that blocks network clients that pycore.cells.network does not patch."""
    # On Windows, asyncio connects a pair of local sockets, which must be allowed.
    is_connection = event == "socket.connect" and isinstance(arguments[1], tuple)
    is_pair = is_connection and "socketpair" in sys._getframe(1).f_code.co_name
    if event == "socket.getaddrinfo" or (is_connection and not is_pair):
        raise ConnectionError("a cell may use the network only with --download-data")


def _call(
    runner: Runner,
    program: Program,
    function: str,
    options: dict[str, str],
    live: bool,
    prompts: Sequence[tuple[dict[str, str], bool]] = (),
) -> Data:
    names = vars(runner.module(program))
    target = names.get(function)
    if not inspect.isfunction(inspect.unwrap(target) if callable(target) else target):
        return no_such_function(program, names, function)
    assert callable(target)
    answer = runner.guarded(partial(_result, runner, program, function, target, options, live))
    if "error" in answer and not answer["error"]["file"]:
        # No line of the author's was running, so the error is in the signature or the return value.
        return {"causes": [_in_signature(runner, target, "", answer["error"]["message"])]}
    if prompts and "items" in answer:
        answer["prompts"] = [_prompt(runner, program, function, answer, *x) for x in prompts]
    return answer


def _prompt(
    runner: Runner,
    program: Program,
    function: str,
    answer: Data,
    options: dict[str, str],
    is_quoted: bool,
) -> Data:
    """Tries a prompt's settings. Returns the controls' `values`, or a `fault` if they fail.

    If its text may quote the result, that is returned too, to be compared with the browser's.
    """
    try:
        values = control_values(answer["controls"], options)
    except ValueError as error:
        return {"fault": str(error)}
    settings = settings_for(answer["controls"], values)
    result = runner.run(program, function, settings)
    if not (fault := result.get("error")):
        is_compared = is_quoted and not answer["long"]
        return {"values": values} | ({"settings": settings} | result if is_compared else {})
    place = f" ({fault['file']}:{fault['line']})" if fault["file"] else ""
    message = " ".join(fault["message"].split())
    return {"fault": f"with these settings {function} raises {message}{place}"}


def _result(
    runner: Runner,
    program: Program,
    function: str,
    target: Callable[..., object],
    options: dict[str, str],
    live: bool,
) -> Data:
    if not live and not options:
        return {"items": last_result(target(**default_points(target)))}
    try:
        controls = controls_of(target)
    except ControlError as error:
        if live:
            return {"causes": [_in_signature(runner, target, *cause) for cause in error.args]}
        controls = None
    # A `str` parameter alone does not show that a figure's function was written for controls.
    if controls is None or (not live and any(x["kind"] == "text" for x in controls)):
        try:
            arguments = default_points(target) | literals(target, options)
        except ValueError as error:
            return refusal(str(error))
        return {"items": last_result(target(**arguments))}
    try:
        settings = settings_for(controls, control_values(controls, options))
    except ValueError as error:
        return refusal(str(error))
    before = live and carried_state.snapshot(runner.module(program))
    answer = runner.run(program, function, settings)
    if live and "items" in answer and before != carried_state.snapshot(runner.module(program)):
        again = runner.run(program, function, settings).get("items")
        answer |= {"doubt": carried_state.WARNING} if difference(answer["items"], again) else {}
    if live and "items" in answer and (causes := unmet_needs(controls, answer["items"])):
        return {"causes": [_in_signature(runner, target, *cause) for cause in causes]}
    return {"controls": controls, "settings": settings} | form_of(target, controls) | answer


def _in_signature(runner: Runner, function: Any, parameter: str, message: str) -> Data:
    code = inspect.unwrap(function).__code__
    file = runner.source_path(code.co_filename)
    if file is None:
        return {"message": message}
    tree = ast.parse(Path(code.co_filename).read_text("utf-8"))
    lines = [x.lineno for x in ast.walk(tree) if isinstance(x, ast.arg) and x.arg == parameter]
    line = min((x for x in lines if x >= code.co_firstlineno), default=code.co_firstlineno)
    return {"file": file, "line": line, "message": message}


TASKS: dict[str, Callable[..., Data]] = {
    "function": _call,
    "expression": evaluate,
    "seeded": draw_variants,
    "source": listing,
    "cells": _run_cells,
}
"""The function for each kind of task. A task is recognised by which of these keys it has."""
