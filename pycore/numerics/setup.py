"""Installs the rewriting in the browser's Python, as a side effect of being imported."""

import ast
import builtins
import operator
import os
import sys
import warnings
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

import numpy as np

from pycore.numerics import integers, libraries
from pycore.numerics.callbacks import callback
from pycore.numerics.calls import route_as_callback
from pycore.numerics.names import Names
from pycore.numerics.nodes import INTEGERS
from pycore.numerics.rewriting import Rewriter

LIBRARIES = "/lib/"
OURS = "pycore.numerics"
KNOWN = {
    **{INTEGERS: integers, "__callback__": callback, "__plain__": integers.PLAIN, "__int__": int},
    "__operator__": operator,
    **{"__ndarray__": np.ndarray, "__float64__": np.dtype(float), "__int64__": np.dtype(np.int64)},
}
"""The names that rewritten code uses. They are added to `builtins`."""

watches_floats = False
_cells = Names()
_usual_source_to_code = SourceFileLoader.source_to_code
_usual_showwarning = warnings.showwarning


def rewritten_cell(tree: Any) -> Any:
    global watches_floats
    watches_floats = True
    # At a cell's top level, looking up a global takes a third as long as a built-in name.
    vars(sys.modules["__main__"]).update(KNOWN)
    return _rewritten(tree, _cells)


def compiled(source: Any, file: str, mode: str = "exec") -> CodeType:
    tree = _rewritten(ast.parse(source, file, mode), Names())
    code: CodeType = compile(tree, file, mode, dont_inherit=True)
    return code


def _rewritten(tree: Any, names: Names) -> Any:
    if not watches_floats:
        return Rewriter(names).rewritten(tree)
    # These are imported late, since an experiment seldom needs them and they would delay its start.
    import_module(f"{OURS}.floats").start_watching()
    return import_module(f"{OURS}.watching").Watcher(names).rewritten(tree)


def _evaluable(function: object, *given: Any) -> tuple[Any, ...]:
    """The arguments of `eval` or `exec`, with the text compiled as a cell's is."""
    is_text = (function is eval or function is exec) and given and isinstance(given[0], str)
    # Rewritten code needs the names in KNOWN, so code with its own `__builtins__` is left alone.
    scope = given[1] if given[1:] and isinstance(given[1], dict) else {}
    own = scope.get("__builtins__", builtins)
    is_closed = own is not builtins and own is not vars(builtins)
    if not is_text or is_closed:
        return given
    mode, text = ("eval", given[0].lstrip(" \t")) if function is eval else ("exec", given[0])
    tree = Rewriter(_cells).rewritten(ast.parse(text, "<string>", mode))
    return compile(tree, "<string>", mode), *given[1:]


def _routed(function: Any) -> Any:
    """Wraps a function that `getattr` found in numpy, so that its integers are widened too."""
    route = route_as_callback(getattr(function, "__name__", ""))
    return callback(function, getattr(integers, route)) if route else function


def _source_to_code(loader: Any, data: Any, path: Any, *rest: Any, **named: Any) -> CodeType:
    if os.path.normpath(path).startswith(LIBRARIES):
        return _usual_source_to_code(loader, data, path, *rest, **named)
    return compiled(data, os.fspath(path))


def _showwarning(message: Any, category: Any, filename: str, lineno: int, *rest: Any) -> None:
    """Shows a warning. One that points into this package is reissued at the lesson's line."""
    frame: Any = sys._getframe(1)
    while frame and (frame.f_code.co_filename, frame.f_lineno) != (filename, lineno):
        frame = frame.f_back
    if not frame or frame.f_globals.get("__package__") != OURS:
        return _usual_showwarning(message, category, filename, lineno, *rest)
    frame.f_globals.pop("__warningregistry__", None)
    while frame.f_globals.get("__package__") == OURS:
        frame = frame.f_back
    shown = frame.f_globals.setdefault("__warningregistry__", {})
    place = frame.f_code.co_filename, frame.f_lineno, frame.f_globals.get("__name__")
    return warnings.warn_explicit(message, category, *place, shown)


vars(builtins).update(KNOWN, __evaluable__=_evaluable, __routed__=_routed)
SourceFileLoader.source_to_code = _source_to_code  # type: ignore[method-assign, assignment]
warnings.showwarning = _showwarning  # type: ignore[assignment]
libraries.adjust()
