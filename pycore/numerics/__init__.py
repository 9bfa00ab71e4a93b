"""Makes the browser's numpy give a lesson's code the numbers, warnings and errors of a desktop's.

WebAssembly has 32-bit pointers, which are numpy's default integer, and no floating-point flags.
Compiled libraries count on those integers, so it is the lesson's code that changes, and not numpy.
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
    """Rewrites a cell, in place, just before it is compiled. On the host it changes nothing."""
    return setup.rewritten_cell(tree) if IN_BROWSER else tree


def compiled(source: str, file: str, mode: Any = "exec") -> CodeType:
    """`compile`, for an author's text that is no cell. What it imports follows by itself."""
    if IN_BROWSER:
        return setup.compiled(source, file, mode)
    code: CodeType = compile(source, file, mode)
    return code


def watch_floats(wanted: bool) -> None:
    """Whether what is compiled from now on looks for floating-point errors, as every cell does."""
    if IN_BROWSER:
        setup.watches_floats = wanted
