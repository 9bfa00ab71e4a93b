"""Finds the name that an item was about to be given, for an error raised while it is made.

An item is made before the dict that names it, so the name is read from the calling source.
"""

import ast
import linecache
from collections.abc import Iterator
from itertools import islice
from types import FrameType

# How many callers to search, since an item may be made by a function that the experiment calls.
CALLS_BACK = 4


def name_in_callers(frame: FrameType | None) -> str | None:
    for _ in range(CALLS_BACK):
        if frame is None or frame.f_globals.get("__name__", "").startswith("pycore."):
            break
        if name := _name_in(frame):
            return name
        frame = frame.f_back
    return None


def _name_in(frame: FrameType) -> str | None:
    line, _, column, _ = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    linecache.checkcache(frame.f_code.co_filename)
    try:
        tree: ast.AST = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:
        return None

    def is_the_call(node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and (node.lineno, node.col_offset) == (line, column)

    # The walk goes from the outside in, so this ends at the innermost function.
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda) and any(map(is_the_call, ast.walk(node))):
            tree = node

    variables = [
        target.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and any(map(is_the_call, ast.walk(node.value)))
        for target in node.targets
        if isinstance(target, ast.Name)
    ]

    def holds_it(node: ast.AST) -> bool:
        is_later = isinstance(node, ast.Name) and node.lineno >= (line or 0)
        return is_the_call(node) or (is_later and ast.unparse(node) in variables)

    named = sorted(_named_values(tree), key=lambda pair: pair[1].lineno)
    return next((name for name, value in named if any(map(holds_it, ast.walk(value)))), None)


def _named_values(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    for node in ast.walk(tree):
        match node:
            case ast.Dict(keys, values):
                yield from ((ast.unparse(k), v) for k, v in zip(keys, values, strict=True) if k)
            case ast.DictComp(key, value) | ast.Assign([ast.Subscript(slice=key)], value) if value:
                yield ast.unparse(key), value  # `{**d for …}` has no value.
            case ast.Call(ast.Name("dict"), _, keywords):
                yield from ((repr(x.arg), x.value) for x in keywords if x.arg)
