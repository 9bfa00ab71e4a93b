"""The registry of the kinds of control."""

from typing import Any

from theorylab.execute.controls import choice, confirmation, file, number, points, text, toggle
from theorylab.execute.controls.kind import Kind

KINDS: list[Kind[Any]] = [
    number.Number(),
    choice.Choice(),
    toggle.Toggle(),
    text.Text(),
    file.File(),
    confirmation.Confirmation(),
    points.Points(),
]
Control = (
    number.NumberControl
    | choice.ChoiceControl
    | toggle.ToggleControl
    | text.TextControl
    | file.FileControl
    | confirmation.ConfirmationControl
    | points.PointsControl
)

KIND_NAMED = {name: kind for kind in KINDS for name in kind.names}
