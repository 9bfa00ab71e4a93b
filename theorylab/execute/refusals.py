"""The answers to tasks that a lesson's Python cannot carry out."""

import inspect

from pycore.lab.program import Program
from pycore.lab.results import Data
from theorylab.model.problems import suggestion


def refusal(cause: str) -> Data:
    return {"causes": [{"message": cause}]}


def no_such_function(program: Program, names: Data, wanted: str) -> Data:
    known = [name for name, value in names.items() if inspect.isfunction(value)]
    return refusal(f"{program['entry']} has no function '{wanted}'{suggestion(wanted, known)}")
