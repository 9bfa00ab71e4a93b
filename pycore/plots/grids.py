"""Charts of a value at each point of a grid: heatmaps and contours."""

from typing import Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from pycore.lab import limits
from pycore.lab.arrays import drawable, finite, flat, listed, named, pair, rising, text
from pycore.lab.axes import Axes, FrameData
from pycore.lab.charts import Chart, Series


class GridData(TypedDict):
    """A grid of values. `values` is flat, and holds one row for each y."""

    name: str
    x: list[float] | list[str]
    y: list[float] | list[str]
    values: list[float | None]


class GridChart(Chart):
    _sides: dict[str, list[float] | list[str]]

    def check_axes(self, axes: Axes) -> None:
        for name, side in self._sides.items():
            if axes.get(f"log_{name}") and not all(isinstance(at, str) or at > 0 for at in side):
                raise ValueError(f"{name!r} must be positive on a log axis")

    def grid(self, x: ArrayLike, y: ArrayLike, series: Series) -> GridData:
        (name, given), *others = named(series)
        if others:
            raise ValueError(f"give one named grid, not {len(series)}; use Panels for several")
        values = drawable(name, given)
        self.sizes = limits.within({limits.POINTS: values.size})
        across, up = self._side("x", x), self._side("y", y)
        self._sides = {"x": across, "y": up}
        if values.shape != (len(up), len(across)):
            raise ValueError(
                f"{name!r} must have a row for each y and a column for each x, so the shape "
                f"{(len(up), len(across))}, but has {values.shape}"
            )
        return {"name": name, "x": across, "y": up, "values": listed(values)}

    def _side(self, name: str, given: ArrayLike) -> list[float] | list[str]:
        if (categories := self.named_categories(given)) is not None:
            return categories
        side = drawable(name, given)
        if side.ndim == 2 and side.size:
            # The arrays of np.meshgrid repeat one row or one column.
            rows = side if name == "x" else side.T
            side = rows[0] if (rows == rows[0]).all() else side
        steps = np.diff(flat(name, side))
        if not (side.size and np.isfinite(side).all() and ((steps > 0).all() or (steps < 0).all())):
            raise ValueError(f"{name!r} must hold finite values that only rise or only fall")
        numbers: list[float] = side.tolist()
        return numbers


class SideData(TypedDict):
    name: str


class HeatmapData(FrameData):
    kind: Literal["heatmap"]
    grid: GridData
    range: tuple[float, float] | None
    center: float | None
    sides: list[SideData]


class Heatmap(GridChart):
    """Values as shades. `x` and `y` are the centres of the cells, or texts that name them.

    With `center`, the values below it and those above it have a colour each: blue and orange, or
    the colours of the two names in `sides`. `range` fixes the ends of the scale.
    """

    data: HeatmapData

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        series: Series,
        *,
        range: tuple[float, float] | None = None,
        center: float | None = None,
        sides: tuple[str, str] | None = None,
        **axes: Unpack[Axes],
    ):
        if sides and center is None:
            raise ValueError("sides names the values below and above center, so give center too")
        self.data = {
            "kind": "heatmap",
            "grid": self.grid(x, y, series),
            "range": None if range is None else rising("range", range),
            "center": None if center is None else finite("center", center),
            "sides": [{"name": text(x)} for x in pair("sides", sides, "low, high")]
            if sides
            else [],
            **self.frame(axes),
        }


class ContoursData(FrameData):
    kind: Literal["contours"]
    grid: GridData
    levels: int | list[float]


class Contours(GridChart):
    """Lines of equal value. `levels` is their approximate number, or a list of their values."""

    data: ContoursData

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        series: Series,
        levels: int | ArrayLike = 10,
        **axes: Unpack[Axes],
    ):
        grid = self.grid(x, y, series)
        if any(len(side) < 2 or isinstance(side[0], str) for side in (grid["x"], grid["y"])):
            raise ValueError("contours need two or more numbers in both x and y")
        self.data = {
            "kind": "contours",
            "grid": grid,
            "levels": _levels(levels),
            **self.frame(axes),
        }


def _levels(levels: int | ArrayLike) -> int | list[float]:
    if isinstance(levels, int | np.integer):
        if levels < 1:
            raise ValueError(f"levels must be 1 or more, or a list of values such as [{levels}]")
        limits.LEVELS.check(int(levels))
        return int(levels)
    values = flat("levels", levels)
    limits.LEVELS.check(len(values))
    return sorted(finite("levels", value) for value in values)
