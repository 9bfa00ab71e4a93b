"""Checks the arguments of result items, and converts them to values that JSON can hold."""

from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from math import inf
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore._arguments import unmasked
from pycore.lab import limits
from pycore.lab.numbers import TIMES, Scalar, plain, words

Value = TypeVar("Value")


def text(value: object) -> str:
    """Converts a name, a label or a note to text, and checks its length."""
    whole = str(value)
    limits.TEXT.check(len(whole))
    return words(whole)


def scalar(value: object) -> Scalar:
    if isinstance(value, str):
        limits.TEXT.check(len(value))
    return plain(value)


def scalars(values: Iterable[object], limit: limits.Limit) -> list[Scalar]:
    """The values as a list. It stops reading at the limit, so an endless iterator is refused."""
    first = list(islice(values, limit.most + 1))
    limit.check(len(first))
    limits.CHARACTERS.check(characters(first))
    return [scalar(value) for value in first]


def characters(values: Iterable[object]) -> int:
    return sum(len(value) for value in values if isinstance(value, str))


def named(series: Mapping[str, Value]) -> list[tuple[str, Value]]:
    if not isinstance(series, Mapping) or not series:
        raise TypeError("series must be a dict of names and values, such as {'height': heights}")
    limits.SERIES.check(len(series))
    return [(text(name), values) for name, values in series.items()]


def floats(name: str, values: ArrayLike) -> NDArray[np.float64]:
    values = unmasked(values)
    array = _as_array(name, values)
    kind = array.dtype.kind
    # numpy would turn these into counts of days or nanoseconds, without a word.
    if kind in "mM" or (kind == "O" and any(isinstance(x, TIMES) for x in array.flat)):
        raise ValueError(
            f"{name!r} holds dates or durations; give numbers, such as years or days since the "
            "start, or draw it with matplotlib"
        )
    # An imaginary part that is only rounding error is common, as after an inverse FFT.
    if kind == "c" and (np.abs(array.imag) > 1e-9 * np.nanmax(np.abs(array), initial=0)).any():
        raise ValueError(f"{name!r} holds complex numbers; draw its .real, .imag or abs()")
    # Only pandas itself can turn its missing values into NaN.
    return _as_array(name, values if kind == "O" else array.real, float)


def _as_array(name: str, values: ArrayLike, dtype: type | None = None) -> NDArray[Any]:
    try:
        return np.asarray(values, dtype)
    except ValueError as error:
        ragged = "with a sequence" in str(error)
        cause = "is ragged: its rows differ in length" if ragged else f"must hold numbers: {error}"
        raise ValueError(f"{name!r} {cause}") from None


def drawable(name: str, values: ArrayLike) -> NDArray[np.float64]:
    """Like `floats`, but checks the limit on points before copying anything."""
    if isinstance(values, np.ndarray | Sized):
        limits.POINTS.check(values.size if isinstance(values, np.ndarray) else len(values))
    return floats(name, values)


def flat(name: str, values: ArrayLike, length: int | None = None) -> NDArray[np.float64]:
    """The values as a 1-D array. If `length`, the length of x, is given, they must match it."""
    array = drawable(name, values)
    if array.ndim != 1:
        raise ValueError(f"{name!r} must be a flat list of numbers, got shape {array.shape}")
    if length is not None and len(array) != length:
        raise ValueError(f"series {name!r} has {len(array)} values, but x has {length}")
    return array


def listed(array: NDArray[np.float64]) -> list[float | None]:
    """The array as a flat list, row by row, with None for each value that is not finite."""
    values: list[float | None] = (
        np.where(np.isfinite(array), array, np.array(None)).ravel().tolist()
    )
    return values


def finite(name: str, value: float) -> float:
    if np.ndim(value):
        raise ValueError(f"{name!r} must be at one position; for many, use Lines(..., dots=...)")
    if not np.isfinite(floats(name, value)):
        raise ValueError(f"{name!r} must be at a finite position, got {value}")
    return float(value)


def pair(name: str, values: Any, parts: str) -> tuple[Any, Any]:
    try:
        first, second = values
    except (TypeError, ValueError):
        raise ValueError(f"{name!r} must be a pair ({parts})") from None
    return first, second


def rising(name: str, ends: tuple[float, float]) -> tuple[float, float]:
    low, high = floats(name, pair(name, ends, "low, high"))
    if not -inf < low < high < inf:
        raise ValueError(f"{name} must rise from one finite number to another, got {ends}")
    return float(low), float(high)
