"""Finds how far a lesson's process got before it crashed or ran out of time."""

import faulthandler
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from theorylab import limits

if TYPE_CHECKING:
    from pycore.lab.program import Program

LESSON_FOLDER = "theorylab-lesson"
STACK_FILE = "stack.txt"
RUNS_FILE = "runs.jsonl"
FRAME = re.compile(rf'File ".*?/{LESSON_FOLDER}/(.*)", line (\d+)')


def record_last_stack(scratch: str, seconds: float) -> None:
    """Makes this process write its stack to a file if it crashes or outlasts `seconds`.

    At the time limit the process exits, even from a loop that Python cannot interrupt.
    """
    file = os.open(Path(scratch, STACK_FILE), os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    faulthandler.enable(file)
    faulthandler.dump_traceback_later(seconds, exit=True, file=file)


def cause_of_death(scratch: str, program: "Program", known: str) -> dict[str, Any]:
    """An error at the author's line in the recorded stack. `known` is the default message."""
    stack = ""
    with suppress(OSError):
        stack = Path(scratch, STACK_FILE).read_text("ascii")
    if stack.startswith("Timeout"):
        known = f"the lesson's Python did not finish in {limits.PYTHON_SECONDS:g} seconds"
    # faulthandler escapes all but ASCII, and lists the innermost frame first.
    paths = {_comparable(path): path for path in program["files"]}
    frames = FRAME.findall(_comparable(stack))
    places = ((paths[path], int(line)) for path, line in frames if path in paths)
    file, line = next(places, (program["entry"], 1))
    return {"file": file, "line": line, "message": known}


def finished_runs(scratch: str) -> list[Any]:
    """The runs of the cells that ended before the process did. The last line may be cut short."""
    with suppress(OSError):
        lines = Path(scratch, "run", RUNS_FILE).read_text("ascii").split("\n")
        return [json.loads(x) for x in lines[:-1]]
    return []


def _comparable(text: str) -> str:
    return text.encode("ascii", "backslashreplace").decode().replace("\\", "/")
