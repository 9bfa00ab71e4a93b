"""What the build tells an experiment's script."""

from typing import TypedDict

from pycore.lab.results import ItemData
from theorylab.execute.controls import Control
from theorylab.model.drawing import Context


class ExperimentConfig(TypedDict):
    """An experiment's configuration. `key` names the experiment in the page's URL.

    `items` is its result at the defaults, unless that is too large to be in the page twice. `long`
    means that the function yields its results, and `manual` that it waits for the "run" button.
    """

    key: str
    function: str
    long: bool
    manual: bool
    controls: list[Control]
    context: Context
    items: list[ItemData] | None
