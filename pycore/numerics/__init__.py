"""Makes numpy in the browser give the same numbers, warnings and errors as on a desktop.

In WebAssembly, numpy's default integer has 32 bits, and there are no floating-point flags. Compiled
libraries rely on that integer, so the lesson's code is rewritten instead of numpy.
"""

import ast
import sys
from types import CodeType
from typing import Any, TypeVar

Tree = TypeVar("Tree", ast.Module, ast.Expression, ast.Interactive)
IN_BROWSER = sys.platform == "emscripten"

if IN_BROWSER:
    from pycore.numerics import setup


def as_on_desktop(tree: Tree) -> Tree:
    """Rewrites a cell's tree in place, before it is compiled. Does nothing outside the browser."""
    return setup.rewritten_cell(tree) if IN_BROWSER else tree


def compiled(source: str, file: str, mode: Any = "exec") -> CodeType:
    """Like `compile`, with the rewriting. An import hook rewrites the author's other modules."""
    if IN_BROWSER:
        return setup.compiled(source, file, mode)
    code: CodeType = compile(source, file, mode)
    return code


def watch_floats(wanted: bool) -> None:
    """Sets whether code compiled from now on checks for floating-point errors. Cells always do."""
    if IN_BROWSER:
        setup.watches_floats = wanted
