"""Connects the rewriting to the browser's Python. Importing this module does so."""

import ast
import builtins
import os
import sys
import warnings
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from pycore.numerics import libraries, rewriting

LIBRARIES = "/lib/"
OURS = "pycore.numerics"

watches_floats = False
_cells = rewriting.Names()
_usual_source_to_code = SourceFileLoader.source_to_code
_usual_showwarning = warnings.showwarning


def rewritten_cell(tree: Any) -> Any:
    global watches_floats
    watches_floats = True
    # At the top of a cell, a name is found in a third of the time that a built-in one takes.
    vars(sys.modules["__main__"]).update(rewriting.BUILT_IN)
    return _rewritten(tree, _cells)


def compiled(source: Any, file: str, mode: str = "exec", names: Any = None) -> CodeType:
    tree = _rewritten(ast.parse(source, file, mode), names or rewriting.Names())
    code: CodeType = compile(tree, file, mode, dont_inherit=True)
    return code


def _rewritten(tree: Any, names: rewriting.Names) -> Any:
    if not watches_floats:
        return rewriting.Rewriter(names).rewritten(tree)
    # An experiment seldom needs these, and its first answer should not wait for them.
    import_module(f"{OURS}.floats").start_watching()
    return import_module(f"{OURS}.watching").Watcher(names).rewritten(tree)


def _evaluable(source: object, mode: str) -> object:
    if not isinstance(source, str):
        return source
    text = source.lstrip(" \t") if mode == "eval" else source
    return compile(
        rewriting.Rewriter(_cells).rewritten(ast.parse(text, "<string>", mode)), "<string>", mode
    )


def _source_to_code(loader: Any, data: Any, path: Any, *rest: Any, **named: Any) -> CodeType:
    if os.path.normpath(path).startswith(LIBRARIES):
        return _usual_source_to_code(loader, data, path, *rest, **named)
    return compiled(data, os.fspath(path))


def _showwarning(message: Any, category: Any, filename: str, lineno: int, *rest: Any) -> None:
    """A warning that names a line of ours is given again, for the lesson's line."""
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


vars(builtins).update(rewriting.BUILT_IN | {rewriting.EVALUABLE: _evaluable})
SourceFileLoader.source_to_code = _source_to_code  # type: ignore[method-assign, assignment]
warnings.showwarning = _showwarning  # type: ignore[assignment]
libraries.adjust()
