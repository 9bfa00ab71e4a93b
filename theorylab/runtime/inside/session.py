"""Answers the calls of interpreter.ts, with which it shares three files."""

import importlib
import json
import os
from collections.abc import Callable

from pycore.lab.program import Runner

from .extras import held_back

runner = Runner("/lesson")
events = os.open("/dev/events", os.O_WRONLY)


def answer(entry: str | None) -> None:
    """An empty reply asks for the extras, also when the author's code swallowed the Miss."""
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


def _emit(event: object) -> None:
    os.write(events, json.dumps(event, allow_nan=False).encode())
