"""A lesson's code cells: what the build knows of them, and what it tells their scripts."""

from typing import Any, NotRequired, TypedDict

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


class CellData(TypedDict):
    """One code cell, as the page's scripts see it. `key` is a hash of its id and code.

    An `automatic` cell is run before any later one. A locked cell's code only displays the checks,
    and is never run or edited. `wired_in` is the key of the last later cell that this cell's
    widgets need.
    """

    key: str
    id: str
    code: str
    checks: Checks | None
    is_locked: bool
    automatic: bool
    may_raise: bool
    wired_in: NotRequired[str]


class CellsConfig(TypedDict):
    cells: list[CellData]
    workspace: Workspace
    macros: dict[str, str]
    strings: dict[str, str]
    context: Context


class ToShow(TypedDict):
    """Outputs to render, with the state of every widget. `is_runnable` enables their controls."""

    outputs: list[Output]
    widgets: dict[str, dict[str, Any]]
    is_runnable: bool
    strings: dict[str, str]
    macros: dict[str, str]


class HtmlPiece(TypedDict):
    html: str


class ImagePiece(TypedDict):
    """An image in an output. `image` is its media type."""

    image: str
    content: str
    attributes: dict[str, str]


class ResultPiece(TypedDict):
    """Results from pycore in an output."""

    items: Any


class Shown(TypedDict):
    """One output as HTML, with the pieces that the build must add itself.

    `libraries` names the chart libraries that it needs. `warnings` are for the author.
    """

    pieces: list[HtmlPiece | ImagePiece | ResultPiece]
    libraries: list[str]
    warnings: list[str]
