"""Finds an experiment whose result depends on its earlier runs."""

import pickle
import random
from contextlib import suppress
from types import ModuleType

import numpy as np

CHANGEABLE = (np.ndarray, list, np.random.Generator, np.random.RandomState, random.Random)
WARNING = (
    "a second run with the same settings gives another result, so Reset will not restore this one; "
    "make random generators inside the function, and copy an array or a list before changing it"
)


def snapshot(module: ModuleType) -> list[bytes]:
    """What a run may change by mistake. Comparing this is quicker than running everything twice."""
    found = [pickle.dumps((np.random.get_state(), random.getstate()))]
    for value in (x for x in vars(module).values() if isinstance(x, CHANGEABLE)):
        with suppress(Exception):  # A list may hold anything.
            found.append(pickle.dumps(value))
    return found
