"""A lesson's code cells: what the build knows of them, and what it tells their scripts."""

from typing import TypedDict

from pycore.cells.messages import Checks, Output, Workspace
from theorylab.model.drawing import Context
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs


@frozen
class Cells:
    needs: Needs | None
    """None if the reader cannot run them."""
    lacking: list[str]
    """The packages that stop them."""
    is_provisional: bool = False
    """A download or a run broke off, so the next build should try again."""


class CellData(TypedDict):
    """`key` follows the code. An `automatic` cell is run before any later one.

    The code of a locked one is not run or edited. It only shows the checks.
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
    """`image` is the media type of the form to show."""

    image: str
    attributes: dict[str, str]


class ShownAsResult(TypedDict):
    """`result` is the media type of the form that holds the items."""

    result: str


Shown = ShownAsHtml | ShownAsImage | ShownAsResult
