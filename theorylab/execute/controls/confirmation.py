"""The reader's answer to a checklist in the result. Its value is empty until they confirm."""

from typing import Literal

from pycore.lab import controls
from pycore.lab.settings import Omitted, Setting
from theorylab.execute.controls.kind import Common, Kind, Parameter


class ConfirmationControl(Common):
    kind: Literal["confirmation"]
    default: str


class Confirmation(Kind[ConfirmationControl]):
    names = ("confirmation",)

    def takes(self, parameter: Parameter) -> bool:
        return parameter.hint in (controls.Confirmation, controls.Confirmation | None)

    def describe(self, parameter: Parameter, common: Common) -> ConfirmationControl:
        if parameter.default is not None:
            raise ValueError("needs None as its default, since only the reader can confirm")
        return {**common, "kind": "confirmation", "default": ""}

    def parse(self, control: ConfirmationControl, text: str) -> str:
        raise ValueError("cannot be set here, since only the reader can confirm")

    def setting(self, control: ConfirmationControl, value: str) -> Setting:
        return Omitted(omitted=True)
