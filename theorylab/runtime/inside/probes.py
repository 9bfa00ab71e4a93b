"""Functions that the build runs in Pyodide, as experiments, to find out about its modules."""

import importlib
import sys
import warnings
from contextlib import suppress

import numpy as np


def importable(modules: str) -> dict[str, str]:
    """Tries to import these modules, and returns the names of all that are loaded or built in."""
    for name in modules.split():
        with suppress(Exception):
            importlib.import_module(name)
    return {"modules": " ".join({*sys.modules, *sys.builtin_module_names})}


def needed(modules: str) -> dict[str, str]:
    """The modules that are loaded by importing these, and by what most experiments do."""
    importlib.import_module("numpy.random")
    put_off = sorted(sys.modules["_theorylab.late"].modules)
    common = ["__future__", "encodings.ascii", "encodings.latin_1", "pathlib"]
    for name in [*common, *put_off, *modules.split()]:
        importlib.import_module(name)
    sample = np.random.default_rng(0).normal(size=(3, 3))
    print(sample, repr(sample), sample.dtype, sample.std(), np.histogram(sample), np.finfo(float))
    warnings.warn("showing a warning reads the source", stacklevel=1)
    # Modules without a file are built into the interpreter.
    from_files = (name for name, module in sys.modules.items() if _has_location(module))
    return {"modules": " ".join(from_files)}


def _has_location(module: object) -> bool:
    return getattr(getattr(module, "__spec__", None), "has_location", False)
