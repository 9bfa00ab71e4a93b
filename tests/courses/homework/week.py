"""SECRET-docstring"""

from typing import Annotated

import numpy as np

from pycore.lab import Range, Result

# SECRET-comment
CONSTANT = 918273
SAMPLE = np.arange(10)


def two_numbers(seed):
    """SECRET-function"""
    a, b = np.random.default_rng(seed).integers(10, 1000, 2)
    return {"a": a, "b": b, "mean": (a + b) / 2}


def spread(scale: Annotated[int, Range(1, 9)] = 2) -> Result:
    return {"deviation": (SAMPLE * scale).std()}
