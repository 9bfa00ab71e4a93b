"""Reads an experiment's controls from the types of its parameters."""

import inspect
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Annotated, get_args, get_origin, get_type_hints

from pycore.lab.controls import About, Fixed
from pycore.lab.results import ItemData
from theorylab.execute.controls import KIND_NAMED, KINDS, Control
from theorylab.execute.controls.kind import Parameter

NEEDS_A_TYPE = (
    "needs a type such as Annotated[int, Range(1, 100)], Annotated[float, Range(0, 1)], "
    'Literal["a", "b"], bool or Seed'
)
NEEDS_A_FILE = "which must be another parameter, of the type File"


class ControlError(ValueError):
    """Some parameters cannot be controls. Each argument is a (parameter, message) pair."""


def controls_of(function: Callable[..., object]) -> list[Control]:
    hints = get_type_hints(function, include_extras=True)
    controls, causes = [], []
    for name, parameter in inspect.signature(function).parameters.items():
        try:
            controls.append(_control(parameter, hints.get(name)))
        except (TypeError, ValueError, OverflowError) as error:
            causes.append((name, f"parameter '{name}' {error}"))
    files = [control["name"] for control in controls if control["kind"] == "file"]
    for control in controls:
        name, about = control["name"], control.get("about")
        if about is not None and (about not in files or about == name):
            causes.append((name, f"parameter '{name}' is about '{about}', {NEEDS_A_FILE}"))
    if causes:
        raise ControlError(*causes)
    return controls


def form_of(function: Callable[..., object], controls: list[Control]) -> dict[str, object]:
    """What the page's form needs to know besides the controls."""
    kinds = [(KIND_NAMED[control["kind"]], control) for control in controls]
    return {
        "long": _is_long(function),
        "shown": [kind.shown(control) for kind, control in kinds],
        "common": all(kind.is_common(control) for kind, control in kinds),
    }


def _is_long(function: Callable[..., object]) -> bool:
    """Whether the function is a generator, or is annotated as returning an iterator."""
    returned = get_origin(get_type_hints(function).get("return"))
    is_generator = inspect.isgeneratorfunction(inspect.unwrap(function))
    return is_generator or returned in (Iterator, Generator)


def unmet_needs(controls: list[Control], items: Sequence[ItemData]) -> list[tuple[str, str]]:
    """A (parameter, message) pair for each control that needs something that the result lacks."""
    causes = []
    for control in controls:
        try:
            KIND_NAMED[control["kind"]].check_result(control, items)
        except ValueError as error:
            causes.append((control["name"], f"parameter '{control['name']}' {error}"))
    return causes


def _control(declared: inspect.Parameter, hint: object) -> Control:
    if declared.kind not in (declared.POSITIONAL_OR_KEYWORD, declared.KEYWORD_ONLY):
        raise ValueError("cannot be a control, since it is *args, **kwargs or positional-only")
    if declared.default is declared.empty:
        raise ValueError("needs a default value")
    base, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    parameter = Parameter(declared.name, base, marks, declared.default)
    kind = next((kind for kind in KINDS if kind.takes(parameter)), None)
    if kind is None:
        raise ValueError(NEEDS_A_TYPE)
    control: Control = kind.describe(
        parameter, {"name": parameter.name, "fixed": parameter.has(Fixed)}
    )
    if parameter.has(About):
        if not (about := parameter.mark(About)):
            raise ValueError('needs the name of a file parameter, as in About("table")')
        control["about"] = str(about.file)
    return control
