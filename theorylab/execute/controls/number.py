"""A number in a range: a field with a slider, or a seed with its "new sample" button."""

import math
from typing import Literal, NotRequired, TypedDict

from pycore.lab.controls import NewSample, Play, Range
from pycore.lab.numbers import plain
from pycore.lab.settings import Setting, as_setting
from theorylab.execute.controls.kind import Common, Kind, Parameter

LARGEST_EXACT = 2**53


class Playing(TypedDict):
    seconds: float
    loop: bool


class NumberControl(Common):
    kind: Literal["integer", "real", "seed"]
    default: float
    low: float
    high: float
    step: float | None
    log: bool
    play: NotRequired[Playing]


class Number(Kind[NumberControl]):
    names = ("integer", "real", "seed")

    def takes(self, parameter: Parameter) -> bool:
        return parameter.hint in (int, float) and parameter.mark(Range) is not None

    def describe(self, parameter: Parameter, common: Common) -> NumberControl:
        span, default = parameter.mark(Range), plain(parameter.default)
        assert span
        whole = parameter.hint is int
        low, high = _ends(span, whole=whole)
        if not isinstance(default, int | float) or type(default) not in (int, parameter.hint):
            raise ValueError(f"needs {'an integer' if whole else 'a number'} as its default")
        if not low <= default <= high:
            ends = f"{span.low} to {span.high}"
            raise ValueError(f"has the default {default}, outside its range {ends}")
        control: NumberControl = {
            "name": common["name"],
            "fixed": common["fixed"],
            "kind": "seed" if parameter.has(NewSample) else "integer" if whole else "real",
            "default": default,
            "low": low,
            "high": high,
            "step": None if span.step is None else float(span.step),
            "log": bool(span.log),
        }
        if parameter.has(Play):
            play = parameter.mark(Play) or Play()
            if control["kind"] == "seed" or not 0 < play.seconds < math.inf:
                raise ValueError("can have Play only if it is a slider and seconds is above zero")
            control["play"] = {"seconds": float(play.seconds), "loop": bool(play.loop)}
        return control

    def parse(self, control: NumberControl, text: str) -> float:
        is_real = control["kind"] == "real"
        try:
            number = float(text) if is_real else int(text)
        except ValueError:
            raise ValueError(f"must be {'a number' if is_real else 'an integer'}") from None
        if not control["low"] <= number <= control["high"]:
            raise ValueError(f"is outside its range, {control['low']} to {control['high']}")
        return number

    def setting(self, control: NumberControl, value: float) -> Setting:
        return as_setting(float(value) if control["kind"] == "real" else value)

    def shown(self, control: NumberControl) -> str:
        return super().shown(control).removesuffix(".0")

    def is_common(self, control: NumberControl) -> bool:
        return "play" not in control


def _ends(span: Range, *, whole: bool) -> tuple[float, float]:
    try:
        low, high = float(span.low), float(span.high)
    except (TypeError, ValueError):
        raise ValueError("needs a number at each end of its range, as in Range(1, 100)") from None
    if not -math.inf < low < high < math.inf:
        raise ValueError(f"needs a finite range from low to high, not {span.low} to {span.high}")
    if whole and not (low.is_integer() and high.is_integer() and max(-low, high) <= LARGEST_EXACT):
        raise ValueError("is an integer, so its range needs whole ends no larger than 2**53")
    if span.log and low < 0:
        raise ValueError("is on a log scale, so its range cannot go below zero")
    if span.step is not None and not 0 < span.step <= high - low:
        raise ValueError(f"has the step {span.step}, which must be above zero and fit in its range")
    if whole and not float(span.step or 1).is_integer():
        raise ValueError(f"is an integer, so its step cannot be {span.step}")
    return (int(low), int(high)) if whole else (low, high)
