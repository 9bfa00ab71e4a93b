"""Chooses a histogram's bins, and counts the values in them."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore._arguments import Floats

Ends = tuple[float, float]
USUAL_BINS = 30
SAMPLE = 3000  # Enough values to show a grid. On a finer one, the bins are even to within 1%.


def bin_edges(values: Floats, bins: int | ArrayLike | None, ends: Ends | None) -> Floats:
    if ends is None and len(values):
        low, high = float(values.min()), float(values.max())
        is_one_value = high - low <= 1e-13 * abs(high)
        ends = (low - 0.5, low + 0.5) if is_one_value else (low, high)
    if bins is None and ends is not None and (step := _grid_step(values, ends)):
        # If some bins held more of the possible values than others, their bars would stand out.
        first = values[0] + step * math.floor((ends[0] - values[0]) / step + 0.5)
        places = math.ceil((ends[1] - first) / step + 0.5)
        each = math.ceil(places / USUAL_BINS)
        edges: Floats = first + step * (each * np.arange(math.ceil(places / each) + 1) - 0.5)
        return edges
    return np.histogram_bin_edges(values, USUAL_BINS if bins is None else bins, ends)


def _grid_step(values: Floats, ends: Ends) -> float:
    """The spacing of values that repeat on an even grid, as counts and their means do, or 0."""
    sample, length = values[:SAMPLE], ends[1] - ends[0]
    gaps = np.diff(np.sort(sample))
    gaps = gaps[gaps > 1e-6 * length]
    if not 0 < len(gaps) < len(sample) - 1 or not 1 <= length / gaps.min() <= SAMPLE:
        return 0
    step = float(gaps.sum() / (gaps / gaps.min()).round().sum())
    places = (values - values[0]) / step
    is_even = np.abs(places - places.round()).max() < 1e-3
    return step if is_even and (len(gaps) > 1 or step == 1) else 0


def counted(values: Floats, edges: Floats, *, is_coarse: bool) -> NDArray[np.intp]:
    """`is_coarse` says that the values were float32, and so have larger rounding errors."""
    # Rounding may put an edge at 0.30000000000000004, yet 0.3 belongs in the bin to its right.
    error, most = (2e-7, 1e-3) if is_coarse else (1e-14, 1e-6)
    width = np.diff(edges).min(initial=1)
    slack = np.minimum(error * np.abs(edges) + 1e-11 * width, most * width)
    slack[-1] *= -1
    return np.histogram(values, edges - slack)[0]
