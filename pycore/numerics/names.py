"""Static analysis of a lesson's names and expressions."""

import ast
import builtins
import sys

import numpy as np

from pycore.numerics.nodes import name_of

TESTS = ("is", "logical_", "notna", "notnull", "between", "duplicated", "any", "all")
SETTLING = {"arange", "zeros", "ones", "eye", "exp", "log", "log2", "sqrt", "sin", "cos", "mean"}
NUMPYS_FUNCTIONS = (np.ufunc, type(np.sum))
FROM_A_STAR = [*np.__all__, "randint", "binomial", "matrix_power"]


class Names:
    """What is known of the names in one namespace. All cells share one, and each adds to it."""

    def __init__(self) -> None:
        self.numpys = {"np": "numpy"}
        """Maps each of the lesson's names for something in numpy to numpy's own name for it."""
        self._scipys: set[str] = set()
        self._masks: set[str] = set()
        # These functions' results need no widening: they are Python's own, or are rewritten too.
        self._functions = set(vars(builtins)) - {"sum"}
        self._methods: set[str] = set()
        self._modules: set[str] = set()

    def learn(self, statement: ast.AST, is_in_class: bool = False) -> None:
        match statement:
            case ast.Import(aliases):
                for alias in aliases:
                    own = alias.asname or alias.name.partition(".")[0]
                    self._imported(
                        alias.name, alias.name if alias.asname else own, own, self._modules
                    )
            # Any module may re-export numpy's names, with a star or by name.
            case ast.ImportFrom(module, [ast.alias("*")]):
                if module not in sys.stdlib_module_names:
                    self.numpys |= {name: name for name in FROM_A_STAR}
            case ast.ImportFrom(module, aliases):
                for x in aliases:
                    self._imported(module or "", x.name, x.asname or x.name, self._functions)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                (self._methods if is_in_class else self._functions).add(name)
                if statement.col_offset == 0:
                    self.numpys.pop(name, None)
            case ast.Assign([ast.Name(name)], value) if self.is_mask(value):
                self._masks.add(name)
        for field in ("body", "orelse", "handlers", "finalbody", "cases"):
            inner = getattr(statement, field, None)
            for each in inner if isinstance(inner, list) else ():
                self.learn(each, isinstance(statement, ast.ClassDef))

    def _imported(self, module: str, name: str, own: str, pythons: set[str]) -> None:
        package = module.partition(".")[0]
        self.numpys.pop(own, None)
        pythons.discard(own)
        if package in ("numpy", "pylab") or own == "np":
            self.numpys[own] = "numpy" if name == "np" else name
        elif package == "scipy":
            self._scipys.add(own)
        elif package in sys.stdlib_module_names:
            pythons.add(own)
        elif pythons is self._functions and isinstance(vars(np).get(name), NUMPYS_FUNCTIONS):
            self.numpys[own] = name

    def in_numpy(self, node: ast.expr) -> str:
        """numpy's name for what the node refers to, such as "sum" for `np.sum`, or else ""."""
        if isinstance(node, ast.Attribute):
            return node.attr if self.in_numpy(node.value) else ""
        return self.numpys.get(name_of(node), "")

    def surely_in_numpy(self, node: ast.expr) -> str:
        """Like `in_numpy`, but only for `np.name`, since a bare name may have been reassigned."""
        is_direct = isinstance(node, ast.Attribute) and self.in_numpy(node.value) == "numpy"
        return self.in_numpy(node) if is_direct else ""

    def in_scipy(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Attribute):
            return self.in_scipy(node.value)
        return name_of(node) in self._scipys

    def is_plain(self, function: ast.expr) -> bool:
        """Whether the function is the lesson's own, Python's or the kernel's."""
        if not isinstance(function, ast.Attribute):
            return name_of(function) in self._functions or name_of(function).startswith("__")
        owner, name = name_of(function.value), function.attr
        is_known = name in self._methods or owner in self._modules or owner.startswith("__")
        return is_known and not hasattr(np.ndarray, name)

    def is_mask(self, node: ast.expr) -> bool:
        """Whether the source shows that the expression is boolean."""
        match node:
            case ast.Compare() | ast.UnaryOp(ast.Invert()):
                return True
            case ast.BinOp(left, ast.BitAnd() | ast.BitOr() | ast.BitXor(), right):
                return self.is_mask(left) or self.is_mask(right)
            case ast.Call(ast.Attribute(_, name)):
                return name.startswith(TESTS)
            case ast.Subscript(inner):
                return self.is_mask(inner)
        return name_of(node) in self._masks

    def is_settled(self, node: ast.expr) -> bool:
        """Whether the expression is a float or has 64 bits, whatever its variables hold."""
        match node:
            case ast.Constant(float()) | ast.BinOp(_, ast.Div(), _):
                return True
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Pow(), right):
                return self.is_settled(left) or self.is_settled(right)
            case ast.Call(function, [_], []):
                return self.surely_in_numpy(function) in SETTLING
        return False
