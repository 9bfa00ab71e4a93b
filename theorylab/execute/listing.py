"""Finds the source of a function or class, for a lesson to show."""

import inspect
import textwrap

from pycore.lab.program import Program, Runner
from pycore.lab.results import Data
from theorylab.execute.refusals import refusal
from theorylab.model.problems import suggestion


def listing(runner: Runner, program: Program, source: str) -> Data:
    """The source of the object named `source`, found by inspection, so it is the code that runs."""
    found: object = runner.module(program)
    owner = program["entry"]
    for name in source.split("."):
        if not hasattr(found, name):
            return refusal(f"{owner} has no '{name}'{suggestion(name, dir(found))}")
        found, owner = getattr(found, name), name
    found = found.fget if isinstance(found, property) else found
    if not callable(found):
        return refusal(f"'{source}' is neither a function nor a class")
    try:
        return {"code": textwrap.dedent(inspect.getsource(found))}
    except (OSError, TypeError):
        return refusal(f"'{source}' has no Python source to show")
