"""Finds the imports that checks rely on, since a right answer may omit or shadow them."""

import ast
import builtins
from collections.abc import Iterator

from theorylab.load.cell_program import joined_tree
from theorylab.load.statements import bound_by, defined_in


def borrowed_imports(checks: str, given: list[str], solutions: list[str]) -> list[str]:
    """The import statements to run before the checks, never for a name the student must define.

    `given` is the code of the cells up to and including the exercise's, and `solutions` that of
    their solutions.
    """
    earlier, solved = joined_tree(given), joined_tree(solutions[-1:])
    checking = ast.parse(checks)
    wanted = _names_in(checking)
    defined = {*defined_in(earlier), *defined_in(joined_tree(solutions))}
    imported = {name: text for name, text, _ in _imports(earlier)}
    lent = {x: f"from builtins import {x}" for x in wanted & vars(builtins).keys()} | imported
    for name, text, is_module in _imports(solved):
        # An import that the solution never uses may itself be the answer.
        is_tool = name in _names_in(solved) or name.startswith("assert")
        if is_tool or (is_module and wanted & defined_in(solved)):
            lent[name] = text
        elif lent.get(name) != text:
            defined.add(name)
    stars = [text for name, text, _ in _imports(earlier) if name == "*"]
    if any(name == "*" and text not in stars for name, text, _ in _imports(solved)):
        defined |= vars(builtins).keys()
    names = sorted(x for x in wanted - defined if x[0] != "_")
    # Only a run shows what a star imports, so each name is tried. An import that fails is skipped.
    named = {*imported, *(x for x, _, _ in _imports(solved)), *defined_in(checking)}
    free = [x for x in names if x not in named]
    tried = [star.removesuffix("*") + name for star in stars for name in free]
    return [*(lent[x] for x in names if x in lent), *tried]


def _imports(tree: ast.Module) -> Iterator[tuple[str, str, bool]]:
    """Yields each imported name, its own import statement, and whether it is surely a module."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield bound_by(alias), ast.unparse(ast.Import([alias])), True
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                statement = ast.ImportFrom(node.module, [alias], node.level)
                yield bound_by(alias), ast.unparse(statement), False


def _names_in(tree: ast.Module) -> set[str]:
    return {x.id for x in ast.walk(tree) if isinstance(x, ast.Name)}
