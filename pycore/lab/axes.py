"""What all charts have: two axes, and the rules and points that are marked on them."""

from collections.abc import Mapping
from typing import Any, TypedDict

from pycore.lab import limits
from pycore.lab.arrays import finite, pair, rising, text


class Axes(TypedDict, total=False):
    """Options that every chart takes. Labels, rules and points are named like series."""

    x_label: str
    y_label: str
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    log_x: bool
    log_y: bool
    equal: bool
    x_rules: Mapping[str, float]
    y_rules: Mapping[str, float]
    points: Mapping[str, tuple[float, float]]


class RuleData(TypedDict):
    name: str
    value: float


class PointData(TypedDict):
    name: str
    x: float
    y: float


class AxisData(TypedDict):
    label: str | None
    range: tuple[float, float] | None
    log: bool
    rules: list[RuleData]


class FrameData(TypedDict):
    xAxis: AxisData
    yAxis: AxisData
    points: list[PointData]
    equal: bool


def frame(axes: Axes) -> FrameData:
    if unknown := axes.keys() - Axes.__annotations__.keys():
        raise TypeError(f"unknown chart option {min(unknown)!r}; use {list(Axes.__annotations__)}")
    marked = [axes.get("x_rules"), axes.get("y_rules"), axes.get("points")]
    limits.SERIES.check(sum(len(marks or ()) for marks in marked))
    return {
        "xAxis": _axis("x", axes),
        "yAxis": _axis("y", axes),
        "points": [point(name, place) for name, place in axes.get("points", {}).items()],
        "equal": bool(axes.get("equal")),
    }


def point(name: str, place: tuple[float, float]) -> PointData:
    x, y = pair(name, place, "x, y")
    return {"name": text(name), "x": finite(name, x), "y": finite(name, y)}


def _axis(axis: str, axes: Mapping[str, Any]) -> AxisData:
    label, ends, rules = (axes.get(f"{axis}_{x}") for x in ("label", "range", "rules"))
    is_log = bool(axes.get(f"log_{axis}"))
    ends = None if ends is None else rising(f"{axis}_range", ends)
    if is_log and ends and ends[0] <= 0:
        raise ValueError(f"{axis}_range must be positive on a log axis, got {ends}")
    return {
        "label": None if label is None else text(label),
        "range": ends,
        "log": is_log,
        "rules": [{"name": text(x), "value": finite(x, at)} for x, at in (rules or {}).items()],
    }
