"""Answers interpreter.ts's calls. Requests and replies pass through files."""

import importlib
import json
import os
import sys
import time
from collections.abc import Callable

from pycore.lab.program import Runner

from .extras import held_back

runner = Runner("/lesson")
events = os.open("/dev/events", os.O_WRONLY)
pyodides_loop = sys.modules["asyncio"].get_event_loop() if "pyodide" in sys.modules else None
# Pyodide's own sleep would wait on the loop that is running, which in a cell is not Pyodide's.
time.sleep = getattr(time.sleep, "__wrapped__", time.sleep)


def answer(entry: str | None) -> None:
    """Answers one request. An empty reply asks for the extras, even if the Miss was caught."""
    with open("/tmp/request", "rb") as request:
        argument = request.read().decode()
    try:
        reply = _call(entry, argument) if entry else runner.answer(argument)
    except BaseException:
        if not held_back.missed:
            raise
    with open("/tmp/reply", "wb") as file:
        file.write(b"" if held_back.missed else reply.encode())


def _call(entry: str, argument: str) -> str:
    module, _, name = entry.partition(":")
    function: Callable[..., object] = getattr(importlib.import_module(module), name)
    return json.dumps(function(json.loads(argument), _emit), allow_nan=False)


def _emit(event: object) -> str | None:
    """Sends an event to the page. If it is a question, waits and returns the answer."""
    os.write(events, json.dumps(event, allow_nan=False).encode())
    if not (isinstance(event, dict) and "awaits_answer" in event):
        return None
    if pyodides_loop:
        _wait_through_pyodide()
    else:
        # emscripten.ts replaces this system call with one that waits for the answer.
        os.posix_fadvise(events, 0, 0, 0)
    with open("/tmp/answer", "rb") as file:
        return file.read().decode()


def _wait_through_pyodide() -> None:
    """Waits for the answer on Pyodide's event loop, setting the cell's own loop aside."""
    asyncio = importlib.import_module("asyncio")
    cells_loop = asyncio._get_running_loop()
    asyncio._set_running_loop(pyodides_loop)
    try:
        answered = importlib.import_module("_theorylab_page").answered()
        importlib.import_module("pyodide.ffi").run_sync(answered)
    finally:
        asyncio._set_running_loop(cells_loop)
