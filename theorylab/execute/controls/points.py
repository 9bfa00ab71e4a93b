"""Points that the reader drags, adds and removes on a chart."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np

from pycore.lab import controls
from pycore.lab.results import ItemData
from pycore.lab.settings import PointList, Setting
from theorylab import limits
from theorylab.execute.controls.kind import Common, Kind, Parameter
from theorylab.model.problems import suggestion

Point = tuple[float, float]


class PointsControl(Common):
    kind: Literal["points"]
    default: list[tuple[float, float]]
    x: tuple[float, float]
    y: tuple[float, float]
    chart: str | None
    least: int
    most: int


class Points(Kind[PointsControl]):
    names = ("points",)

    def takes(self, parameter: Parameter) -> bool:
        return parameter.has(controls.Drag) or parameter.hint in (controls.Points, np.ndarray)

    def describe(self, parameter: Parameter, common: Common) -> PointsControl:
        drag = parameter.mark(controls.Drag)
        if drag is None:
            raise ValueError("needs bounds, as in Annotated[Points, Drag(x=(0, 1), y=(0, 1))]")
        if not 0 <= drag.least <= drag.most <= limits.DRAGGED_POINTS:
            raise ValueError(f"needs 0 <= least <= most <= {limits.DRAGGED_POINTS:,} in its Drag")
        control: PointsControl = {
            **common,
            "kind": "points",
            "default": _pairs(parameter.default),
            "x": _bounds("x", drag.x),
            "y": _bounds("y", drag.y),
            "chart": drag.on,
            "least": int(drag.least),
            "most": int(drag.most),
        }
        _check(control, control["default"])
        return control

    def parse(self, control: PointsControl, text: str) -> list[Point]:
        try:
            numbers = [float(x) for x in re.findall(r"[^\s,;()\[\]]+", text)]
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
        except ValueError:
            raise ValueError('must be pairs of numbers, as in "0, 1; 0.5, 2"') from None
        _check(control, points)
        return points

    def setting(self, control: PointsControl, value: list[Point]) -> Setting:
        return PointList(points=value)

    def shown(self, control: PointsControl) -> str:
        return "; ".join(f"{x:g}, {y:g}" for x, y in control["default"])

    def check_result(self, control: PointsControl, items: Sequence[ItemData]) -> None:
        planes = [item["name"] for item in items if _has_plane(item)]
        name = control["chart"]
        if not planes or (name is not None and name not in planes):
            which = "a chart" if name is None else f"a chart '{name}'"
            hint = suggestion(name or "", planes)
            raise ValueError(f"needs {which} in the result, with numbers on both axes{hint}")


def _has_plane(item: Mapping[str, Any]) -> bool:
    if "xAxis" not in item or item["kind"] in ("bars", "stacked"):
        return False
    sides = (item.get("grid", item).get(axis) for axis in "xy")
    is_named = any(isinstance(x, list) and x and isinstance(x[0], str) for x in sides)
    return not is_named and all(map(_has_plane, item.get("panels") or item.get("layers", ())))


def _pairs(default: object) -> list[Point]:
    try:
        array = np.asarray(default, float)
    except (TypeError, ValueError):
        array = np.empty(1)
    if array.size and (array.ndim != 2 or array.shape[1] != 2):
        raise ValueError("needs pairs of numbers as its default, such as [(0, 1), (0.5, 2)]")
    return [(x, y) for x, y in array.reshape(-1, 2).tolist()]


def _bounds(axis: str, ends: Sequence[float]) -> Point:
    if np.shape(ends) != (2,) or not -math.inf < ends[0] < ends[1] < math.inf:
        raise ValueError(f"needs Drag's {axis} to be two finite numbers, (low, high), not {ends}")
    return float(ends[0]), float(ends[1])


def _check(control: PointsControl, points: list[Point]) -> None:
    if not control["least"] <= len(points) <= control["most"]:
        counts = f"{control['least']} to {control['most']}"
        raise ValueError(f"needs from {counts} points, not {len(points)}")
    (left, right), (bottom, top) = control["x"], control["y"]
    for x, y in points:
        if not (left <= x <= right and bottom <= y <= top):
            raise ValueError(f"has the point ({x:g}, {y:g}), outside its bounds")
