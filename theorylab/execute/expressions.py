"""Evaluates a lesson's expressions in its process: once, or for each seed of a question."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pycore.lab.numbers import display, plain, portable
from pycore.lab.program import Program, Runner
from pycore.lab.results import Data, Readout
from pycore.numerics import compiled
from theorylab.execute.refusals import no_such_function, refusal
from theorylab.model.formats import split_format
from theorylab.model.problems import suggestion


def evaluate(runner: Runner, program: Program, expression: str) -> Data:
    return _value(vars(runner.module(program)), expression)


def draw_variants(
    runner: Runner, program: Program, seeded: str, count: int, expressions: list[str]
) -> Data:
    """The expressions' values for each seed, using the names that the function `seeded` returns.

    If `seeded` is empty, the expressions use only the module's own names.
    """
    names = vars(runner.module(program))
    function: Any = names.get(seeded) if seeded else lambda _: {}
    if not callable(function):
        return no_such_function(program, names, seeded)

    def variant(seed: int) -> Data:
        drawn = function(seed)
        if not isinstance(drawn, Mapping):
            raise TypeError(f"{seeded} must return a dict of names, not {type(drawn).__name__}")
        scope = {**names, **drawn}
        return {"values": [_value(scope, expression) for expression in expressions]}

    variants = []
    for seed in range(count):
        answer = runner.guarded(partial(variant, seed))
        if error := answer.get("error"):
            message = error["message"] + f" (with the seed {seed})" * bool(seeded)
            return {"causes": [error | {"message": message}]}
        variants.append(answer["values"])
    # The grader draws the variants again, so the same seed must give the same values.
    if seeded and any(variant(seed)["values"] != variants[seed] for seed in range(min(count, 5))):
        return refusal(
            f"{seeded} gives other values when it is called again with the same seed; "
            "draw them all from np.random.RandomState(seed)"
        )
    return {"variants": variants}


def _value(names: dict[str, Any], expression: str) -> Data:
    source, spec = split_format(expression)
    try:
        value = eval(compiled(source, "<string>", "eval"), names)
    except SyntaxError as error:
        if source[(error.offset or 0) - 1 :].startswith(":"):
            error.msg = "after a colon, write a format such as .2f, .1%, .2e or ,d"
        raise
    except NameError as error:
        error.args = (f"{error}{suggestion(error.name or '', names)}",)
        raise
    if isinstance(value, Readout) and not spec:
        return dict(value.data)
    try:
        scalar = plain(value.data["value"] if isinstance(value, Readout) else value)
    except TypeError as error:
        raise TypeError(f"{source}: {error}") from None
    return {"value": portable(scalar), "text": display(scalar, spec or None)}
