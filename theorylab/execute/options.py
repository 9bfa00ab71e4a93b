"""Turns the options of a block, such as `{n=100}`, into values of controls."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

from pycore.lab.settings import Setting
from theorylab.execute.controls import KIND_NAMED
from theorylab.execute.controls.toggle import SWITCH
from theorylab.model.problems import suggestion

Controls = Sequence[Mapping[str, Any]]


def control_values(controls: Controls, options: Mapping[str, str]) -> dict[str, Any]:
    """The value of every control: the option that names it, or else its default."""
    by_name = {control["name"]: control for control in controls}
    values = {name: control["default"] for name, control in by_name.items()}
    for name, text in options.items():
        if name not in by_name:
            raise ValueError(f"the function has no parameter '{name}'{suggestion(name, by_name)}")
        if "about" in by_name[name]:
            raise ValueError(f"{name} cannot be set here, since it is about the reader's file")
        try:
            values[name] = KIND_NAMED[by_name[name]["kind"]].parse(by_name[name], text)
        except ValueError as error:
            raise ValueError(f"{name}={text} {error}") from None
    return values


def settings_for(controls: Controls, values: Mapping[str, Any]) -> dict[str, Setting]:
    return {x["name"]: KIND_NAMED[x["kind"]].setting(x, values[x["name"]]) for x in controls}


def literal(text: str) -> object:
    """The value of an option for a figure's parameter that is not typed as a control."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return SWITCH.get(text, text)
