"""What an experiment returns, and its form as plain data."""

import sys
from collections.abc import Iterable, Mapping
from functools import wraps
from importlib import import_module
from types import MappingProxyType
from typing import Any, Literal, TypedDict, cast

from pycore.lab import limits
from pycore.lab.arrays import characters, scalar, scalars, text
from pycore.lab.naming import name_in_callers
from pycore.lab.numbers import Scalar, are_years, display, portable

Data = dict[str, Any]

Result = Mapping[str, object]
"""Names mapped to numbers, texts, readouts, tables and charts, in the order they are shown."""


class KindData(TypedDict):
    """The `data` of any item. Its other keys depend on its kind."""

    kind: str


class ItemData(KindData):
    """One named part of a result."""

    name: str


class Item:
    """A part of a result. It checks its arguments at once, so errors point at the caller."""

    data: Mapping[str, Any]
    sizes: limits.Sizes = MappingProxyType({})
    """How much the item counts towards each limit on a result's size."""

    def __init_subclass__(cls) -> None:
        """Wraps `__init__`, so that an error in the arguments names the item that it is about."""
        make = cls.__init__

        @wraps(make)
        def make_or_name(self: Item, *arguments: Any, **options: Any) -> None:
            try:
                make(self, *arguments, **options)
            except (TypeError, ValueError) as error:
                if name := name_in_callers(sys._getframe(1)):
                    error.args = (f"{error} (in result {name})",)
                raise

        cls.__init__ = make_or_name  # type: ignore[method-assign, assignment]


class ReadoutData(TypedDict):
    kind: Literal["readout"]
    value: Scalar
    text: str
    note: str | None


class Readout(Item):
    """One value. `format` is a Python format spec; `note` names a label to show beside it."""

    data: ReadoutData

    def __init__(self, value: object, format: str | None = None, *, note: str | None = None):
        one = scalar(value)
        self.sizes = {limits.CHARACTERS: characters([one, note])}
        self.data = {
            "kind": "readout",
            "value": portable(one),
            "text": display(one, format),
            "note": None if note is None else text(note),
        }


class Column(TypedDict):
    name: str
    values: list[Scalar]
    texts: list[str]


class TableData(TypedDict):
    kind: Literal["table"]
    columns: list[Column]


class Table(Item):
    """Named columns of equal length. `format` is one spec for all, or specs by column."""

    data: TableData

    def __init__(
        self,
        columns: Mapping[str, Iterable[object]],
        format: str | Mapping[str, str] | None = None,
    ):
        # Their keys would be shown in the place of their values.
        if {isinstance(x, Mapping) for _, x in columns.items()} == {True}:
            raise TypeError('columns must be lists, not dicts; with pandas, use to_dict("list")')
        cells = {}
        for name, given in columns.items():
            column = cells[text(name)] = scalars(given, limits.ROWS)
            sizes = {limits.CELLS: len(column) or 1, limits.CHARACTERS: characters([name, *column])}
            self.sizes = limits.added(self.sizes, sizes)
        if len({len(column) for column in cells.values()}) != 1:
            lengths = {name: len(column) for name, column in cells.items()}
            raise ValueError(f"a table needs one or more columns of equal length, got {lengths}")
        specs = dict.fromkeys(cells, format) if isinstance(format, str) else format or {}
        if unknown := specs.keys() - cells.keys():
            raise ValueError(f"format names columns that the table lacks: {sorted(unknown)}")
        specs = {name: "d" for name, column in cells.items() if are_years(column)} | dict(specs)
        self.data = {
            "kind": "table",
            "columns": [
                {
                    "name": name,
                    "values": [portable(cell) for cell in column],
                    "texts": [display(cell, specs.get(name)) for cell in column],
                }
                for name, column in cells.items()
            ],
        }


def as_data(result: object, verb: str = "return") -> list[ItemData]:
    if figure_in(result):
        result = {"figure": result}
    if not isinstance(result, Mapping):
        raise TypeError(f"{verb} a dict such as {{'mean': 0.5}}, not {type(result).__name__}")
    limits.ITEMS.check(len(result))
    items = []
    sizes: limits.Sizes = {}
    for name, value in result.items():
        try:
            item = _item(value)
            sizes = limits.added(sizes, item.sizes, {limits.CHARACTERS: len(str(name))})
            items.append({"name": text(name), **item.data})
        except (TypeError, ValueError) as error:
            error.args = (f"result {name!r:.80}: {error}",)
            raise
    return cast(list[ItemData], items)


def figure_in(value: object) -> object:
    """The value if it is a matplotlib figure, its figure if it has one (as axes do), or None."""
    module = sys.modules.get("matplotlib.figure")
    figure = module and getattr(value, "figure", None)
    return figure if module and isinstance(figure, module.Figure) else None


def _item(value: object) -> Item:
    if figure := figure_in(value):
        # An import statement would put pycore.plots in every page, even those that cannot make a
        # figure.
        return cast(Item, import_module("pycore.plots.figures").Matplotlib(figure))
    try:
        return value if isinstance(value, Item) else Readout(value)
    except TypeError as error:
        raise TypeError(f"{error}; put many values in a Table or chart") from None
