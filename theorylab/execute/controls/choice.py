"""A choice among a few texts or numbers. Its value is the chosen one, as text."""

import math
from typing import Literal, TypedDict, get_args, get_origin

from pycore.lab.numbers import plain
from pycore.lab.settings import Setting, as_setting
from theorylab.execute.controls.kind import Common, Kind, Parameter


class Alternative(TypedDict):
    text: str
    value: Setting


class ChoiceControl(Common):
    kind: Literal["choice"]
    default: str
    choices: list[Alternative]


class Choice(Kind[ChoiceControl]):
    names = ("choice",)

    def takes(self, parameter: Parameter) -> bool:
        return get_origin(parameter.hint) is Literal

    def describe(self, parameter: Parameter, common: Common) -> ChoiceControl:
        default = plain(parameter.default)
        values = [plain(x) for x in get_args(parameter.hint)]
        if len(set(map(str, values))) < len(values):
            raise ValueError("has two choices that are shown as the same text")
        if any(isinstance(x, float) and not math.isfinite(x) for x in values):
            raise ValueError("has a choice that is not a finite number")
        if default not in values:
            raise ValueError(f"has the default {default!r}, which is not one of its choices")
        return {
            **common,
            "kind": "choice",
            "default": str(values[values.index(default)]),
            "choices": [{"text": str(x), "value": as_setting(x)} for x in values],
        }

    def parse(self, control: ChoiceControl, text: str) -> str:
        texts = [choice["text"] for choice in control["choices"]]
        if text not in texts:
            raise ValueError(f"is not one of {', '.join(texts)}")
        return text

    def setting(self, control: ChoiceControl, value: str) -> Setting:
        return next(x["value"] for x in control["choices"] if x["text"] == value)

    def is_common(self, control: ChoiceControl) -> bool:
        return True
