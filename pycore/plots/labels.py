"""Words on a chart."""

from collections.abc import Mapping
from typing import Literal, Unpack, get_args

from pycore.lab.arrays import named
from pycore.lab.axes import Axes, FrameData, PointData, point
from pycore.lab.charts import Chart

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
        labels = [point(name, place) for name, place in named(places)]
        self.data = {"kind": "labels", "labels": labels, "side": side, **self.frame(axes)}
