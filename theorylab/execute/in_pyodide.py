"""The executor that runs code in Pyodide, under Node. in_browser.py is its other end."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pycore.cells.messages import CellRequest
from theorylab.child import ChildStoppedError
from theorylab.execute.agreement import objection
from theorylab.execute.lending import Trace
from theorylab.execute.patching import patches_modules
from theorylab.execute.planner import Planner
from theorylab.execute.results import CellRun, CellRuns, Data, Result, Results, Work
from theorylab.locations import PACKAGE
from theorylab.model.needs import Needs
from theorylab.runtime import BrowserPython
from theorylab.threads import AT_ONCE, Pool

if TYPE_CHECKING:
    from pycore.lab.program import Program

LENDER = ("__init__.py", "execute/lending.py", "model/needs.py", "model/frozen.py")
STAGE = ("*.py", "model/*.py", "execute/**/*.py")


class BrowserExecutor:
    def __init__(self, results: Results, planner: Planner) -> None:
        self._results = results
        self._environment = planner.environment
        self._own = Pool(
            [BrowserPython(lambda: self._environment(Needs())) for _ in range(AT_ONCE)]
        )
        """The Node processes in which a lesson gets a new Pyodide to itself."""
        self._shared_turn = threading.Lock()
        self._shared_needs = Needs()
        self._shared = BrowserPython(lambda: self._environment(self._shared_needs))
        self._run_in_shared: set[str] = set()
        """The programs that the shared Pyodide process has run."""

    def answers(self, work: Work, program: "Program", tasks: list[Data]) -> list[Data]:
        def run() -> Result:
            question = {"program": program, "tasks": tasks, "offer": work.loans.offer}
            try:
                with self._fresh(work, STAGE) as python:
                    entry = "theorylab.execute.in_browser:answer"
                    answers = python.call(entry, question, repeatable=True)[0]
            except ChildStoppedError as error:
                fault = {"file": program["entry"], "line": 1, "message": str(error)}
                answers = [{"error": fault}] * len(tasks)
            return Result.of_answers(answers, {})

        inputs = self._inputs(work, program, tasks)
        answers: list[Data] = self._results.remembered(work, inputs, run)
        return answers

    def cells(self, work: Work, requests: list[CellRequest]) -> CellRuns:
        def run() -> Result:
            with self._fresh(work, LENDER if work.loans.offer else ()) as python:
                runs = _cell_runs(python, work, requests)
            return Result(runs, runs.trace, is_final=not runs.broke_off)

        inputs = self._inputs(work, requests, bool(work.loans.offer))
        runs: CellRuns = self._results.remembered(work, inputs, run, twin="last cells")
        return runs

    def disagreement(
        self, work: Work, program: "Program", function: str, host: Data
    ) -> Data | None:
        """An error if the browser's Python does not give the `host` answer, or else None."""

        def ask() -> Data | None:
            self._run_in_shared.add(identity)
            try:
                return objection(host, self._shared.run(program, function, host["settings"]))
            except ChildStoppedError as error:
                return {"message": str(error)}

        def run() -> Result:
            # The shared Pyodide takes the place of one of the others, to limit the memory in use.
            with self._shared_turn, self._own.borrowed():
                if work.needs != self._shared_needs:
                    self._forget_shared()
                    self._shared_needs = work.needs
                cause = ask()
                # Lessons share one Pyodide, which is slow to start. Another lesson may have caused
                # the failure, so try again in a new one.
                if cause and self._run_in_shared != {identity}:
                    self._forget_shared()
                    cause = ask()
                # A module that this lesson patched could also hide the next lesson's failure.
                if patches_modules(program["files"]):
                    self._forget_shared()
            return Result(cause, is_final=not cause)

        identity = json.dumps(program)
        inputs = self._inputs(work, program, function, host["settings"], host["items"])
        cause: Data | None = self._results.remembered(work, inputs, run)
        return cause

    def interrupt(self) -> None:
        if self._shared_turn.locked():
            self._shared.close()
        for python in self._own.busy.copy():
            python.close()

    def close(self) -> None:
        for python in (self._shared, *self._own.members):
            python.close()

    def _inputs(self, work: Work, *question: object) -> str:
        return json.dumps([self._environment(work.needs).fingerprint, *question])

    def _forget_shared(self) -> None:
        self._shared.close()
        self._run_in_shared = set()

    @contextmanager
    def _fresh(self, work: Work, patterns: tuple[str, ...]) -> Iterator[BrowserPython]:
        """A new Pyodide that can import the theorylab files that match `patterns`."""
        files = sorted(file for pattern in patterns for file in PACKAGE.glob(pattern))
        modules = {x.relative_to(PACKAGE.parent).as_posix(): x.read_bytes() for x in files}
        environment = self._environment(work.needs)
        parts = environment.parts_with(modules) if modules else environment
        with self._own.borrowed() as python:
            python.parts = lambda: parts
            try:
                yield python
            finally:
                python.end()


def _cell_runs(python: BrowserPython, work: Work, requests: list[CellRequest]) -> CellRuns:
    def trace() -> Trace | None:
        entry = "theorylab.execute.lending:traced_in_browser"
        return python.call(entry, offer)[0] if offer else None

    offer = work.loans.offer
    runs: list[CellRun] = []
    try:
        trace()
        for request in requests:
            runs.append(python.call("pycore.cells.kernel:run", request))
        return CellRuns(runs, trace=trace())
    except ChildStoppedError as error:
        return CellRuns(runs[: len(requests) - 1], str(error), broke_off=True)
