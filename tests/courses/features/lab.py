from fractions import Fraction
from typing import Annotated, Literal

from tools.sums import total

from pycore.lab import Bars, Fixed, Histogram, Lines, Range, Scatter, Seed, Stacked, Table


def controls(
    n: Annotated[int, Range(1, 9), Fixed] = 3,
    rate: Annotated[float, Range(0, 10, log=True)] = 0.5,
    kind: Literal["mean", "median"] = "mean",
    twice: bool = True,
    seed: Seed = 0,
):
    product = n * rate * (1 + twice)
    return {"product": product, "total": total(), "third": Fraction(1, 3), "odd": "a\0\ud800b"}


def charts():
    series = {"a": [1, 2], "b": [3, 4]}
    return {
        "bars": Bars(["x", "y"], series),
        "stacked": Stacked(["x", "y"], series),
        "lines": Lines([1, 2], series, x_label=1, y_rules={0.5: 0.5}),
        "scatter": Scatter([1, 2], series),
        "histogram": Histogram(series, bins=2),
        "table": Table({"share": [0.125]}, ".2f"),
    }


def square(side=2):
    return {"square": side**2}
