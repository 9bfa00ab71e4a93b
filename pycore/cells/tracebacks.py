"""Formats an exception for the reader, with only the frames of the lesson's own code."""

import sys
import traceback
from collections.abc import Callable

from pycore.cells.asking import NoInputError
from pycore.cells.messages import Hint, Raised
from pycore.lab.numbers import words

LONGEST = 10_000
NETWORKING = {"urllib", "urllib3", "http", "socket", "ssl", "requests", "ftplib"}
PROCESSES = {"subprocess", "multiprocessing", "_multiprocessing", "threading", "concurrent"}


def described(error: BaseException, cell: str, is_readers: Callable[[str], bool]) -> Raised:
    """The exception as an output. `is_readers` is true of cells and the author's modules."""
    report = traceback.TracebackException.from_exception(error)
    pending = [report]
    for part in pending:
        part.stack[:] = [frame for frame in part.stack if is_readers(frame.filename)]
        pending += filter(None, [part.__cause__, part.__context__, *(part.exceptions or ())])
    for part in pending:
        # Hide an earlier exception that a library raised and caught internally.
        if part.__context__ and not part.__context__.stack:
            part.__suppress_context__ = True
    text = words("".join(report.format())).replace(f"{NoInputError.__module__}.NoInput", "EOF")
    if len(text) > LONGEST:
        text = f"{text[: LONGEST // 2]}\n…\n{text[-LONGEST // 2 :]}"
    lines = [frame.lineno for frame in report.stack if frame.filename == cell]
    if isinstance(error, SyntaxError) and error.filename == cell:
        lines.append(error.lineno)
    raised = Raised(
        output_type="error",
        ename=type(error).__name__,
        evalue=_message(error)[:LONGEST],
        traceback=text.splitlines(),
        line=(lines and lines[-1]) or 1,
    )
    if hint := _hint(error):
        raised["hint"] = hint
    return raised


def _message(error: BaseException) -> str:
    """The exception's message. As in Jupyter, "Did you mean" appears only in the traceback."""
    try:
        return words(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        return "<exception str() failed>"


def _hint(error: BaseException) -> Hint | None:
    if isinstance(error, NoInputError):
        return "input"
    if sys.platform != "emscripten":
        return None
    frames = traceback.walk_tb(error.__traceback__)
    modules = {frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames}
    if isinstance(error, ModuleNotFoundError):
        modules.add((error.name or "").partition(".")[0])
    hints: dict[Hint, object] = {
        "network": modules & NETWORKING,
        "process": modules & PROCESSES,
        "module": isinstance(error, ModuleNotFoundError),
        "memory": isinstance(error, MemoryError) or "array is too big" in str(error.args[:1]),
        "file": isinstance(error, FileNotFoundError),
    }
    return next((hint for hint, applies in hints.items() if applies), None)
