"""Charts, described as data. The page draws them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NotRequired, TypedDict, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike

from pycore._arguments import is_masked
from pycore.lab import limits
from pycore.lab.arrays import characters, flat, floats, listed, named, scalars
from pycore.lab.axes import Axes as Axes
from pycore.lab.axes import FrameData, frame
from pycore.lab.bins import USUAL_BINS, bin_edges, counted
from pycore.lab.numbers import TIMES, Scalar, are_years, display, portable
from pycore.lab.results import Item, KindData

Series = Mapping[str, ArrayLike]


class SeriesData(TypedDict):
    """`dots` marks scattered data in a chart of lines."""

    name: str
    values: list[float | None]
    dots: NotRequired[Literal[True]]


class Chart(Item):
    """An item that is drawn on two axes."""

    axes: Axes
    names: tuple[str, ...] = ()
    """The chart's categories, which must be the same for all charts on the same axes."""

    def layers(self) -> list[KindData]:
        return [cast(KindData, self.data)]

    def frame(self, axes: Axes) -> FrameData:
        """Checks the axis options, and returns the part of `data` that all charts have."""
        data, self.axes = frame(axes), axes
        self.check_axes(axes)
        return data

    def check_axes(self, axes: Axes) -> None:
        """Raises if the chart cannot be drawn with these options, which may be another layer's."""

    def columns(self, series: Series, length: int, limit: limits.Limit) -> list[SeriesData]:
        """Each series, checked to have `length` values, all of which count towards `limit`."""
        pairs = named(series)
        self.sizes = limits.added(self.sizes, {limit: length * len(pairs)})
        return [{"name": name, "values": listed(flat(name, x, length))} for name, x in pairs]

    def categories(self, x: Iterable[object]) -> list[str]:
        values = scalars(x, limits.BARS)
        self.sizes = limits.added(self.sizes, {limits.CHARACTERS: characters(values)})
        names = (
            [display(x, "d") for x in values] if are_years(values) else [*map(_category, values)]
        )
        self.names += tuple(names)
        return names

    def named_categories(self, x: object) -> list[str] | None:
        """The categories if `x` holds texts or dates, or None if it holds numbers."""
        if isinstance(x, Collection) and isinstance(next(iter(x), None), (str, *TIMES)):
            return self.categories(x)
        return None


def _category(value: Scalar) -> str:
    if isinstance(value, float):
        return display(value, ".14g" if value.is_integer() else ".6g")
    return display(value)


class HeightsData(TypedDict):
    """An infinite value is given by its name, since a missing bar would look like zero."""

    name: str
    values: list[Scalar]


class BarChart(Chart):
    def check_axes(self, axes: Axes) -> None:
        marks = [
            *(axes.get("x_rules") or {}).values(),
            *(x[0] for x in axes.get("points", {}).values()),
        ]
        if not marks:
            return
        try:
            numbers = [float(x.replace(",", "").replace("−", "-")) for x in self.names]
        except ValueError:
            return
        if sorted(numbers) not in (numbers, numbers[::-1]) and any(x not in numbers for x in marks):
            raise ValueError("a rule or a point has no place between unsorted numbers; sort x")

    def heights(self, series: Series, length: int) -> list[HeightsData]:
        pairs = named(series)
        self.sizes = limits.added(self.sizes, {limits.BARS: length * len(pairs)})
        columns = [(name, flat(name, values, length).tolist()) for name, values in pairs]
        return [
            {"name": name, "values": [portable(x) if x == x else None for x in values]}
            for name, values in columns
        ]


class BarsData(FrameData):
    kind: Literal["bars"]
    x: list[str]
    series: list[HeightsData]


class Bars(BarChart):
    """One group of bars for each category in `x`."""

    data: BarsData

    def __init__(self, x: Iterable[object], series: Series, **axes: Unpack[Axes]):
        names = self.categories(x)
        columns = self.heights(series, len(names))
        self.data = {"kind": "bars", "x": names, "series": columns, **self.frame(axes)}


class StackedData(FrameData):
    kind: Literal["stacked"]
    x: list[str]
    series: list[HeightsData]


class Stacked(BarChart):
    """One stack for each category in `x`, with the first series at the bottom."""

    data: StackedData

    def __init__(self, x: Iterable[object], series: Series, **axes: Unpack[Axes]):
        names = self.categories(x)
        columns = self.heights(series, len(names))
        self.data = {"kind": "stacked", "x": names, "series": columns, **self.frame(axes)}


class LinesData(FrameData):
    kind: Literal["lines"]
    x: list[float | None]
    series: list[SeriesData]


class Lines(Chart):
    """One line for each series. A value that is not finite leaves a gap.

    `dots` adds scattered data, each set with x and y values of its own.
    """

    data: LinesData

    def __init__(
        self,
        x: ArrayLike,
        series: Series,
        *,
        dots: Mapping[str, tuple[ArrayLike, ArrayLike]] | None = None,
        **axes: Unpack[Axes],
    ):
        across = flat("x", x)
        columns = self.columns(series, len(across), limits.POINTS)
        for name, (more, up) in named(dots) if dots else ():
            # The new rows follow the old ones, and each series is empty in the others' rows.
            before, across = len(across), np.concatenate([across, flat(name, more)])
            self.sizes = limits.within({limits.POINTS: len(across) * (len(columns) + 1)})
            for other in columns:
                other["values"] += [None] * (len(across) - before)
            values = [None] * before + listed(flat(name, up, len(across) - before))
            columns.append({"name": name, "values": values, "dots": True})
        self.data = {"kind": "lines", "x": listed(across), "series": columns, **self.frame(axes)}


class ScatterData(FrameData):
    kind: Literal["scatter"]
    x: list[float | None]
    series: list[SeriesData]


class Scatter(Chart):
    """One dot for each value. A value that is not finite has none."""

    data: ScatterData

    def __init__(self, x: ArrayLike, series: Series, **axes: Unpack[Axes]):
        across = flat("x", x)
        columns = self.columns(series, len(across), limits.POINTS)
        self.data = {"kind": "scatter", "x": listed(across), "series": columns, **self.frame(axes)}


class HistogramData(FrameData):
    """`x` holds the edges of the bins, and each series their counts."""

    kind: Literal["histogram"]
    x: list[float]
    series: list[SeriesData]


class Histogram(Chart):
    """Counts of raw values in shared bins: a number of bins, or their edges."""

    data: HistogramData

    def __init__(self, series: Series, bins: int | ArrayLike | None = None, **axes: Unpack[Axes]):
        samples = {
            # A masked array's missing values are not counted.
            name: floats(name, np.ma.compressed(x) if is_masked(x) else x).ravel()
            for name, x in named(series)
        }
        limits.BARS.check(int(bins) if isinstance(bins, int | np.integer) else 0)
        pooled = np.concatenate(list(samples.values()))
        if not np.isfinite(pooled).all():
            raise ValueError("series must hold finite values to be counted in bins")
        if bins is None and axes.get("log_x"):
            bins = USUAL_BINS  # The first bin of a grid may start below zero.
        edges = bin_edges(pooled, bins, axes.get("x_range"))
        limits.BARS.check((len(edges) - 1) * len(samples))
        is_coarse = any(getattr(x, "dtype", None) == np.float32 for x in series.values())
        counts = {name: counted(x, edges, is_coarse=is_coarse) for name, x in samples.items()}
        columns = self.columns(counts, len(edges) - 1, limits.BARS)
        self.data = {
            "kind": "histogram",
            "x": edges.tolist(),
            "series": columns,
            **self.frame(axes),
        }
