"""A text that the reader types."""

from typing import Literal

from pycore.lab import controls
from theorylab import limits
from theorylab.execute.controls.kind import Common, Kind, Parameter


class TextControl(Common):
    kind: Literal["text"]
    default: str
    lines: int
    most: int


class Text(Kind[TextControl]):
    names = ("text",)

    def takes(self, parameter: Parameter) -> bool:
        return parameter.hint is str

    def describe(self, parameter: Parameter, common: Common) -> TextControl:
        shape, default = parameter.mark(controls.Text) or controls.Text(), parameter.default
        if not isinstance(default, str):
            raise ValueError("needs a string as its default")
        if not 1 <= shape.most <= limits.TYPED_CHARACTERS:
            raise ValueError(f"needs Text(most=...) to be from 1 to {limits.TYPED_CHARACTERS:,}")
        if len(default) > shape.most:
            raise ValueError(f"has a default of over {shape.most:,} characters; use Text(most=...)")
        lines = max(int(shape.lines), 3 if "\n" in default else 1)
        return {**common, "kind": "text", "default": default, "lines": lines, "most": shape.most}

    def parse(self, control: TextControl, text: str) -> str:
        if len(text) > control["most"]:
            raise ValueError(f"has more than {control['most']:,} characters")
        return text
