"""The executor that runs code on the author's own Python. host.py is its other end."""

import json
import math
import sys
import tempfile
import time
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING

from pycore.cells.messages import CellRequest
from theorylab import limits
from theorylab.child import Child, ChildStoppedError
from theorylab.execute.isolation import CAN_FORK
from theorylab.execute.last_stack import cause_of_death, finished_runs
from theorylab.execute.results import CellRun, CellRuns, Data, Result, Results, Work
from theorylab.locations import PACKAGE
from theorylab.model.frozen import frozen
from theorylab.runtime.korean_font import font_file
from theorylab.threads import AT_ONCE, Pool

if TYPE_CHECKING:
    from pycore.lab.program import Program

# One thread and one hash seed, so that sums and the order of sets are the same in every build.
# Text files are UTF-8 whatever the locale, as they are in the browser.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}
START = (
    "import sys; sys.path.insert(0, sys.argv[1]); from theorylab.execute import host; "
    "from pycore import korean; korean.supply(sys.argv[3]); "
    "sys.path.append(sys.path.pop(0)); host.main(sys.argv[2])"
)
NO_PROGRAM: "Program" = {"entry": "cells-of-lesson.py", "files": {"cells-of-lesson.py": ""}}


@frozen
class Stopped:
    """The process crashed or ran out of time, which fails all of a lesson's tasks."""

    cause: Data
    runs: list[CellRun]


class Host:
    """A process of the author's Python, and the scratch folder in which it runs lessons."""

    def __init__(self) -> None:
        def command() -> list[str]:
            arguments = [str(PACKAGE.parent), self._scratch.name, str(font_file())]
            return [sys.executable, "-uP", "-c", START, *arguments]

        self._process = Child("the lesson's Python", command, ENVIRONMENT)

    @cached_property
    def _scratch(self) -> tempfile.TemporaryDirectory[str]:
        """Made when the process starts, since only the process can remove it after a kill."""
        return tempfile.TemporaryDirectory(prefix="theorylab-", ignore_cleanup_errors=True)

    def ask(self, work: Work, program: "Program", tasks: list[Data], seconds: float) -> Result:
        files = {x.path: str(x.file) for x in work.needs.data}
        question = {"program": program, "data": files, "offer": work.loans.offer, "tasks": tasks}
        try:
            # The process enforces the time limit itself, so that it can report the running line.
            reply = self._process.ask(question | {"seconds": seconds}, math.ceil(seconds) + 10)
        except ChildStoppedError as error:
            cause = cause_of_death(self._scratch.name, program, str(error))
            return Result(Stopped(cause, finished_runs(self._scratch.name)), is_final=False)
        if not CAN_FORK:
            self._process.close()
        return Result.of_answers(reply["answers"], reply["stamps"])

    def interrupt(self) -> None:
        self._process.close()

    def close(self) -> None:
        self._process.close()
        if "_scratch" in vars(self):
            self._scratch.cleanup()


class HostExecutor:
    def __init__(self, results: Results, *, may_connect: bool) -> None:
        self._results = results
        self._may_connect = may_connect
        self._hosts = Pool([Host() for _ in range(AT_ONCE)])

    def answers(self, work: Work, program: "Program", tasks: list[Data]) -> list[Data]:
        """Runs the tasks. Each experiment gets a new process, as it starts afresh in a browser.

        Each process's result is cached alone, so a translation or an edited number reuses the rest.
        """
        seconds: float = limits.PYTHON_SECONDS

        def run(own: list[Data]) -> Result:
            nonlocal seconds
            with self._hosts.borrowed() as host:
                started = time.monotonic()
                result = host.ask(work, program, own, max(seconds, 0.1))
                seconds -= time.monotonic() - started
            return result

        starts = [n for n, task in enumerate(tasks) if n == 0 or task.get("live")]
        answers: list[Data] = []
        for number, (start, end) in enumerate(pairwise([*starts, len(tasks)])):
            own, part = tasks[start:end], replace(work, name=f"{work.name} {number}")
            inputs = json.dumps(["host", program, own, repr(work.needs.data)])
            found = self._results.remembered(part, inputs, partial(run, own))
            if isinstance(found, Stopped):
                return [{"causes": [found.cause], "runs": found.runs}] * len(tasks)
            answers += found
        return answers

    def cells(self, work: Work, requests: list[CellRequest]) -> CellRuns:
        task = {"cells": requests, "may_connect": self._may_connect}
        (answer,) = self.answers(work, NO_PROGRAM, [task])
        if "causes" in answer:
            runs = answer.get("runs", [])[: len(requests) - 1]
            return CellRuns(runs, answer["causes"][0]["message"], broke_off=True)
        return CellRuns(answer["runs"], trace=answer["trace"])

    def interrupt(self) -> None:
        for host in self._hosts.busy.copy():
            host.interrupt()

    def close(self) -> None:
        for host in self._hosts.members:
            host.close()
