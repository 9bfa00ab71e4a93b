"""Runs host.py's tasks inside Pyodide, for a lesson that needs further packages."""

import importlib
from collections.abc import Callable

from pycore.lab.results import Data
from theorylab.execute.host import answer_tasks
from theorylab.execute.lending import in_browser


def answer(question: Data, emit: Callable[[object], None]) -> list[Data]:
    runner = importlib.import_module("_theorylab.session").runner
    return answer_tasks(
        runner, in_browser(question["offer"]), question["program"], question["tasks"]
    )
