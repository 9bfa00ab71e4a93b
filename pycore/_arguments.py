"""Checks that turn arguments into float64 arrays, or raise a ValueError naming the argument.

Counts become floats too: numpy's default integer has only 32 bits in the browser.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Floats = np.ndarray[Any, np.dtype[np.float64]]
Integers = np.ndarray[Any, np.dtype[np.int64]]
Values = Any
"""A Python number when every argument is a scalar, and an array otherwise."""


def result(values: ArrayLike) -> Values:
    array = np.asarray(values)
    return array.item() if array.ndim == 0 else array


def require(name: str, values: Floats, valid: ArrayLike, rule: str) -> Floats:
    if not np.all(valid):
        culprit = np.broadcast_to(values, np.shape(valid))[~np.asarray(valid, bool)][0]
        raise ValueError(f"{name} must be {rule}, got {culprit:.15g}")
    return values


def unmasked(value: Any) -> Any:
    """The value with NaN for each masked entry. `asarray` would expose the number under a mask."""
    if isinstance(value, list | tuple) and _holds_arrays(value):
        return [*map(unmasked, value)]
    if is_masked(value) and value.dtype.kind not in "mM":  # The caller refuses dates.
        return value.astype(np.promote_types(value.dtype, float)).filled(np.nan)
    return value


def _holds_arrays(items: Sequence[Any]) -> bool:
    # A long list holds few types, so they are quicker to test than its items.
    kinds = set(map(type, items))
    if kinds and all(issubclass(kind, list | tuple) for kind in kinds):
        return _holds_arrays([*chain.from_iterable(items)])
    return any(issubclass(kind, np.ndarray) for kind in kinds)


def is_masked(value: object) -> bool:
    return isinstance(value, np.ndarray) and hasattr(value, "filled")  # numpy.ma is slow to import.


def numbers(name: str, value: ArrayLike) -> Floats:
    try:
        array = np.asarray(unmasked(value))
        values = array.astype(np.float64, casting="unsafe" if array.dtype == object else "safe")
    except OverflowError:
        raise ValueError(f"{name} is too large: the limit is about 1e308") from None
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must be a real number, or an array of them with rows of equal length"
        ) from None
    if values.size == 0:
        raise ValueError(f"{name} must not be empty")
    return require(name, values, ~np.isnan(values), "a number")


def finite(name: str, value: ArrayLike) -> Floats:
    values = numbers(name, value)
    return require(name, values, np.isfinite(values), "finite")


def non_negative(name: str, value: ArrayLike, *, infinite: bool = False) -> Floats:
    values = numbers(name, value) if infinite else finite(name, value)
    return require(name, values, values >= 0, "at least 0")


def positive(name: str, value: ArrayLike) -> Floats:
    values = finite(name, value)
    return require(name, values, values > 0, "positive")


def probability(name: str, value: ArrayLike) -> Floats:
    values = numbers(name, value)
    return require(name, values, (values >= 0) & (values <= 1), "between 0 and 1")


def open_probability(name: str, value: ArrayLike) -> Floats:
    values = numbers(name, value)
    return require(name, values, (values > 0) & (values < 1), "strictly between 0 and 1")


def whole(name: str, value: ArrayLike, least: int = 0) -> Floats:
    values = finite(name, value)
    valid = (values >= least) & (values == np.floor(values))
    return require(name, values, valid, f"a whole number, at least {least}")


def single(name: str, values: ArrayLike) -> float:
    if np.ndim(values) != 0:
        raise ValueError(f"{name} must be one number, got shape {np.shape(values)}")
    return float(np.asarray(values))


def count(name: str, value: ArrayLike, least: int = 1) -> int:
    return int(single(name, whole(name, value, least)))


def rows(name: str, values: Floats, length: int | None = None) -> Floats:
    """Returns the values, checked to have a last axis with an entry for each hypothesis."""
    if values.ndim == 0:
        raise ValueError(f"{name} must have one entry for each hypothesis, got a single number")
    if length is not None and values.shape[-1] != length:
        raise ValueError(f"{name} must have {length} entries, got {values.shape[-1]}")
    return values


def distribution(name: str, value: ArrayLike, length: int | None = None) -> Floats:
    """Non-negative weights, normalised along the last axis."""
    weights = rows(name, non_negative(name, value), length)
    largest = weights.max(axis=-1, keepdims=True)
    weights = weights / require(name, largest, largest > 0, "positive in at least one entry")
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def together(**arguments: Floats) -> tuple[Floats, ...]:
    """The arguments, broadcast to one shape."""
    try:
        return tuple(np.broadcast_arrays(*arguments.values()))
    except ValueError:
        raise mismatch(arguments) from None


def mismatch(arguments: dict[str, Floats]) -> ValueError:
    shapes = ", ".join(f"{name} {a.shape}" for name, a in arguments.items() if a.ndim)
    return ValueError(f"shapes must match: {shapes}")


def same_hypotheses(**arguments: Floats) -> None:
    """Check for equal last axes, and leading axes that broadcast."""
    lengths = {name: rows(name, values).shape[-1] for name, values in arguments.items()}
    if len(set(lengths.values())) > 1:
        found = " and ".join(map(str, lengths.values()))
        raise ValueError(f"{' and '.join(lengths)} must have equal lengths, got {found}")
    prior = arguments.get("prior", np.ones(1))
    # Each row would be a class of one hypothesis, and choosing among them would cost nothing.
    if prior.shape[-1] == 1 and prior.size > 1:
        raise ValueError(f"prior must be a row, not a column, got shape {prior.shape}")
    together(**arguments)


def drawable(name: str, value: ArrayLike) -> int:
    """A sample size small enough that numpy's samplers do not overflow 32-bit integers."""
    size = np.asarray(float(count(name, value)))
    return int(require(name, size, size <= 10**8, "at most 100,000,000"))


def generator(seed: int, stream: int = 0) -> np.random.RandomState:
    """One of a seed's independent random streams, the same under every version of numpy.

    `Generator` makes no such promise: its binomial and multinomial draws changed in numpy 2.5.
    """
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"seed must be an integer, at least 0, got {seed!r}")
    return np.random.RandomState(np.random.PCG64(seed).jumped(stream))
