"""Charts of a low and a high value for each x: bands and error bars."""

from collections.abc import Mapping
from typing import Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from pycore.lab import limits
from pycore.lab.arrays import flat, listed, named, pair
from pycore.lab.axes import Axes, FrameData
from pycore.lab.charts import Chart

Intervals = Mapping[str, tuple[ArrayLike, ArrayLike]]


class IntervalData(TypedDict):
    name: str
    low: list[float | None]
    high: list[float | None]


class IntervalChart(Chart):
    def intervals(self, series: Intervals, length: int, limit: limits.Limit) -> list[IntervalData]:
        pairs = named(series)
        self.sizes = limits.added(self.sizes, {limit: length * len(pairs)})
        intervals: list[IntervalData] = []
        for name, ends in pairs:
            low, high = (flat(name, end, length) for end in pair(name, ends, "lows, highs"))
            # Rounding may put the low slightly above the high when the two are equal.
            if (low - high > 1e-9 * abs(high) + 1e-12).any():
                raise ValueError(f"{name!r} has a low above its high; give (lows, highs)")
            intervals.append({"name": name, "low": listed(low), "high": listed(high)})
        return intervals


class BandData(FrameData):
    kind: Literal["band"]
    x: list[float | None]
    series: list[IntervalData]


class Band(IntervalChart):
    """The area between the lows and the highs of each series."""

    data: BandData

    def __init__(self, x: ArrayLike, series: Intervals, **axes: Unpack[Axes]):
        across = flat("x", x)
        intervals = self.intervals(series, len(across), limits.POINTS)
        # The outline would cross itself. But a missing x may part two stretches on purpose.
        steps = np.diff(across) if np.isfinite(across).all() else np.zeros(0)
        if (steps > 0).any() and (steps < 0).any():
            order = np.argsort(across, kind="stable")
            across = across[order]
            for band in intervals:
                for ends in (band["low"], band["high"]):
                    ends[:] = [ends[n] for n in order]
        self.data = {"kind": "band", "x": listed(across), "series": intervals, **self.frame(axes)}


class ErrorBarsData(FrameData):
    kind: Literal["errorBars"]
    x: list[float | None] | list[str]
    series: list[IntervalData]


class ErrorBars(IntervalChart):
    """A line from each low to its high, at numbers or over the categories of `Bars`."""

    data: ErrorBarsData

    def __init__(self, x: ArrayLike, series: Intervals, **axes: Unpack[Axes]):
        across = self.named_categories(x) or listed(flat("x", x))
        intervals = self.intervals(series, len(across), limits.MARKS)
        self.data = {"kind": "errorBars", "x": across, "series": intervals, **self.frame(axes)}
