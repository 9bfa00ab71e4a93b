"""Reporting a bound with fewer digits."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Values, result


def round_up(bound: ArrayLike, decimals: int = 3) -> Values:
    """Rounds `bound` up to `decimals` places, so that it is still an upper bound."""
    values, scale = check.numbers("bound", bound), 10.0 ** check.count("decimals", decimals, 0)
    nearest = np.rint(values * scale)
    return result(np.maximum((nearest + (nearest / scale < values)) / scale, values))
