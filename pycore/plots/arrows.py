"""Vectors: one, or a field of them."""

from collections.abc import Mapping
from typing import Literal, TypedDict, Unpack

from numpy.typing import ArrayLike

from pycore.lab import limits
from pycore.lab.arrays import drawable, listed, named, pair
from pycore.lab.axes import Axes, FrameData
from pycore.lab.charts import Chart


class VectorsData(TypedDict):
    name: str
    dx: list[float | None]
    dy: list[float | None]


class ArrowsData(FrameData):
    kind: Literal["arrows"]
    x: list[float | None]
    y: list[float | None]
    series: list[VectorsData]


class Arrows(Chart):
    """For each series, an arrow from each (x, y) to (x + dx, y + dy). All four have one shape."""

    data: ArrowsData

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        series: Mapping[str, tuple[ArrayLike, ArrayLike]],
        **axes: Unpack[Axes],
    ):
        across, pairs = drawable("x", x), named(series)
        self.sizes = limits.within({limits.MARKS: across.size * len(pairs)})

        def like_x(name: str, values: ArrayLike) -> list[float | None]:
            array = drawable(name, values)
            if array.shape != across.shape:
                raise ValueError(f"{name!r} has the shape {array.shape}, but x has {across.shape}")
            return listed(array)

        steps = [(name, *pair(name, step, "dx, dy")) for name, step in pairs]
        self.data = {
            "kind": "arrows",
            "x": listed(across),
            "y": like_x("y", y),
            "series": [
                {"name": n, "dx": like_x(n, dx), "dy": like_x(n, dy)} for n, dx, dy in steps
            ],
            **self.frame(axes),
        }
