"""The two Pythons that a build keeps at hand, each started only if a lesson needs it."""

import json
import math
import sys
import tempfile
import threading
import time
from contextlib import closing
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from pycore.cells.messages import CellReply, CellRequest, Output
from theorylab import limits, runtime
from theorylab.child import Child, ChildStoppedError
from theorylab.execute.agreement import difference
from theorylab.execute.isolation import CAN_FORK
from theorylab.execute.last_stack import cause_of_death
from theorylab.execute.lending import Trace
from theorylab.execute.loans import SEALED, Loans, merged
from theorylab.execute.outside import Footprint, OutsideFiles
from theorylab.execute.patching import patches_modules
from theorylab.locations import PACKAGE
from theorylab.memo import Memo
from theorylab.model.frozen import frozen
from theorylab.model.needs import DataFile, Needs
from theorylab.runtime.korean_font import font_file
from theorylab.toolchain.cache import digest

if TYPE_CHECKING:
    from pycore.lab.program import Program

Data = dict[str, Any]

# One thread and one hash seed, so that sums and the order of sets are the same in every build.
# Text files are UTF-8 whatever the locale, as they are in the browser.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}
START = (
    "import sys; sys.path.insert(0, sys.argv[1]); from theorylab.execute import host; "
    "from pycore import korean; korean.supply(sys.argv[3]); "
    "sys.path.append(sys.path.pop(0)); host.main(sys.argv[2])"
)
LENDER = ("__init__.py", "execute/lending.py", "model/needs.py", "model/frozen.py")
ADVICE = (
    "seed all randomness, avoid the generator's binomial and multinomial, "
    "and use dtype=np.int64, since integers have 32 bits in the browser"
)


CellRun = tuple[CellReply, list[Output]]


@frozen
class CellRuns:
    runs: list[CellRun]
    failure: str = ""
    """Why the rest have no run."""
    broke_off: bool = False
    """Another try might end otherwise."""
    trace: Trace | None = None


class Pythons:
    def __init__(self, memo: Memo, version: str) -> None:
        self._memo = memo
        self._version = version
        self._scratch = tempfile.TemporaryDirectory(prefix="theorylab-", ignore_cleanup_errors=True)
        command = [sys.executable, "-uP", "-c", START, str(PACKAGE.parent), self._scratch.name]
        self._host = Child("the lesson's Python", lambda: [*command, str(font_file())], ENVIRONMENT)
        self._environments: dict[Needs, runtime.Environment] = {}
        self._shared_needs = Needs()
        self._browser = runtime.BrowserPython(lambda: self.environment(self._shared_needs).parts)
        self._own_browser: runtime.BrowserPython | None = None
        """The Pyodide that is serving one lesson alone."""
        self._host_turn, self._browser_turn = threading.Lock(), threading.Lock()
        self._run_in_browser: set[str] = set()
        """The programs that the present Pyodide has run."""
        self.outside = OutsideFiles(memo)

    def on_host(
        self,
        program: "Program",
        tasks: list[Data],
        read: list[Footprint],
        data: tuple[DataFile, ...],
        loans: Loans,
    ) -> list[Data]:
        """An answer for each task. One that failed has `causes`, each with a `message`.

        The footprint of the outside files that the answers depend on is added to `read`.
        """
        slot = f"host {program['entry']} {loans is SEALED}"
        question = json.dumps([self._version, program, tasks, repr(data)])
        known: tuple[list[Data], Footprint, str] | None = self._memo.get(slot, question)
        if not (known and self.outside.unchanged(known[1]) and known[2] == _stamp(loans, known[0])):
            reply = self._ask_host(program, tasks, data, loans)
            answers = _with_causes(reply["answers"])
            known = answers, self.outside.footprint(reply["stamps"]), _stamp(loans, answers)
            if not any("causes" in answer for answer in answers):
                self._memo.put(slot, question, known)
        read.append(known[1])
        return known[0]

    def _ask_host(
        self, program: "Program", tasks: list[Data], data: tuple[DataFile, ...], loans: Loans
    ) -> Data:
        """An experiment has a process to itself, as it starts afresh in the reader's browser."""
        starts = [n for n, task in enumerate(tasks) if n == 0 or task.get("live")]
        files = {x.path: str(x.file) for x in data}
        answers: list[Data] = []
        stamps: dict[str, str] = {}
        with self._host_turn:
            deadline = time.monotonic() + limits.PYTHON_SECONDS
            try:
                for start, end in pairwise([*starts, len(tasks)]):
                    question = {"program": program, "tasks": tasks[start:end], "data": files}
                    reply = self._ask_new_process(question | {"offer": loans.offer}, deadline)
                    answers += reply["answers"]
                    stamps = reply["stamps"] | stamps
            except ChildStoppedError as error:
                cause = cause_of_death(self._scratch.name, program, str(error))
                answers = [{"error": cause}] * len(tasks)
        return {"answers": answers, "stamps": stamps}

    def _ask_new_process(self, question: Data, deadline: float) -> Data:
        seconds = max(deadline - time.monotonic(), 0.1)
        # The process keeps its own time, so as to say which line was running.
        reply: Data = self._host.ask(question | {"seconds": seconds}, math.ceil(seconds) + 10)
        if not CAN_FORK:
            self._host.close()
        return reply

    def environment(self, needs: Needs) -> runtime.Environment:
        """Raises runtime.UnavailableError."""
        if needs not in self._environments:
            self._environments[needs] = runtime.prepare(needs)
        return self._environments[needs]

    def in_browser(
        self, needs: Needs, program: "Program", tasks: list[Data], loans: Loans
    ) -> list[Data]:
        """What `on_host` gives, from the browser's Python."""
        question = {"program": program, "tasks": tasks}
        slot = f"browser {program['entry']} {loans is SEALED}"
        inputs = json.dumps([self._version, self.environment(needs).fingerprint, question])
        known: tuple[list[Data], str] | None = self._memo.get(slot, inputs)
        if known and known[1] == _stamp(loans, known[0]):
            return known[0]
        modules = _own_sources("*.py", "model/*.py", "execute/**/*.py")
        entry, argument = "theorylab.execute.in_browser:answer", question | {"offer": loans.offer}
        try:
            with self._browser_turn, closing(self.environment(needs).process(modules)) as python:
                self._own_browser = python
                answers = _with_causes(python.call(entry, argument, repeatable=True)[0])
        except ChildStoppedError as error:
            cause = {"file": program["entry"], "line": 1, "message": str(error)}
            return [{"causes": [cause]}] * len(tasks)
        if not any("causes" in answer for answer in answers):
            self._memo.put(slot, inputs, (answers, _stamp(loans, answers)))
        return answers

    def cells_in_browser(
        self, name: str, needs: Needs, requests: list[CellRequest], loans: Loans
    ) -> CellRuns:
        """The cells of one lesson, in a fresh Pyodide."""
        environment = self.environment(needs)
        inputs = json.dumps([environment.fingerprint, requests, bool(loans.offer)])

        def stamp(runs: CellRuns) -> str:
            return loans.stamp(runs.trace) if runs.trace else ""

        # A translation comes next, and often has the same code.
        slots = [f"cells {x} {loans is SEALED}" for x in (name, "")]
        with self._browser_turn:
            known = filter(None, (self._memo.get(slot, inputs) for slot in slots))
            runs: CellRuns | None = next((x for x, then in known if then == stamp(x)), None)
            if runs is None:
                modules = _own_sources(*LENDER) if loans.offer else None
                with closing(environment.process(modules)) as self._own_browser:
                    runs = _cell_runs(self._own_browser, requests, loans)
            for slot in () if runs.broke_off else slots:
                self._memo.put(slot, inputs, (runs, stamp(runs)))
        return runs

    def cells_on_host(
        self,
        name: str,
        requests: list[CellRequest],
        read: list[Footprint],
        data: tuple[DataFile, ...],
        loans: Loans,
    ) -> CellRuns:
        entry = f"cells-{digest(name)}.py"
        (answer,) = self.on_host(
            {"entry": entry, "files": {entry: ""}}, [{"cells": requests}], read, data, loans
        )
        if "causes" in answer:
            return CellRuns([], answer["causes"][0]["message"], broke_off=True)
        return CellRuns(answer["runs"], trace=answer["trace"])

    def disagreement(
        self, program: "Program", function: str, host: Data, data: tuple[DataFile, ...] = ()
    ) -> Data | None:
        """The cause, if the browser's Python does not give the host's answer."""
        needs = Needs(data=data)
        fingerprint = self.environment(needs).fingerprint
        question = json.dumps([program, function, host["settings"], fingerprint])
        slot = f"browser {program['entry']} {function}"
        known = self._memo.get(slot, question)
        if known and not _objection(host, known):
            return None
        with self._browser_turn:
            if needs != self._shared_needs:
                self._browser.close()
                self._shared_needs, self._run_in_browser = needs, set()
            self._run_in_browser.add(identity := json.dumps(program))
            reply = self._ask_browser(program, function, host["settings"])
            # Lessons share one Pyodide, which is slow to start. The fault may be a neighbour's.
            if _objection(host, reply) and self._run_in_browser != {identity}:
                self._browser.close()
                self._run_in_browser = {identity}
                reply = self._ask_browser(program, function, host["settings"])
            # A patch could also hide the next lesson's fault.
            if patches_modules(program["files"]):
                self._browser.close()
                self._run_in_browser = set()
        if not (cause := _objection(host, reply)):
            self._memo.put(slot, question, reply)
        return cause

    def _ask_browser(self, program: "Program", function: str, settings: Data) -> Data:
        try:
            return self._browser.run(program, function, settings)
        except ChildStoppedError as error:
            return {"stopped": str(error)}

    def interrupt(self) -> None:
        """Stop whichever is at work. Its question fails, and the next one starts it again."""
        if self._host_turn.locked():
            self._host.close()
        if self._browser_turn.locked():
            self._close_browsers()

    def close(self) -> None:
        self._host.close()
        self._close_browsers()
        self._scratch.cleanup()

    def _close_browsers(self) -> None:
        self._browser.close()
        if self._own_browser:
            self._own_browser.close()


def _cell_runs(
    python: runtime.BrowserPython, requests: list[CellRequest], loans: Loans
) -> CellRuns:
    def trace() -> Trace | None:
        entry = "theorylab.execute.lending:traced_in_browser"
        return python.call(entry, loans.offer)[0] if loans.offer else None

    runs: list[CellRun] = []
    try:
        trace()
        for request in requests:
            runs.append(python.call("pycore.cells.kernel:run", request))
        return CellRuns(runs, trace=trace())
    except ChildStoppedError as error:
        return CellRuns(runs[: len(requests) - 1], str(error), broke_off=True)


def _own_sources(*patterns: str) -> dict[str, bytes]:
    files = sorted(file for pattern in patterns for file in PACKAGE.glob(pattern))
    return {x.relative_to(PACKAGE.parent).as_posix(): x.read_bytes() for x in files}


def _stamp(loans: Loans, answers: list[Data]) -> str:
    return loans.stamp(merged(x["trace"] for x in answers if "trace" in x))


def _with_causes(answers: list[Data]) -> list[Data]:
    return [{"causes": [x["error"]]} if "error" in x else x for x in answers]


def _objection(host: Data, browser: Data) -> Data | None:
    if "stopped" in browser:
        return {"message": browser["stopped"]}
    if error := browser.get("error"):
        return {**error, "message": f"in the browser's Python: {error['message']}"}
    found = difference(host["items"], browser["items"])
    return {"message": f"results differ: {found}; {ADVICE}"} if found else None
