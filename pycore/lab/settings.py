"""An experiment's arguments as JSON."""

from binascii import a2b_base64
from collections.abc import Mapping
from typing import Literal, TypedDict

import numpy as np

from pycore.lab.controls import Confirmation, File
from pycore.lab.numbers import Scalar


class Real(TypedDict):
    """A float, wrapped because JSON cannot tell 2 from 2.0."""

    float: float


class PointList(TypedDict):
    points: list[tuple[float, float]]


class Upload(TypedDict):
    file: str
    base64: str


class Ticked(TypedDict):
    stamp: str
    ticked: list[int]


class Omitted(TypedDict):
    """Leaves the parameter at its default, so that the value need not be sent."""

    omitted: Literal[True]


Setting = Scalar | Real | PointList | Upload | Ticked | Omitted


def as_setting(argument: Scalar) -> Setting:
    return Real(float=argument) if isinstance(argument, float) else argument


def as_arguments(settings: Mapping[str, Setting]) -> dict[str, object]:
    return {name: _argument(x) for name, x in settings.items() if x != Omitted(omitted=True)}


def _argument(setting: object) -> object:
    match setting:
        case {"float": number}:
            return float(number)
        case {"points": points}:
            return np.array(points, float).reshape(-1, 2)
        case {"file": name, "base64": content}:
            return File(name, a2b_base64(content))
        case {"stamp": stamp, "ticked": ticked}:
            return Confirmation(stamp, ticked)
    return setting
