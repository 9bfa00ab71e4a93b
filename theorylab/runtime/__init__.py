"""Packs the browser's Python into scripts: Pyodide, pycore, packages and data."""

from theorylab.runtime.distribution import is_address
from theorylab.runtime.environment import Environment, prepare
from theorylab.runtime.process import BrowserPython
from theorylab.runtime.selection import (
    UnavailableError,
    is_built_in,
    why_unavailable,
)

__all__ = [
    "BrowserPython",
    "Environment",
    "UnavailableError",
    "is_address",
    "is_built_in",
    "prepare",
    "why_unavailable",
]
