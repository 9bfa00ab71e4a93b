"""Redraws the values of numpy's legacy generator that do not fit in 32 bits.

In the browser, its `geometric` stops at 2³¹ - 1 and its `zipf` skips larger draws. These functions
use the same uniform numbers as a desktop does, so a seed gives the same draws in both places.
"""

from typing import Any

import numpy as np

LARGEST_NARROW, LARGEST = 2**31 - 1, 2**63 - 1
# With these parameters, no 53-bit uniform number can give a draw that is too large.
SAFE_CHANCE, SAFE_EXPONENT = 1e-7, 2.8


def geometric(state: np.random.RandomState, p: Any, size: Any = None) -> Any:
    if np.all(np.asarray(p) >= SAFE_CHANCE):
        return state.geometric(p, size)
    narrow = _tried(state, state.geometric, p, size)
    uniform = state.random_sample(np.shape(narrow))
    with np.errstate(all="ignore"):
        wide = np.ceil(np.log1p(-uniform) / np.log(1 - np.asarray(p, float)))
    return _like(narrow, np.where(narrow == LARGEST_NARROW, wide, narrow))


def zipf(state: np.random.RandomState, a: Any, size: Any = None) -> Any:
    if np.all(np.asarray(a) >= SAFE_EXPONENT):
        return state.zipf(a, size)
    narrow = _tried(state, state.zipf, a, size)
    if np.ndim(a) == 0:
        return _like(narrow, _zipf_draws(state, float(a), np.size(narrow)))
    each = np.broadcast_to(a, narrow.shape).ravel().tolist()
    return _like(narrow, [_zipf_draws(state, x, 1) for x in each])


def _zipf_draws(state: np.random.RandomState, a: float, count: int) -> Any:
    """Devroye's rejection method. It never takes more uniform numbers than it needs."""
    found, b = [np.empty(0)], 2 ** (a - 1)
    while count:
        u, v = state.random_sample((count, 2)).T
        with np.errstate(all="ignore"):
            x = np.floor((1 - u) ** (-1 / (a - 1)))
            t = (1 + 1 / x) ** (a - 1)
            found.append(x[(x < LARGEST) & (v * x * (t - 1) / (b - 1) <= t / b)])
        count -= len(found[-1])
    return np.concatenate(found)


def _tried(state: np.random.RandomState, draw: Any, *given: Any) -> Any:
    """Lets numpy check the arguments and find the shape, and then rewinds the generator."""
    before = state.get_state(legacy=False)
    drawn = draw(*given)
    state.set_state(before)
    return drawn


def _like(narrow: Any, values: Any) -> Any:
    wide = np.asarray(values).astype(np.int64).reshape(np.shape(narrow))
    return wide if isinstance(narrow, np.ndarray) else int(wide)
