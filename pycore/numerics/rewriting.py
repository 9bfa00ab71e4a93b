"""Rewrites a lesson's syntax tree, so that its integers are widened where they are born.

It goes by names, so that most code is left as it is and costs nothing more. What it calls in
`integers` looks at the values, and passes over those that are not numpy's.
"""

import ast
from typing import Any

from pycore.numerics import calls
from pycore.numerics.integers import TYPES
from pycore.numerics.names import Names
from pycore.numerics.nodes import LARGE, block, helper, load, member, name_of, place, whole_number

ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.MatMult, ast.Pow, ast.LShift, ast.FloorDiv, ast.Mod)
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
        """Something of numpy's that is not called here, but may be elsewhere."""
        name = self.names.in_numpy(node)
        route = "making" if name in ("array", "asarray", "arange") else calls.route_of(name)
        if not isinstance(node.ctx, ast.Load) or not route or name in ("vectorize", "poly1d"):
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
        short = any(plan) and calls.short_cut(node, plan, self.names)
        return ast.IfExp(*short, usual, **place(node)) if short else usual

    def planned(self, node: ast.Call) -> calls.Plan:
        """Rewrites the parts of the call, and says what the whole needs."""
        needs_nothing, called = calls.needs_nothing(node, self.names), name_of(node.func)
        is_numpys = self.names.in_numpy(node.func)
        node.func = self._retyped(node.func) if is_numpys else self.visit(node.func)
        node.keywords = [self.visit(x) for x in node.keywords]
        # These would tell a callback from the function itself.
        if called not in ("type", "help") or not all(map(self.names.in_numpy, node.args)):
            node.args = [self.visit(x) for x in node.args]
        if called in ("eval", "exec") and not node.keywords:
            at = place(node)
            ready = ast.Call(load("__evaluable__", node), [node.func, *node.args], [], **at)
            node.args = [ast.Starred(ready, ast.Load(), **at)]
        return calls.Plan() if needs_nothing else calls.planned(node, self.names)

    def visit_For(self, node: ast.For) -> Any:
        """Arithmetic on the counter of a loop over a range is Python's own."""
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
        return helper("widened", node) if self.count_operands(node) else node

    def count_operands(self, node: ast.BinOp) -> bool:
        """A mask times an integer has the default type. Returns whether the result still may."""
        masks = {side: self.names.is_mask(getattr(node, side)) for side in ("left", "right")}
        is_settled = self.names.is_settled(node)
        self.descend(node)
        if is_settled or not isinstance(node.op, ARITHMETIC):
            return False
        for side, other in (("left", node.right), ("right", node.left)):
            operand, factor = getattr(node, side), whole_number(other)
            if factor is None or isinstance(operand, ast.Constant | ast.List):
                continue
            # Any operand may be a mask. Looking at each would slow all arithmetic.
            is_product = isinstance(node.op, ast.Mult)
            if isinstance(operand, ast.Name) and (masks[side] or is_product):
                setattr(node, side, _counted_unless_plain(operand))
            elif masks[side] or (is_product and (factor == 1 or factor >= LARGE)):
                setattr(node, side, helper("counted", operand))
            return False
        return any(masks.values())

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        counts = isinstance(node.op, ARITHMETIC) and self.names.is_mask(node.value)
        self.descend(node)
        if not counts or not isinstance(node.target, ast.Name):
            return node
        wide = helper("widened", load(node.target.id, node))
        return block(node, ast.Assign([node.target], wide, **place(node)))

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


def _counted_unless_plain(name: ast.Name) -> ast.expr:
    """A loop over Python's own numbers should not pay for a call."""
    kind = ast.Attribute(name, "__class__", ast.Load(), **place(name))
    is_plain = ast.Compare(kind, [ast.In()], [load("__plain__", name)], **place(name))
    return ast.IfExp(is_plain, name, helper("counted", name), **place(name))
