"""Rewrites a lesson's arithmetic, so that `floats` sees its operands and its results.

A check costs more than a small operation. So code in loops and functions is compiled both with and
without checks, and the flag IS_WATCHING chooses between the two at run time.
"""

import ast
from typing import Any

from pycore.numerics.calls import KEEP_THEIR_TYPE
from pycore.numerics.floats import FLOATS, IS_WATCHING, METHODS, OPERATORS
from pycore.numerics.names import Names
from pycore.numerics.nodes import (
    copied,
    helper,
    is_repeatable,
    is_text,
    load,
    member,
    place,
    reread,
    whole_number,
)
from pycore.numerics.rewriting import Rewriter

SEQUENCES = (ast.List, ast.Tuple, ast.ListComp)


class Watcher(Rewriter):
    def __init__(self, names: Names) -> None:
        super().__init__(names)
        self._watches: bool | None = True
        """Whether the code being visited gets checks. None means that the flag decides."""

    def _in_mode(self, watches: bool | None, visit: Any, node: Any) -> Any:
        usual, self._watches = self._watches, watches
        try:
            return visit(node)
        finally:
            self._watches = usual

    def _repeated(self, node: ast.AST) -> Any:
        return self._in_mode(None, self.descend, node)

    def visit_For(self, node: ast.For) -> Any:
        return self._in_mode(None, super().visit_For, node)

    visit_AsyncFor = visit_While = _repeated
    visit_FunctionDef = visit_AsyncFunctionDef = visit_Lambda = _repeated
    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _repeated

    def _both_ways(self, node: Any) -> Any:
        watched = self._in_mode(True, self.visit, copied(node))
        plain = self._in_mode(False, self.visit, node)
        if isinstance(node, ast.stmt):
            return ast.If(load(IS_WATCHING, node), [watched], [plain], **place(node))
        return ast.IfExp(load(IS_WATCHING, node), watched, plain, **place(node))

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        is_safe = self.is_whole(node) or not _may_fail(node.left, node.op, node.right)
        if self._watches is False or is_safe:
            return super().visit_BinOp(node)
        if self._watches is None:
            return self._both_ways(node)
        self.descend(node)
        return _operation("operated", node, node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        is_open = is_repeatable(node.target) and _may_fail(node.target, node.op, node.value)
        if self._watches is False or not is_open:
            return super().visit_AugAssign(node)
        if self._watches is None:
            return self._both_ways(node)
        self.descend(node)
        new = _operation("operated_in_place", node, reread(node.target), node.value)
        return ast.Assign([node.target], new, **place(node))

    def visit_Call(self, node: ast.Call) -> Any:
        name = self.names.in_numpy(node.func)
        method = getattr(node.func, "attr", "")
        if name in ("errstate", "seterr"):
            super().visit_Call(node)
            node.func, node.args = member("setting", node, FLOATS), [node.func, *node.args]
            return node
        is_foreign = not (self.names.is_plain(node.func) or method in KEEP_THEIR_TYPE)
        if self._watches is False or not (name or is_foreign or method in METHODS):
            return super().visit_Call(node)
        if self._watches is None:
            return self._both_ways(node)
        route, after = self.planned(node)
        arguments = [node.func, member(route, node)] if route else [node.func]
        node.func = ast.Call(member("watched", node, FLOATS), arguments, [], **place(node))
        return helper(after, node) if after else node


def _may_fail(left: ast.expr, operator: ast.operator, right: ast.expr) -> bool:
    has_no_numbers = is_text(left) or is_text(right) or isinstance(left, SEQUENCES)
    if has_no_numbers or type(operator).__name__ not in OPERATORS:
        return False
    if isinstance(left, ast.Constant) and isinstance(right, ast.Constant):
        return False
    if isinstance(operator, ast.Add | ast.Sub):
        return whole_number(left) is None and whole_number(right) is None
    return True


def _operation(name: str, node: ast.BinOp | ast.AugAssign, *operands: ast.expr) -> ast.Call:
    operator = ast.Constant(type(node.op).__name__, **place(node))
    return ast.Call(member(name, node, FLOATS), [operator, *operands], [], **place(node))
