"""Rewrites a lesson's syntax tree, so that numpy's integers are widened as they are created.

Code is chosen by the names that it uses, so most of it is unchanged and runs no slower. At run
time, the functions in `integers` check the values, and skip those that are not numpy's.
"""

import ast
from typing import Any

from pycore.numerics import calls
from pycore.numerics.integers import TYPES
from pycore.numerics.names import Names
from pycore.numerics.nodes import (
    attribute_is,
    block,
    helper,
    is_bare,
    is_repeatable,
    is_text,
    joined,
    load,
    member,
    name_of,
    place,
    reread,
    whole_number,
)

OPERATORS: dict[type, str] = {
    **{ast.Add: "add", ast.Sub: "sub", ast.FloorDiv: "floordiv", ast.Mod: "mod"},
    **{ast.Mult: "mul", ast.MatMult: "matmul", ast.Pow: "pow", ast.LShift: "lshift"},
}
GROWING = (ast.Mult, ast.MatMult, ast.Pow, ast.LShift)
IS_ARRAY, IS_FLOATING = ("__class__", "__ndarray__"), ("dtype", "__float64__")
LEFT_AS_THEY_ARE = ("ctx", "op", "ops", "annotation", "returns", "pattern")


class Rewriter:
    def __init__(self, names: Names) -> None:
        self.names = names
        self._counters: frozenset[str] = frozenset()

    def rewritten(self, tree: Any) -> Any:
        self.names.learn(tree)
        return self.visit(tree)

    def visit(self, node: Any) -> Any:
        return getattr(self, f"visit_{type(node).__name__}", self.descend)(node)

    def descend(self, node: Any) -> Any:
        for field in node._fields:
            inner = None if field in LEFT_AS_THEY_ARE else getattr(node, field, None)
            if type(inner) is list:
                inner[:] = [self.visit(x) if isinstance(x, ast.AST) else x for x in inner]
            elif isinstance(inner, ast.AST):
                setattr(node, field, self.visit(inner))
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.module not in ("numpy", "pylab"):
            return node
        if node.names[0].name == "*":
            types = [ast.alias(here, there, **place(node)) for there, here in TYPES.items()]
            return block(node, ast.ImportFrom("numpy", types, 0, **place(node)))
        for alias in node.names:
            if alias.name in TYPES:
                alias.name, alias.asname = TYPES[alias.name], alias.asname or alias.name
        return node

    def visit_Name(self, node: ast.Name) -> Any:
        return self._uncalled(node) if node.id in self.names.numpys else node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        return self._uncalled(node) if self.names.in_numpy(node) else self.descend(node)

    def _uncalled(self, node: ast.Name | ast.Attribute) -> ast.expr:
        """Rewrites a numpy name that is not called here, but may be passed on and called later."""
        name = self.names.in_numpy(node)
        route = calls.route_as_callback(name)
        if not isinstance(node.ctx, ast.Load) or not route:
            return self._retyped(node)
        return ast.Call(load("__callback__", node), [node, member(route, node)], [], **place(node))

    def _retyped(self, node: ast.expr) -> ast.expr:
        is_read = isinstance(getattr(node, "ctx", None), ast.Load)
        if isinstance(node, ast.Attribute) and is_read and self.names.surely_in_numpy(node):
            node.attr = TYPES.get(node.attr, node.attr)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        makes = self.names.in_numpy(node.value) in ("r_", "c_", "mgrid", "ogrid")
        self.descend(node)
        return helper("widened", node) if makes and isinstance(node.ctx, ast.Load) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        plan, usual = self.planned(node), node
        if plan.route:
            arguments = [node.func, *node.args]
            usual = ast.Call(member(plan.route, node), arguments, node.keywords, **place(node))
        if plan.after:
            usual = helper(plan.after, usual)
        if name_of(node.func) == "getattr" and node.args and self.names.in_numpy(node.args[0]):
            return ast.Call(load("__routed__", node), [usual], [], **place(node))
        short = any(plan) and calls.short_cut(node, plan, self.names)
        return ast.IfExp(*short, usual, **place(node)) if short else usual

    def planned(self, node: ast.Call) -> calls.Plan:
        """Rewrites the callee and the arguments, and returns the plan for the call itself."""
        needs_nothing, called = calls.needs_nothing(node, self.names), name_of(node.func)
        is_numpys = self.names.in_numpy(node.func)
        node.func = self._retyped(node.func) if is_numpys else self.visit(node.func)
        node.keywords = [self.visit(x) for x in node.keywords]
        # `type` and `help` must get the real function, not a Callback wrapper.
        if called not in ("type", "help") or not all(map(self.names.in_numpy, node.args)):
            node.args = [self.visit(x) for x in node.args]
        if called in ("eval", "exec") and not node.keywords:
            at = place(node)
            ready = ast.Call(load("__evaluable__", node), [node.func, *node.args], [], **at)
            node.args = [ast.Starred(ready, ast.Load(), **at)]
        return calls.Plan() if needs_nothing else calls.planned(node, self.names)

    def visit_For(self, node: ast.For) -> Any:
        """Notes the counter of a loop over a range: it is a Python int, and needs no widening."""
        usual, counter = self._counters, name_of(node.target)
        if counter and name_of(getattr(node.iter, "func", node)) == "range":
            inner = (x for statement in node.body + node.orelse for x in ast.walk(statement))
            if not any(_binds(x, counter) for x in inner):
                self._counters = usual | {counter}
        self.descend(node)
        self._counters = usual
        return node

    def is_whole(self, node: ast.expr) -> bool:
        if isinstance(node, ast.BinOp):
            return self.is_whole(node.left) and self.is_whole(node.right)
        return name_of(node) in self._counters or whole_number(node) is not None

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        if self.is_whole(node):
            return node
        is_open = self._may_wrap(node.left, node.op, node.right)
        self.descend(node)
        if not is_open:
            return node
        guarded = helper("operated", _operation(node), node.left, node.right)
        test = _are_plain(node.left, node.right)
        return ast.IfExp(test, node, guarded, **place(node)) if test else guarded

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        is_open = is_repeatable(node.target) and self._may_wrap(node.target, node.op, node.value)
        self.descend(node)
        if not is_open:
            return node
        old = reread(node.target)
        new = helper("operated_in_place", _operation(node), old, node.value)
        guarded = ast.Assign([node.target], new, **place(node))
        test = _are_plain(old, node.value)
        return ast.If(test, [node], [guarded], **place(node)) if test else guarded

    def _may_wrap(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> bool:
        """Whether the operation could overflow 32 bits, or turn a mask into 32-bit integers.

        Any operand may be a mask or a library's 32-bit array. Products and powers of those can
        overflow, but their sums are too small to.
        """
        if any(self.names.is_settled(x) or is_text(x) for x in (left, right)):
            return False
        counts = self.names.is_mask(left) or self.names.is_mask(right)
        return isinstance(operator, GROWING) or (counts and type(operator) in OPERATORS)

    def visit_Compare(self, node: ast.Compare) -> Any:
        self.descend(node)
        if len(node.ops) == 1 and not isinstance(node.ops[0], ast.Is | ast.IsNot):
            left, right = node.left, node.comparators[0]
            is_dtype = getattr(left, "attr", "") in ("dtype", "dtypes")
            for x in getattr(right, "elts", [right]):
                if name_of(x) == "int" or (is_dtype and getattr(x, "value", None) == "int"):
                    node.left = helper("beside_int", left)
            if name_of(left) == "int":
                node.comparators[0] = helper("beside_int", right)
        return node


def _binds(node: ast.AST, name: str) -> bool:
    is_stored = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    return getattr(node, "id" if is_stored else "arg", None) == name


def _operation(node: ast.BinOp | ast.AugAssign) -> ast.expr:
    in_place = "i" * isinstance(node, ast.AugAssign)
    return member(in_place + OPERATORS[type(node.op)], node, "__operator__")


def _are_plain(*operands: ast.expr) -> ast.expr | None:
    """An inline test for Python numbers or a float array, which lets a loop skip our call."""
    names = [x for x in operands if name_of(x)]
    if not names or not all(map(is_bare, operands)):
        return None
    at = place(names[0])
    kinds = (ast.Attribute(x, "__class__", ast.Load(), **at) for x in names)
    plain = [ast.Compare(x, [ast.In()], [load("__plain__", x)], **at) for x in kinds]
    floats = [attribute_is(names[0], *x) for x in (IS_ARRAY, IS_FLOATING)]
    return joined(ast.Or(), [joined(ast.And(), [*plain]), joined(ast.And(), floats)])
