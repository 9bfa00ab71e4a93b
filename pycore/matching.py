"""`assert_matches_solution`, which compares a reader's function with the solution's.

Downloaded notebooks use this too, so it needs nothing of the kernel.
"""

import io
import sys
from collections import deque
from collections.abc import Callable, Iterable, KeysView, Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from datetime import date, datetime, time
from numbers import Integral, Number
from types import CodeType
from typing import Any

import numpy as np

from pycore._arguments import is_masked, unmasked

Names = dict[str, Any]
Arguments = tuple[Any, ...]
Outline = tuple[float, dict[Any, "Outline"]]
MODULE = "__solution__"
ATOL = 1e-9
TINY = 1000 * ATOL
MOST_PARTS = 100  # A longer result counts as one part, which saves time and memory.
SEQUENCES = (list, tuple, range, deque)
SETS = (set, frozenset, KeysView)
ALIKE: dict[Any, Any] = {list: SEQUENCES, dict: dict, set: SETS, str: str}


class MismatchError(AssertionError):
    """The reader's function differs on these arguments. It returned `got`, or raised the cause."""

    def __init__(self, name: str, arguments: Arguments, expected: object, got: object) -> None:
        super().__init__()
        self.name, self.arguments, self.expected, self.got = name, arguments, expected, got

    def __str__(self) -> str:
        call = f"{self.name}({', '.join(map(repr, self.arguments))})"
        found = "raises an error" if self.__cause__ else f"gives {self.got!r}"
        return f"{call} should give {self.expected!r}, but {found}"


def copies(names: Mapping[str, Any], wanted: Iterable[str]) -> Names:
    """Deep copies of the wanted variables. What cannot be copied, such as a module, is shared."""
    found = {name: names[name] for name in wanted if name in names}
    memo: dict[int, Any] = {}
    for name, value in found.items():
        try:
            found[name] = deepcopy(value, memo)
        except Exception:
            memo = {}  # It may hold half-made copies.
    return found


def matcher(
    solution: str, given: Names, compiler: Callable[[str, str, str], CodeType] = compile
) -> Callable[..., None]:
    """Makes the check for one exercise. `given` has the variables that the solution reads."""

    def assert_matches_solution(
        function: Callable[..., object],
        cases: Callable[[Any, int], Arguments],
        *,
        largest: int = 12,
        tries: int = 120,
        rtol: float = 1e-7,
        atol: float | None = None,
    ) -> None:
        solved = copies(given, given) | {"__name__": MODULE}
        _quietly("the solution", exec, compiler(solution, "<solution>", "exec"), solved)
        # The function's own name will not do: a reader may write `median = np.median`.
        caller = sys._getframe(1)
        named = (x for x in caller.f_code.co_names if caller.f_globals.get(x) is function)
        if not (name := next((x for x in named if x in solved), "")):
            raise TypeError("the first argument must be the name of a function in the solution")
        returns_something, outlines = False, []
        for arguments in _inputs(cases, largest, tries):
            expected = _quietly("the solution", solved[name], *deepcopy(arguments), on=arguments)
            returns_something |= expected is not None
            if atol is None:
                outlines.append(_outline(expected))
            try:
                with redirect_stdout(io.StringIO()):
                    got = function(*deepcopy(arguments))
            except (Exception, SystemExit) as error:
                raise MismatchError(name, arguments, expected, None) from error
            if not _agree(expected, got, rtol, ATOL if atol is None else atol):
                raise MismatchError(name, arguments, expected, got)
        if not returns_something:
            raise TypeError("the solution always returns None, so there is nothing to compare")
        # Such results may be rounding errors or small numbers, and only the teacher knows which.
        if atol is None and (tiny := _tiny_part(outlines)):
            raise TypeError(
                f"the solution returns a number that is always within {tiny:.2g} of 0, so a wrong "
                f"one might pass. Give atol=0 if its digits matter, or atol={ATOL} if it means 0"
            )

    return assert_matches_solution


def _quietly(what: str, function: Any, *arguments: object, on: Arguments | None = None) -> Any:
    """Calls the teacher's code. Its errors say whose they are, so that no reader is blamed."""
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            return function(*arguments)
    except Exception as error:
        where = "" if on is None else f", for the arguments {on!r}"
        raise RuntimeError(f"{what} raises {type(error).__name__}: {error}{where}") from error


def _inputs(cases: Callable[[Any, int], Arguments], largest: int, tries: int) -> list[Arguments]:
    """All the inputs, smallest first. They are drawn before any of the reader's code is called."""
    if min(largest, tries) < 1:
        raise ValueError("largest and tries must be at least 1")
    inputs = []
    for seed in range(tries):
        size = 1 + round(seed * (largest - 1) / max(tries - 1, 1))
        arguments = _quietly(f"cases, at size {size},", cases, np.random.default_rng(seed), size)
        if not isinstance(arguments, tuple):
            raise TypeError("cases must return a tuple of arguments, as in 'return (values,)'")
        inputs.append(arguments)
    return sorted(inputs, key=_bulk)


def _bulk(value: Any) -> tuple[int, float]:
    """How many values an input holds, and how large its numbers are in all."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, (*SEQUENCES, set, frozenset, dict)):
        parts = [_bulk(x) for x in (value.values() if isinstance(value, dict) else value)]
        return sum(x for x, _ in parts), sum(x for _, x in parts)
    if isinstance(value, int | float):
        return 1, min(1e300, abs(value))  # In this order, NaN counts as large.
    return len(value) if isinstance(value, str | bytes) else 1, 0


def _outline(result: Any) -> Outline:
    """The largest magnitude among a result's finite numbers, and the outline of each part."""
    if isinstance(result, np.ndarray) and result.size > MOST_PARTS and result.dtype.kind in "biufc":
        sizes = np.abs(np.asarray(unmasked(result), dtype=complex))
        return float(sizes[np.isfinite(sizes)].max(initial=0)), {}
    result = _plain(result)
    if isinstance(result, list | dict):
        items = result.items() if isinstance(result, dict) else enumerate(result)
        parts = {key: _outline(x) for key, x in items}
        largest = max((x for x, _ in parts.values()), default=0)
        return largest, parts if len(parts) <= MOST_PARTS else {}
    number: Any = result if isinstance(result, Number) else 0
    try:
        size = abs(complex(number))
    except OverflowError:
        return np.inf, {}
    return size if size < np.inf else 0, {}


def _tiny_part(outlines: list[Outline]) -> float:
    """The magnitude of the results, or of a part that they all have, if it is always tiny."""
    if (largest := max(x for x, _ in outlines)) < TINY:
        return largest
    divided = [parts for _, parts in outlines if parts] or [{}]
    common = set.intersection(*map(set, divided))
    return max((_tiny_part([parts[key] for parts in divided]) for key in common), default=0)


def _agree(expected: Any, got: Any, rtol: float, atol: float) -> bool:
    """Compares by structure. `got` is never asked whether it is equal, since it could lie."""
    # `asarray` would expose the numbers under a mask. In a list, each is None.
    if all(isinstance(x, np.ndarray) and not is_masked(x) for x in (expected, got)):
        if expected.shape != got.shape:
            return False
        kinds, pair = {expected.dtype.kind, got.dtype.kind}, (np.asarray(got), np.asarray(expected))
        if kinds <= set("biu"):
            return bool(np.array_equal(*pair))
        if kinds <= set("biufc"):
            return bool(np.allclose(*pair, rtol, atol, equal_nan=True))
    expected, got = _plain(expected), _plain(got)
    if expected is got:  # pandas' missing values are not equal to themselves.
        return True
    if isinstance(expected, Integral) and isinstance(got, Integral):
        return int(expected) == int(got)
    if isinstance(expected, Number):
        return isinstance(got, Number) and _are_close(expected, got, rtol, atol)
    if isinstance(expected, list | dict):
        if type(got) is not type(expected) or len(got) != len(expected):
            return False
        if isinstance(expected, dict):
            return all(x in got and _agree(y, got[x], rtol, atol) for x, y in expected.items())
        return all(_agree(x, y, rtol, atol) for x, y in zip(expected, got, strict=True))
    kind: Any = type(expected)
    if expected is not None and (kind.__eq__ is object.__eq__ or kind.__module__ == MODULE):
        raise TypeError(f"the solution returns a {kind.__name__}, which cannot be compared")
    return type(got) is kind and bool(expected == got)


def _plain(value: Any) -> Any:
    """The value as a built-in type, if it is like one."""
    is_from_pandas = type(value).__module__.startswith("pandas")
    if is_from_pandas and hasattr(value, "shape"):
        values = np.array(value, dtype=object)
        values[sys.modules["pandas"].isna(values)] = None
        axes = [_plain(axis) for axis in getattr(value, "axes", ())]
        return {"labels": axes, "values": values.tolist()} if axes else values.tolist()
    if is_from_pandas and hasattr(value, "asm8"):  # A Timestamp, a Timedelta or NaT.
        has_zone = getattr(value, "tzinfo", None)
        return value.to_pydatetime(warn=False) if has_zone else _plain(value.asm8)
    if isinstance(value, np.ndarray | np.generic):
        # In some units, `tolist` gives a date or a duration as a bare count.
        kind = value.dtype.kind
        return (value.astype(f"{kind}8[us]") if kind in "mM" else value).tolist()
    if type(value) is date:
        return datetime.combine(value, time.min)
    return next((plain(value) for plain, kinds in ALIKE.items() if isinstance(value, kinds)), value)


def _are_close(expected: Any, got: Any, rtol: float, atol: float) -> bool:
    with suppress(OverflowError):
        expected, got = complex(expected), complex(got)
        if expected != expected:
            return bool(got != got)
        return bool(got == expected or abs(got - expected) <= atol + rtol * abs(expected) < np.inf)
    return type(got) is type(expected) and bool(expected == got)
