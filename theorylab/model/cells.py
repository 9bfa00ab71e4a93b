"""A lesson's code cells: what the build knows of them, and what it tells their scripts."""

from typing import TypedDict

from pycore.cells.messages import Checks, Output, Workspace
from theorylab.model.drawing import Context
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs


@frozen
class Cells:
    needs: Needs | None
    """What the cells need of the browser's Python, or None if the reader cannot run them."""
    lacking: list[str]
    """The missing packages that keep the cells from running in the browser."""
    is_provisional: bool = False
    """True if a download or a run was interrupted, so the next build should try again."""


class CellData(TypedDict):
    """One code cell, as the page's scripts see it. `key` is a hash of its id and code.

    An `automatic` cell is run before any later one. A locked cell's code only displays the checks,
    and is never run or edited.
    """

    key: str
    id: str
    code: str
    checks: Checks | None
    is_locked: bool
    automatic: bool
    may_raise: bool


class CellsConfig(TypedDict):
    cells: list[CellData]
    workspace: Workspace
    macros: dict[str, str]
    strings: dict[str, str]
    context: Context


class ToShow(TypedDict):
    outputs: list[Output]
    strings: dict[str, str]
    macros: dict[str, str]


class ShownAsHtml(TypedDict):
    html: str


class ShownAsImage(TypedDict):
    """An output that is shown as an image. `image` is the media type to display."""

    image: str
    attributes: dict[str, str]


class ShownAsResult(TypedDict):
    """An output that is drawn as results. `result` is the media type that holds the items."""

    result: str


Shown = ShownAsHtml | ShownAsImage | ShownAsResult
