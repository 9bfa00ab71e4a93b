"""Words on a chart."""

from collections.abc import Mapping
from typing import Literal, Unpack, get_args

from pycore.lab.arrays import finite, named
from pycore.lab.axes import Axes, FrameData, PointData
from pycore.lab.charts import Chart
from pycore.plots.checks import pair

Side = Literal["on", "above", "below", "left", "right"]


class LabelsData(FrameData):
    kind: Literal["labels"]
    labels: list[PointData]
    side: Side


class Labels(Chart):
    """Writes each name's label at its position, or to one `side` of it."""

    data: LabelsData

    def __init__(
        self, places: Mapping[str, tuple[float, float]], side: Side = "on", **axes: Unpack[Axes]
    ):
        if side not in get_args(Side):
            raise ValueError(f"side must be one of {get_args(Side)}, got {side!r}")
        triples = [(name, *pair(name, place, "x, y")) for name, place in named(places)]
        self.data = {
            "kind": "labels",
            "labels": [{"name": n, "x": finite(n, x), "y": finite(n, y)} for n, x, y in triples],
            "side": side,
            **self.frame(axes),
        }
