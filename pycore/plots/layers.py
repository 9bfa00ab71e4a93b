"""The two ways to combine charts: over each other, and side by side."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack, cast

from pycore.lab import limits
from pycore.lab.arrays import text
from pycore.lab.axes import Axes, FrameData, frame
from pycore.lab.charts import Chart
from pycore.lab.results import Item, KindData

MARKED = ("x_rules", "y_rules", "points")
NUMERAL = re.compile(r"[-−]?[\d.,]+(e[-−+]?\d+)?")


class LayersData(FrameData):
    kind: Literal["layers"]
    layers: list[KindData]


class Layers(Chart):
    """Charts on one pair of axes, the first at the back. One name has one colour in all of them.

    The charts' options are merged. A later chart's override an earlier one's, and those given here
    override all.
    """

    data: LayersData

    def __init__(self, *charts: Chart, **axes: Unpack[Axes]):
        _check_together(charts, "layer")
        layers = [layer for chart in charts for layer in chart.layers()]
        self.sizes = limits.added(*(chart.sizes for chart in charts))
        limits.LAYERS.check(len(layers))
        self._charts = charts
        self.names = next((chart.names for chart in charts if chart.names), ())
        options = _merged([*(chart.axes for chart in charts), axes])
        self.data = {"kind": "layers", "layers": layers, **self.frame(options)}

    def check_axes(self, axes: Axes) -> None:
        for chart in self._charts:
            chart.check_axes(axes)

    def layers(self) -> list[KindData]:
        return self.data["layers"]


class PanelData(LayersData):
    name: str


class PanelsData(FrameData):
    kind: Literal["panels"]
    panels: list[PanelData]


class Panels(Item):
    """Named charts side by side, with the same axes, colours, colour scales and legend.

    A chart's rules and points stay in its panel. Those given here are in every panel.
    """

    data: PanelsData

    def __init__(self, charts: Mapping[str, Chart], **axes: Unpack[Axes]):
        if not isinstance(charts, Mapping):
            raise TypeError("panels must be a dict of names and charts, such as {'small': chart}")
        limits.PANELS.check(len(charts))
        _check_together(charts.values(), "panel")
        names = [chart.names for chart in charts.values()]
        if not all(names) and not all(map(NUMERAL.fullmatch, max(names))):
            raise ValueError(
                "panels share their axes, so they cannot mix named categories with numbers; "
                "return the charts as separate items"
            )
        self.sizes = limits.added(*(chart.sizes for chart in charts.values()))
        shared = _merged([_agreed([chart.axes for chart in charts.values()], axes), axes])
        panels: list[PanelData] = [
            {"name": text(name), **Layers(chart, **shared).data} for name, chart in charts.items()
        ]
        self.data = {"kind": "panels", "panels": panels, **frame(shared)}


def _check_together(charts: Iterable[Chart], role: str) -> None:
    charts = list(charts)
    if not charts:
        raise ValueError(f"give at least one {role}")
    for chart in charts:
        if not isinstance(chart, Chart):
            raise TypeError(f"a {role} must be a chart with axes, not {type(chart).__name__}")
    if len(different := {chart.names for chart in charts if chart.names}) > 1:
        first, second, *_ = sorted(different)
        raise ValueError(f"{role}s must have the same categories: {first!r:.60} and {second!r:.60}")
    scales: dict[str, object] = {}
    for layer in (cast(Any, x) for chart in charts for x in chart.layers()):
        if layer["kind"] == "heatmap":
            name, scale = layer["grid"]["name"], (layer["center"], layer["sides"])
            if scales.setdefault(name, scale) != scale:
                raise ValueError(
                    f"the heatmaps of {name!r} share one colour scale; give them the same center "
                    "and sides, or give their values different names"
                )


def _agreed(panels: list[Axes], overriding: Axes) -> dict[str, Any]:
    """The options that panels give their common axes. A range covers all that they ask for."""
    found: dict[str, Any] = {}
    for option, value in (pair for axes in panels for pair in cast(Any, axes).items()):
        if option in MARKED or option in overriding or value is None:
            continue
        before = found.setdefault(option, value)
        if option.endswith("_range"):
            found[option] = min(before[0], value[0]), max(before[1], value[1])
        elif value != before:
            raise ValueError(
                f"panels share their axes, but have the {option} {before!r} and {value!r}; "
                "give Panels one for all, or return the charts as separate items"
            )
    return found


def _merged(options: Iterable[Mapping[str, Any]]) -> Axes:
    merged: dict[str, Any] = {}
    for axes in options:
        for option, value in axes.items():
            merged[option] = {**merged.get(option, {}), **value} if option in MARKED else value
    return cast(Axes, merged)
