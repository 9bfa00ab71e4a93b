"""Evaluates a question's expressions for each seed, in the lesson's process."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pycore.lab.program import Program, Runner
from pycore.lab.results import Data
from theorylab.model.problems import suggestion

Evaluate = Callable[[dict[str, Any], str], Data]


def draw_variants(
    evaluate: Evaluate,
    runner: Runner,
    program: Program,
    seeded: str,
    count: int,
    expressions: list[str],
) -> Data:
    """The expressions' values for each seed, using the names that the function `seeded` returns.

    If `seeded` is empty, the expressions use only the module's own names.
    """
    names = vars(runner.module(program))
    function: Any = names.get(seeded) if seeded else lambda _: {}
    if not callable(function):
        known = [name for name, value in names.items() if inspect.isfunction(value)]
        cause = f"{program['entry']} has no function '{seeded}'{suggestion(seeded, known)}"
        return {"causes": [{"message": cause}]}

    def variant(seed: int) -> Data:
        drawn = function(seed)
        if not isinstance(drawn, Mapping):
            raise TypeError(f"{seeded} must return a dict of names, not {type(drawn).__name__}")
        scope = {**names, **drawn}
        return {"values": [evaluate(scope, expression) for expression in expressions]}

    variants = []
    for seed in range(count):
        answer = runner.guarded(partial(variant, seed))
        if error := answer.get("error"):
            message = error["message"] + f" (with the seed {seed})" * bool(seeded)
            return {"causes": [error | {"message": message}]}
        variants.append(answer["values"])
    # The grader draws the variants again, so the same seed must give the same values.
    if seeded and any(variant(seed)["values"] != variants[seed] for seed in range(min(count, 5))):
        cause = (
            f"{seeded} gives other values when it is called again with the same seed; "
            "draw them all from np.random.default_rng(seed)"
        )
        return {"causes": [{"message": cause}]}
    return {"variants": variants}
