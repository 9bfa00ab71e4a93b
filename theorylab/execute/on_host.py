"""The executor that runs code on the author's own Python. host.py is its other end."""

import json
import math
import sys
import tempfile
import threading
import time
from itertools import pairwise
from typing import TYPE_CHECKING

from pycore.cells.messages import CellRequest
from theorylab import limits
from theorylab.child import Child, ChildStoppedError
from theorylab.execute.isolation import CAN_FORK
from theorylab.execute.last_stack import cause_of_death
from theorylab.execute.results import CellRuns, Data, Result, Results, Work
from theorylab.locations import PACKAGE
from theorylab.runtime.korean_font import font_file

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


class HostExecutor:
    def __init__(self, results: Results, *, may_connect: bool) -> None:
        self._results = results
        self._may_connect = may_connect
        self._scratch = tempfile.TemporaryDirectory(prefix="theorylab-", ignore_cleanup_errors=True)
        command = [sys.executable, "-uP", "-c", START, str(PACKAGE.parent), self._scratch.name]
        self._process = Child(
            "the lesson's Python", lambda: [*command, str(font_file())], ENVIRONMENT
        )
        self._turn = threading.Lock()

    def answers(self, work: Work, program: "Program", tasks: list[Data]) -> list[Data]:
        inputs = json.dumps(["host", program, tasks, repr(work.needs.data)])
        answers: list[Data] = self._results.remembered(
            work, inputs, lambda: self._ask(work, program, tasks)
        )
        return answers

    def cells(self, work: Work, requests: list[CellRequest]) -> CellRuns:
        task = {"cells": requests, "may_connect": self._may_connect}
        (answer,) = self.answers(work, NO_PROGRAM, [task])
        if "causes" in answer:
            return CellRuns([], answer["causes"][0]["message"], broke_off=True)
        return CellRuns(answer["runs"], trace=answer["trace"])

    def interrupt(self) -> None:
        if self._turn.locked():
            self._process.close()

    def close(self) -> None:
        self._process.close()
        self._scratch.cleanup()

    def _ask(self, work: Work, program: "Program", tasks: list[Data]) -> Result:
        """Runs the tasks. Each experiment gets a new process, as it starts afresh in a browser."""
        starts = [n for n, task in enumerate(tasks) if n == 0 or task.get("live")]
        files = {x.path: str(x.file) for x in work.needs.data}
        question = {"program": program, "data": files, "offer": work.loans.offer}
        answers: list[Data] = []
        stamps: dict[str, str] = {}
        with self._turn:
            deadline = time.monotonic() + limits.PYTHON_SECONDS
            try:
                for start, end in pairwise([*starts, len(tasks)]):
                    reply = self._ask_new_process(question | {"tasks": tasks[start:end]}, deadline)
                    answers += reply["answers"]
                    stamps = reply["stamps"] | stamps
            except ChildStoppedError as error:
                cause = cause_of_death(self._scratch.name, program, str(error))
                answers = [{"error": cause}] * len(tasks)
        return Result.of_answers(answers, stamps)

    def _ask_new_process(self, question: Data, deadline: float) -> Data:
        seconds = max(deadline - time.monotonic(), 0.1)
        # The process enforces the time limit itself, so that it can report which line was running.
        reply: Data = self._process.ask(question | {"seconds": seconds}, math.ceil(seconds) + 10)
        if not CAN_FORK:
            self._process.close()
        return reply
