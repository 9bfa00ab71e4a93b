"""Turns the options of a block, such as `{n=100}`, into values of controls."""

import ast
import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pycore.lab.settings import Setting, as_arguments
from theorylab.execute.controls import KIND_NAMED
from theorylab.execute.controls.toggle import SWITCH
from theorylab.execute.signature import controls_of
from theorylab.model.problems import suggestion

Controls = Sequence[Mapping[str, Any]]


def control_values(controls: Controls, options: Mapping[str, str]) -> dict[str, Any]:
    """The value of every control: the option that names it, or else its default."""
    by_name = {control["name"]: control for control in controls}
    values = {name: control["default"] for name, control in by_name.items()}
    _check_names(options, by_name)
    for name, text in options.items():
        if "about" in by_name[name]:
            raise ValueError(f"{name} cannot be set here, since it is about the reader's file")
        try:
            values[name] = KIND_NAMED[by_name[name]["kind"]].parse(by_name[name], text)
        except ValueError as error:
            raise ValueError(f"{name}={text} {error}") from None
    return values


def settings_for(controls: Controls, values: Mapping[str, Any]) -> dict[str, Setting]:
    return {x["name"]: KIND_NAMED[x["kind"]].setting(x, values[x["name"]]) for x in controls}


def default_points(function: Callable[..., object]) -> dict[str, object]:
    """The default points of a figure's function, as the arrays that an experiment would get."""
    with suppress(Exception):  # A figure's annotations may be anything, and reading them runs them.
        points = [x for x in controls_of(function) if x["kind"] == "points"]
        return as_arguments(settings_for(points, control_values(points, {})))
    return {}


def literals(function: Callable[..., object], options: Mapping[str, str]) -> dict[str, object]:
    """The arguments for a figure's function whose parameters are not typed as controls."""
    parameters = inspect.signature(function).parameters
    takes_any = any(x.kind is x.VAR_KEYWORD for x in parameters.values())
    # A decorator may take arguments that the signature does not show.
    if not takes_any and not hasattr(function, "__wrapped__"):
        _check_names(options, parameters)
    return {name: _literal(text) for name, text in options.items()}


def _check_names(options: Collection[str], known: Collection[str]) -> None:
    for name in options:
        if name not in known:
            raise ValueError(f"the function has no parameter '{name}'{suggestion(name, known)}")


def _literal(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return SWITCH.get(text, text)
