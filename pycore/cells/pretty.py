"""A value's text as Jupyter shows it, which for containers, classes and functions is not `repr`."""

import re
from collections import Counter, OrderedDict, UserList, defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MappingProxyType, SimpleNamespace
from typing import Any

from pycore.cells.layout import Layout

MOST_ITEMS = 1000
LONGEST_TEXT = 100_000
CYCLES: dict[type, str] = {list: "[...]", tuple: "(...)", dict: "{...}"}

special: dict[type, Callable[[Any], str | None]] = {}
"""Formatters by type, set by `%precision` and sympy's `init_printing`. None means the default."""


def text_of(value: object) -> str:
    printer = Printer()
    printer.pretty(value)
    text = str(printer)
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"


class Printer(Layout):
    def __init__(self) -> None:
        super().__init__()
        self._within: list[int] = []

    def pretty(self, value: Any) -> None:
        if len(self._pieces) > LONGEST_TEXT:
            return
        is_cycle = id(value) in self._within
        self._within.append(id(value))
        self.begin_group()
        self._by_class(value, is_cycle)
        self.end_group()
        self._within.pop()

    def _by_class(self, value: Any, is_cycle: bool) -> None:
        for kind in type(value).__mro__[:-1]:
            if kind in special and (text := special[kind](value)) is not None:
                return self.text(text)
            if kind in WRITERS and is_cycle:
                return self.text(CYCLES.get(kind, f"{type(value).__name__}(...)"))
            if kind in WRITERS:
                return WRITERS[kind](self, value)
            if callable(vars(kind).get("_repr_pretty_")):
                value._repr_pretty_(self, is_cycle)
                return None
            if "__repr__" in vars(kind):
                return self._lines(repr(value))
        return self.text(f"<{_full_name(type(value))} at {id(value):#x}>")

    def _lines(self, text: str) -> None:
        with self.group():
            for number, line in enumerate(text.splitlines()):
                if number:
                    self.break_()
                self.text(line)

    def items(self, start: str, items: Iterable[Any], end: str, write: Any = None) -> None:
        with self.group(len(start), start, end):
            for number, item in enumerate(islice(items, MOST_ITEMS + 1)):
                if number:
                    self.text(",")
                    self.breakable()
                if number == MOST_ITEMS:
                    self.text("...")
                else:
                    (write or self.pretty)(item)

    def mapping(self, start: str, mapping: Any, end: str) -> None:
        def entry(key: object) -> None:
            self.pretty(key)
            self.text(": ")
            self.pretty(mapping[key])

        self.items(start, mapping.keys(), end, entry)

    def call(self, name: str, given: Iterable[object], named: dict[str, Any] | None = None) -> None:
        def argument(pair: tuple[str, object]) -> None:
            with self.group(len(pair[0]), pair[0]):
                self.pretty(pair[1])

        pairs = [("", x) for x in given] + [(f"{key}=", x) for key, x in (named or {}).items()]
        self.items(f"{name}(", pairs, ")", argument)


def _full_name(thing: Any) -> str:
    module = thing.__module__
    return thing.__qualname__ if module in (None, "builtins") else f"{module}.{thing.__qualname__}"


def _set(printer: Printer, value: Any) -> None:
    if not value:
        return printer.text(f"{type(value).__name__}()")
    ordered = value
    for key in (None, str) if len(value) < MOST_ITEMS else ():
        with suppress(Exception):
            ordered = sorted(value, key=key)
            break
    start, end = ("{", "}") if isinstance(value, set) else ("frozenset({", "})")
    return printer.items(start, ordered, end)


def _function(printer: Printer, value: Any) -> None:
    import inspect

    name = _full_name(value)
    with suppress(ValueError):
        name += str(inspect.signature(value))
    printer.text(f"<function {name}>")


def _pattern(printer: Printer, value: re.Pattern[Any]) -> None:
    source = repr(value.pattern).replace("\\\\", "\\").lstrip("b")
    names = ["IGNORECASE", "LOCALE", "MULTILINE", "DOTALL", "UNICODE", "VERBOSE"]
    flags = "|".join(f"re.{name}" for name in names if value.flags & getattr(re, name))
    printer.items("re.compile(", filter(None, [f"r{source}", flags]), ")", printer.text)


def _made_from(arguments: Callable[[Any], list[object]]) -> Callable[[Printer, Any], None]:
    return lambda printer, value: printer.call(type(value).__name__, arguments(value))


def _most_common(counter: Counter[Any]) -> dict[object, int]:
    with suppress(TypeError):
        return dict(counter.most_common())
    return dict(counter)


WRITERS: dict[type, Callable[[Printer, Any], None]] = {
    list: lambda p, x: p.items("[", x, "]"),
    tuple: lambda p, x: p.items("(", x, ",)" if len(x) == 1 else ")"),
    dict: lambda p, x: p.mapping("{", x, "}"),
    MappingProxyType: lambda p, x: p.mapping("mappingproxy({", x, "})"),
    set: _set,
    frozenset: _set,
    type: lambda p, x: p.text(_full_name(x)),
    FunctionType: _function,
    BuiltinFunctionType: _function,
    re.Pattern: _pattern,
    BaseException: lambda p, x: p.call(_full_name(type(x)), x.args),
    SimpleNamespace: lambda p, x: p.call("namespace", (), vars(x)),
    deque: lambda p, x: p.call(
        type(x).__name__, [list(x)], None if x.maxlen is None else {"maxlen": x.maxlen}
    ),
    defaultdict: _made_from(lambda x: [x.default_factory, dict(x)]),
    OrderedDict: _made_from(lambda x: [list(x.items())] if x else []),
    Counter: _made_from(lambda x: [_most_common(x)] if x else []),
    UserList: _made_from(lambda x: [x.data]),
}
