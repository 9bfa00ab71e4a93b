"""Every kind of control and result, with arithmetic simple enough to check by eye."""

import time
from typing import Annotated, Literal

import numpy as np

from pycore.lab import Bars, Fixed, Histogram, Lines, Range, Scatter, Seed, Stacked, Table


def everything(
    count: Annotated[int, Range(1, 20)] = 3,
    height: Annotated[float, Range(-1, 1, step=0.25)] = 0.5,
    scale: Annotated[float, Range(0.001, 1000, log=True)] = 1.0,
    power: Literal[1, 2, 0.5] = 1,
    word: Literal["plain", "=1+1", '</script><b id="injected">'] = "plain",
    negate: bool = False,
    guess: Annotated[float, Range(0, 1), Fixed] = 0.5,
    seed: Seed = 0,
):
    xs = np.arange(1, count + 1)
    ys = (-1 if negate else 1) * height * scale * xs**power
    draws = np.random.default_rng(seed).random(50)
    return {
        "bars": Bars(xs, {"y": ys}, x_label="x"),
        "total": ys.sum(),
        "echo": word,
        "lucky": draws[0] < guess,
        "draw": draws[0],
        "stacked": Stacked(xs, {"y": ys, "twice": 2 * ys}),
        "lines": Lines(xs, {"y": ys}, y_rules={"zero": 0}, points={"first": (1, ys[0])}),
        "scatter": Scatter(xs, {"square": xs**2}, log_y=True),
        "histogram": Histogram({"draws": draws}, bins=5),
        "table": Table({"x": xs, "y": ys}),
    }


# A form's own properties are hidden by controls of the same name.
def moody(
    action: Literal["answer", "dawdle", "loop", "raise", "import"] = "answer",
    dataset: Annotated[int, Range(0, 100)] = 1,
):
    end = time.monotonic() + 0.3
    while action == "loop" or (action == "dawdle" and time.monotonic() < end):
        pass
    if action == "raise":
        raise ValueError("<b>no</b>")
    if action == "import":
        import statistics

        return {"double": statistics.mean([dataset, 3 * dataset])}
    return {"double": 2 * dataset}
