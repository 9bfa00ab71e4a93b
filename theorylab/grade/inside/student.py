"""The student's Python. Their code can change anything here, so the judge trusts none of it."""

import builtins
import importlib
import io
import json
import operator
import pickle
from base64 import b64decode
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from pycore.cells import chance
from pycore.cells.outlet import MOST_CHARACTERS
from theorylab.grade.inside import line
from theorylab.grade.inside.values import encoded

# Modules that are always preloaded. scikit-learn imports threadpoolctl, which cannot be loaded once
# the sandbox's guard is active.
ALWAYS = ("numpy.fft", "numpy.linalg._umath_linalg", "numpy.random", "threadpoolctl")

_names: dict[str, Any] = {}
_held: dict[int, object] = {}


@dataclass(frozen=True)
class Callback:
    """A proxy for a function that the checks define, which stays in the judge."""

    number: int

    def __call__(self, *given: object, **named: object) -> Any:
        answer = line.ask({"callback": self.number, "arguments": _sent([given, named])})
        if "raised" in answer:
            raise RuntimeError(answer["raised"])
        return _received(answer["value"])


class Unpickler(pickle.Unpickler):
    def persistent_load(self, pid: Any) -> object:
        kind, number = pid
        return Callback(number) if kind == "callback" else _held[number]


def receive(text: str) -> None:
    match json.loads(text):
        case {"workspace": workspace, "modules": modules, "cells": cells}:
            global _names
            _names = line.enter(workspace)
            # A compiled module cannot be unloaded, so loading one later would force a restart.
            for module in (*modules, *ALWAYS):
                with suppress(Exception):
                    importlib.import_module(module)
            # numpy's global generator is loaded at its first use, which every fresh start makes.
            chance.forget_seeds()
            line.reply([line.run_step({"code": code}) for code in cells])
        case {"code": _} as step:
            line.reply(line.run_step(step))
        case {"names": names}:
            line.reply({name: _sent(_names[name]) for name in names if name in _names})
        case {"operation": operation, "arguments": arguments}:
            line.reply(_perform(operation, *_received(arguments)))


def _perform(operation: str, given: list[Any], named: dict[str, Any]) -> dict[str, object]:
    function = getattr(builtins, operation, None) or getattr(operator, operation)
    arguments = [*given, *named.values()]
    changeable = [i for i, x in enumerate(arguments) if type(x) in (list, dict, set, np.ndarray)]
    before = {i: _sent(arguments[i]) for i in changeable}
    answer: dict[str, object] = {}
    with redirect_stdout(printed := io.StringIO()):
        try:
            value = function(*given, **named)
            same = [i for i in changeable if arguments[i] is value]
            answer["value"] = ["argument", same[0]] if same else _sent(value)
        except BaseException as error:
            answer["raised"] = [[x.__name__ for x in type(error).__mro__], str(error)]
    after = [(i, _sent(arguments[i])) for i in changeable]
    answer["changed"] = [(i, form) for i, form in after if form != before[i]]
    return answer | {"printed": printed.getvalue()[:MOST_CHARACTERS]}


def _sent(value: object) -> object:
    def held(thing: object) -> object:
        if isinstance(thing, Callback):
            return ["callback", thing.number]
        _held[id(thing)] = thing
        return ["held", id(thing)]

    return encoded(value, held)


def _received(text: str) -> Any:
    return Unpickler(io.BytesIO(b64decode(text))).load()
