"""A checkbox."""

from typing import Literal

from pycore.lab.numbers import plain
from theorylab.execute.controls.kind import Common, Kind, Parameter

SWITCH = {"": True, "true": True, "on": True, "false": False, "off": False}


class ToggleControl(Common):
    kind: Literal["toggle"]
    default: bool


class Toggle(Kind[ToggleControl]):
    names = ("toggle",)

    def takes(self, parameter: Parameter) -> bool:
        return parameter.hint is bool

    def describe(self, parameter: Parameter, common: Common) -> ToggleControl:
        default = plain(parameter.default)
        if not isinstance(default, bool):
            raise ValueError(f"has the default {default!r}, which is neither True nor False")
        return {**common, "kind": "toggle", "default": default}

    def parse(self, control: ToggleControl, text: str) -> bool:
        if text.lower() not in SWITCH:
            raise ValueError("must be true or false")
        return SWITCH[text.lower()]

    def is_common(self, control: ToggleControl) -> bool:
        return True
