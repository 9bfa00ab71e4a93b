"""Rewrites numpy's packages to import their parts at first use: a lesson needs few of them."""

import ast
import re

from theorylab.runtime.archives import Files
from theorylab.runtime.inside.late import Homes

DEFERRED = {
    "numpy": r"numpy\.(lib\.\w+|matrixlib)",
    "numpy.lib": r"numpy\.lib\.\w+",
    "numpy.random": r"numpy\.random\.\w+",
}
ALSO_IN_MTRAND = ["RandomState", "get_bit_generator", "set_bit_generator"]
# numpy imports numpy.linalg, a megabyte of LAPACK, for the sake of these few functions.
FROM_LINALG = {
    "numpy/matrixlib/defmatrix.py": "matrix_power",
    "numpy/lib/_polynomial_impl.py": "eigvals, inv, lstsq",
}


def deferred(sources: Files) -> Files:
    """The numpy files that are rewritten to import lazily."""
    changed = {}
    for package, pattern in DEFERRED.items():
        path = f"{package.replace('.', '/')}/__init__.py"
        changed[path] = _Deferrer(package, pattern).rewritten(sources[path])
    for path, functions in FROM_LINALG.items():
        eager = f"from numpy.linalg import {functions}\n".encode()
        if eager not in sources[path]:
            raise ValueError(f"the pinned numpy has changed: {path} no longer holds {eager!r}")
        late = f"from _theorylab.late import {functions}\n".encode()
        changed[path] = sources[path].replace(eager, late)
    return changed


class _Deferrer(ast.NodeTransformer):
    def __init__(self, package: str, pattern: str) -> None:
        self._package = package
        self._pattern = pattern
        self._homes: Homes = {}
        self._public: list[str] = []

    def rewritten(self, source: bytes) -> bytes:
        body = ast.unparse(self.visit(ast.parse(source)))
        defer = f"__import__('_theorylab.late').late.defer(globals(), {self._homes})"
        return f"{body}\n{defer}\n".encode()

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.level == 1:
            node.names = [alias for alias in node.names if not self._takes(node.module, alias)]
        return node if node.names else ast.Pass()

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if ast.unparse(node).startswith("__all__ = ["):
            self._public = ast.literal_eval(node.value)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """Inlines a deferred module's `__all__`, or numpy would import the module to read it."""
        if match := re.fullmatch(r"(lib\.\w+|_mat)\.__all__", ast.unparse(node)):
            module = f"numpy.{match[1].replace('_mat', 'matrixlib')}"
            names = [x for x, (home, name) in self._homes.items() if name and home == module]
            return ast.parse(repr(names), mode="eval").body
        return self.generic_visit(node)

    def _takes(self, within: str | None, alias: ast.alias) -> bool:
        # `from . import a` and `from .lib import a` name modules; the others name their contents.
        is_module = within in (None, "lib")
        module = ".".join(filter(None, [self._package, within, alias.name if is_module else ""]))
        if not re.fullmatch(self._pattern, module):
            return False
        if alias.name == "*":
            self._homes |= {x: (module, x) for x in [*self._public, *ALSO_IN_MTRAND]}
        else:
            self._homes[alias.asname or alias.name] = module, "" if is_module else alias.name
        if within and "." not in within and not is_module:
            self._homes[within] = module, ""
        return True
