"""Rewrites a lesson's syntax tree, so that its integers are widened where they are born.

It goes by names, so that most code is left as it is and costs nothing more. What it calls in
`integers` looks at the values, and passes over those that are not numpy's.
"""

import ast
import builtins
import sys
from typing import Any

import numpy as np

from pycore.numerics import integers
from pycore.numerics.integers import OPERANDS, TYPES

INTEGERS = "__integers__"
EVALUABLE = "__evaluable__"
BUILT_IN = {
    INTEGERS: integers,
    **{"__int__": int, "__ndarray__": np.ndarray},
    **{"__float64__": np.dtype(float), "__int64__": np.dtype(np.int64)},
}
"""The names that rewritten code counts on. They are made built-in ones."""


def _each(names: str, value: Any) -> dict[str, Any]:
    return dict.fromkeys(names.split(), value)


METHODS = {
    **_each("sum prod cumsum cumprod trace", "summing_itself"),
    **_each("reduce accumulate", "summing"),
    **_each("take repeat put choose searchsorted binomial", "indexing"),
    **_each("randint integers", "drawing"),
    **{"reduceat": "reducing_at", "outer": "computing"},
}
"""By a method's name, the function of `integers` that calls it."""
FUNCTIONS = {
    **dict.fromkeys(OPERANDS, "computing"),
    **_each("einsum diff vander matrix_power polyder tensordot", "converting"),
    **_each("sum prod cumsum cumprod trace nansum nanprod nancumsum nancumprod", "summing"),
    **_each("cumulative_sum cumulative_prod reduce accumulate", "summing"),
    **{"reduceat": "reducing_at", "binomial": "indexing", "randint": "drawing"},
    **{"where": "picking", "apply_along_axis": "applying", "vectorize": "vectorizing"},
    "select": "selecting",
}
"""The same for numpy's functions."""
DTYPE_PLACES = {
    **_each("dtype iinfo", (0,)),
    **_each("array asarray asanyarray ascontiguousarray astype fromiter frombuffer", (1,)),
    **_each("zeros ones empty zeros_like ones_like empty_like identity indices ndarray", (1,)),
    **_each("fromfile fromstring loadtxt genfromtxt matrix", (1,)),
    **_each("full full_like", (2,)),
    **_each("arange eye tri", (3,)),
    **_each("issubdtype can_cast promote_types result_type", (0, 1)),
}
ALSO_METHODS = {"argmax", "argmin", "argsort", "nonzero"}
"""As methods these are quicker, by more than it takes to widen their results."""
SETTLING = _each("arange zeros ones eye exp log log2 log10 log1p sqrt sin cos tanh mean", 0)
READERS = {"load", "frombuffer", "fromfile", "memmap"}
NEVER_NARROW = {
    *_each("zeros ones empty eye identity linspace mean std var median all any allclose", 0),
    *_each("isclose norm inv solve random rand randn normal standard_normal uniform seed", 0),
    *_each("shuffle dtype iinfo finfo issubdtype errstate seterr", 0),
}
KEEP_THEIR_TYPE = {
    *_each("reshape ravel flatten transpose squeeze swapaxes view astype tolist item", 0),
    *_each("max min fill", 0),
    *(name for kind in (list, dict, set, str) for name in vars(kind)),
}
"""Methods. A view that was widened would be a copy."""
TESTS = ("is", "logical_", "notna", "notnull", "between", "duplicated")
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.MatMult, ast.Pow, ast.LShift, ast.FloorDiv, ast.Mod)
LARGE = 1000


class Names:
    """What is known of one namespace. Cells share theirs, so it grows from tree to tree."""

    def __init__(self) -> None:
        self.numpys = {"np": "numpy"}
        """The name that each has in numpy."""
        self.plain = set(vars(builtins)) - {"sum"}
        """Functions and modules that return no integer of numpy's that is not wide already."""
        self.scipys: set[str] = set()
        self.masks: set[str] = set()

    def learn(self, statement: ast.AST) -> None:
        match statement:
            case ast.Import(aliases):
                for alias in aliases:
                    own = alias.asname or alias.name.partition(".")[0]
                    self._imported(alias.name, alias.name, own)
            case ast.ImportFrom(_, [ast.alias("*")]):
                self.numpys |= {name: name for name in [*np.__all__, "randint", "binomial"]}
            case ast.ImportFrom(module, aliases):
                for alias in aliases:
                    self._imported(module or "", alias.name, alias.asname or alias.name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                self.plain.add(name)
            case ast.Assign([ast.Name(name)], value) if self.is_mask(value):
                self.masks.add(name)
        for field in ("body", "orelse", "handlers", "finalbody", "cases"):
            inner = getattr(statement, field, None)
            for each in inner if isinstance(inner, list) else ():
                self.learn(each)

    def _imported(self, module: str, name: str, own: str) -> None:
        package = module.partition(".")[0]
        if package in ("numpy", "pylab"):
            self.numpys[own] = name
        elif package in sys.stdlib_module_names:
            self.plain.add(own)
        else:
            self.plain.discard(own)
            if package == "scipy":
                self.scipys.add(own)

    def in_scipy(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Attribute):
            return self.in_scipy(node.value)
        return isinstance(node, ast.Name) and node.id in self.scipys

    def in_numpy(self, node: ast.expr) -> str:
        """The last part of the name, if it leads into numpy."""
        if isinstance(node, ast.Attribute):
            return node.attr if self.in_numpy(node.value) else ""
        return self.numpys.get(node.id, "") if isinstance(node, ast.Name) else ""

    def is_mask(self, node: ast.expr) -> bool:
        """Whether it plainly holds truth values."""
        match node:
            case ast.Compare() | ast.UnaryOp(ast.Invert()):
                return True
            case ast.BinOp(left, ast.BitAnd() | ast.BitOr() | ast.BitXor(), right):
                return self.is_mask(left) or self.is_mask(right)
            case ast.Call(ast.Attribute(_, name)):
                return name.startswith(TESTS) or name in ("any", "all")
            case ast.Subscript(inner):
                return self.is_mask(inner)
        return isinstance(node, ast.Name) and node.id in self.masks


class Rewriter:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.counters: frozenset[str] = frozenset()

    def rewritten(self, tree: Any) -> Any:
        self.names.learn(tree)
        return self.visit(tree)

    def visit(self, node: Any) -> Any:
        return getattr(self, f"visit_{type(node).__name__}", self.descend)(node)

    def descend(self, node: Any) -> Any:
        """Every first answer waits for this, and ast.NodeTransformer takes twice as long."""
        for field in node._fields:
            if field in ("ctx", "op", "ops", "annotation", "returns", "pattern"):
                continue
            inner = getattr(node, field, None)
            if type(inner) is list:
                inner[:] = [self.visit(x) if isinstance(x, ast.AST) else x for x in inner]
            elif isinstance(inner, ast.AST):
                setattr(node, field, self.visit(inner))
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.module not in ("numpy", "pylab"):
            return node
        if node.names[0].name == "*":
            types = [ast.alias(there, here, **place(node)) for here, there in TYPES.items()]
            return block([node, ast.ImportFrom("numpy", types, 0, **place(node))])
        for alias in node.names:
            if alias.name in TYPES:
                alias.name, alias.asname = TYPES[alias.name], alias.asname or alias.name
        return node

    def visit_Name(self, node: ast.Name) -> Any:
        return self._named(node) if node.id in self.names.numpys else node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        return self._named(node) if self.names.in_numpy(node) else self.descend(node)

    def _named(self, node: ast.Name | ast.Attribute) -> Any:
        """Something of numpy's that is not called here."""
        name = self.names.in_numpy(node)
        route = "making" if name in ("array", "asarray", "arange") else _route(name)
        if not isinstance(node.ctx, ast.Load) or not route or name in ("vectorize", "poly1d"):
            return _retyped(node)
        return helper("callback", node, ast.Constant(route, **place(node)))

    def visit_For(self, node: ast.For) -> Any:
        """Arithmetic on the counter of a loop over a range is Python's own."""
        usual = self.counters
        if isinstance(node.target, ast.Name) and _called(node.iter) == "range":
            inner = (x for statement in node.body for x in ast.walk(statement))
            if not any(_binds(x, node.target.id) for x in inner):
                self.counters = usual | {node.target.id}
        self.descend(node)
        self.counters = usual
        return node

    def is_whole(self, node: ast.expr) -> bool:
        match node:
            case ast.BinOp(left, _, right):
                return self.is_whole(left) and self.is_whole(right)
            case ast.Name(name):
                return name in self.counters
        return whole_number(node) is not None

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        makes = self.names.in_numpy(node.value) in ("r_", "c_", "mgrid", "ogrid")
        self.descend(node)
        return helper("widened", node) if makes and isinstance(node.ctx, ast.Load) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        route, after = self.prepare(node)
        usual = node
        if route:
            arguments = [node.func, *node.args]
            usual = ast.Call(member(route, node), arguments, node.keywords, **place(node))
        usual = helper(after, usual) if after else usual
        is_bare = all(map(_is_bare, [*node.args, *(x.value for x in node.keywords)]))
        if is_bare and (short := _short_cut(node, route, self.names.in_numpy(node.func))):
            return ast.IfExp(*short, usual, **place(node))
        return usual

    def prepare(self, node: ast.Call) -> tuple[str, str]:
        """Rewrites the call's parts. Returns what is to make it, and what takes its result."""
        function, name = node.func, self.names.in_numpy(node.func)
        is_plain = self.is_plain(function)
        is_settled = self.has_settled_operand(node)
        called = _called(node)
        node.func = _retyped(function) if name else self.visit(function)
        if called not in ("type", "help") or not node.args or not self.names.in_numpy(node.args[0]):
            node.args = [self.visit(x) for x in node.args]
        node.keywords = [self.visit(x) for x in node.keywords]
        if called in ("eval", "exec") and node.args and not isinstance(node.args[0], ast.Starred):
            arguments = [node.args[0], ast.Constant(called, **place(node))]
            node.args[0] = ast.Call(load(EVALUABLE, node), arguments, [], **place(node))
        if is_settled:
            return "", ""
        if name:
            return _for_function(node, name)
        method = function.attr if isinstance(function, ast.Attribute) else ""
        if not is_plain or method in METHODS or method == "astype":
            _retype_arguments(node, (0,) if method in ("astype", "view") else ())
        if self.names.in_scipy(function):
            return "solving", ""
        if method == "integers" and len(node.args) < 4 and not _has_dtype(node):
            return "", ""
        if method in METHODS and not self.is_plain(function.value):  # type: ignore[attr-defined]
            return METHODS[method], ""
        return (
            "",
            "" if is_plain or method in NEVER_NARROW or method in KEEP_THEIR_TYPE else "widened",
        )

    def has_settled_operand(self, call: ast.Call) -> bool:
        """Whether a sum or an operation can be seen to need nothing, without running it."""
        name = self.names.in_numpy(call.func)
        route = _route(name) if name else METHODS.get(getattr(call.func, "attr", ""))
        operands = {
            "computing": call.args,
            "summing": call.args[:1],
            "summing_itself": [getattr(call.func, "value", None)],
        }
        is_usual = len(call.args) < 3 and not _has_dtype(call)
        return is_usual and any(map(self.is_settled, operands.get(route or "", ())))

    def is_settled(self, node: ast.expr | None) -> bool:
        """Whether it is floating, or else has 64 bits, whatever its names stand for."""
        match node:
            case ast.Constant(float()) | ast.BinOp(_, ast.Div(), _):
                return True
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Pow(), right):
                return self.is_settled(left) or self.is_settled(right)
            case ast.Call(function, [_], []):
                return self.names.in_numpy(function) in SETTLING
        return False

    def is_plain(self, function: ast.expr) -> bool:
        """Whether it is the lesson's own or Python's."""
        if isinstance(function, ast.Attribute):
            if function.attr in self.names.plain and function.attr not in vars(builtins):
                return not hasattr(np.ndarray, function.attr)
            function = function.value
        return isinstance(function, ast.Name) and (
            function.id in self.names.plain or function.id.startswith("__")
        )

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        if self.is_whole(node):
            return node
        is_narrow = self.count_operands(node)
        return helper("widened", node) if is_narrow else node

    def count_operands(self, node: ast.BinOp) -> bool:
        """A mask times an integer has the default type. Returns whether the result still may."""
        masks = {side: self.names.is_mask(getattr(node, side)) for side in ("left", "right")}
        self.descend(node)
        if not isinstance(node.op, ARITHMETIC):
            return False
        for side, other in (("left", node.right), ("right", node.left)):
            operand, factor = getattr(node, side), whole_number(other)
            if factor is None or isinstance(operand, ast.Constant | ast.List):
                continue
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
        return block([node, ast.Assign([node.target], wide, **place(node))])

    def visit_Compare(self, node: ast.Compare) -> Any:
        self.descend(node)
        if len(node.ops) == 1 and not isinstance(node.ops[0], ast.Is | ast.IsNot):
            left, right = node.left, node.comparators[0]
            is_dtype = isinstance(left, ast.Attribute) and left.attr in ("dtype", "dtypes")
            for x in getattr(right, "elts", [right]):
                if _is_int(x) or (is_dtype and getattr(x, "value", None) == "int"):
                    node.left = helper("beside_int", left)
            if _is_int(left):
                node.comparators[0] = helper("beside_int", right)
        return node


def _route(name: str) -> str:
    ufunc = vars(np).get(name)
    if isinstance(ufunc, np.ufunc):
        return "computing" if any(types.endswith("l") for types in ufunc.types) else ""
    return str(FUNCTIONS.get(name, ""))


def _for_function(node: ast.Call, name: str) -> tuple[str, str]:
    is_typed = _retype_arguments(node, DTYPE_PLACES.get(name, ()))
    if name in ("array", "asarray") and len(node.args) == 1 and not node.keywords:
        is_typed = _holds_whole_numbers(node.args[0])
        if is_typed:
            node.args.append(load("__int64__", node))
    if name in READERS:
        return "", "kept"
    if name == "where" and all(whole_number(x) in range(LARGE) for x in node.args[1:]):
        return "", "widened"
    if route := _route(name):
        return route, ""
    is_wide = is_typed or name in NEVER_NARROW or isinstance(vars(np).get(name), np.ufunc)
    return "", "" if is_wide else "widened"


def _short_cut(call: ast.Call, route: str, name: str) -> tuple[ast.expr, ast.expr] | None:
    """A test, and what may run in place of the call if it holds.

    A call of ours would add half to the time of a call of numpy's that has nothing else to do.
    """
    at = place(call)
    names = [x for x in call.args if isinstance(x, ast.Name)]
    if name == "arange" and not call.keywords and 0 < len(call.args) < 4:
        tests = [_is(x, "__class__", "__int__") for x in call.args if whole_number(x) is None]
        wide = ast.Call(
            call.func, call.args, [ast.keyword("dtype", load("__int64__", call), **at)], **at
        )
        return _joined(ast.And(), tests or [ast.Constant(True, **at)]), wide
    if name in ALSO_METHODS and call.args[:1] == names[:1] != []:
        method = ast.Attribute(names[0], name, ast.Load(), **at)
        direct = ast.Call(method, call.args[1:], call.keywords, **at)
        return _is(names[0], "__class__", "__ndarray__"), helper("widened", direct)
    if route == "summing_itself":
        names = [x for x in [call.func.value] if isinstance(x, ast.Name)]  # type: ignore[attr-defined]
    elif route != "computing" and (route != "summing" or call.args[:1] != names[:1]):
        return None
    if not names:
        return None
    is_wide = _joined(ast.Or(), [_is(names[0], "dtype", x) for x in ("__float64__", "__int64__")])
    return _joined(ast.And(), [_is(names[0], "__class__", "__ndarray__"), is_wide]), call


def _is(owner: ast.expr, attribute: str, known: str) -> ast.expr:
    found = ast.Attribute(owner, attribute, ast.Load(), **place(owner))
    return ast.Compare(found, [ast.Is()], [load(known, owner)], **place(owner))


def _joined(operator: ast.boolop, tests: list[ast.expr]) -> ast.expr:
    return ast.BoolOp(operator, tests, **place(tests[0])) if tests[1:] else tests[0]


def _is_bare(node: ast.expr) -> bool:
    """Whether it may be written twice, and read twice."""
    return isinstance(node, ast.Name | ast.Constant) or whole_number(node) is not None


def _has_dtype(call: ast.Call) -> bool:
    return any(x.arg in ("dtype", None) for x in call.keywords)


def _called(node: ast.expr) -> str:
    return getattr(getattr(node, "func", None), "id", "")


def _binds(node: ast.AST, name: str) -> bool:
    is_stored = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    return getattr(node, "id" if is_stored else "arg", None) == name


def _retype_arguments(node: ast.Call, places: tuple[int, ...]) -> bool:
    """Returns whether the call plainly says what type it wants."""
    said = []

    def retyped(argument: ast.expr) -> ast.expr:
        text = getattr(argument, "id", None) or getattr(argument, "attr", "")
        is_literal = text in ("int", "float", "bool", "complex") or text in np.sctypeDict
        said.append(is_literal and text not in vars(np.dtype) and len(text) > 2)
        if _is_int(argument):
            return member("int64", argument)
        return (
            argument if said[-1] or isinstance(argument, ast.Starred) else helper("dtype", argument)
        )

    node.args = [retyped(x) if i in places else x for i, x in enumerate(node.args)]
    for keyword in node.keywords:
        if keyword.arg in ("dtype", "otypes"):
            keyword.value = retyped(keyword.value)
    return any(said)


def _retyped(node: Any) -> Any:
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
        node.attr = TYPES.get(node.attr, node.attr)
    return node


def _is_int(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "int"


def _holds_whole_numbers(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return bool(node.elts) and all(map(_holds_whole_numbers, node.elts))
    size = whole_number(node)
    return size is not None and size < 2**63 and not isinstance(node, ast.BinOp)


def whole_number(node: ast.expr) -> int | None:
    """Its size, if it is an integer that is written out. A power, such as 10**9, is large."""
    match node:
        case ast.Constant(value) if type(value) is int:
            return value
        case ast.UnaryOp(ast.USub(), inner):
            return whole_number(inner)
        case ast.BinOp(ast.Constant(int()), ast.Pow(), ast.Constant(int())):
            return LARGE
    return None


def _counted_unless_plain(name: ast.Name) -> ast.expr:
    """A loop over Python's own numbers should not pay for a call."""
    kind = ast.Attribute(name, "__class__", ast.Load(), **place(name))
    is_plain = ast.Compare(kind, [ast.In()], [member("PLAIN", name)], **place(name))
    return ast.IfExp(is_plain, name, helper("counted", name), **place(name))


def place(node: Any) -> dict[str, Any]:
    return {key: getattr(node, key, None) for key in ast.expr._attributes}


def load(name: str, at: ast.AST) -> ast.Name:
    return ast.Name(name, ast.Load(), **place(at))


def member(name: str, at: ast.AST, module: str = INTEGERS) -> ast.Attribute:
    # Python blames a call on the last line of its attribute, so that must be the first of `at`.
    start = place(at)
    start |= {"end_lineno": start["lineno"], "end_col_offset": start["col_offset"]}
    return ast.Attribute(ast.Name(module, ast.Load(), **start), name, ast.Load(), **start)


def helper(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(member(name, arguments[0]), list(arguments), [], **place(arguments[0]))


def block(statements: list[ast.stmt]) -> ast.stmt:
    at = place(statements[0])
    return ast.If(ast.Constant(True, **at), statements, [], **at)
