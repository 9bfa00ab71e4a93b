"""The imports that checks count on, though a right answer may do without them."""

import ast
from collections.abc import Iterator

from pycore.cells.asserts import defined_by
from theorylab.load.cell_program import joined_tree


def borrowed_imports(checks: str, given: list[str], solution: str) -> list[str]:
    """`given` are the cells up to and with the exercise's. What is asked for is never lent."""
    wanted, solved = _read_in(ast.parse(checks)), joined_tree([solution])
    asked = defined_by(solved) | defined_by(joined_tree(given[-1:]))
    lent = {name: text for name, text, _ in _imports(joined_tree(given))}
    for name, text, is_module in _imports(solved):
        # An import that the solution makes no use of may be the very answer.
        if name in _read_in(solved) or name.startswith("assert") or (is_module and wanted & asked):
            lent[name] = text
    return [text for name, text in lent.items() if name in wanted - asked]


def _imports(tree: ast.Module) -> Iterator[tuple[str, str, bool]]:
    """Each name, a statement that binds it alone, and whether it is surely a module."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield name, ast.unparse(ast.Import([alias])), True
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                statement = ast.ImportFrom(node.module, [alias], node.level)
                yield alias.asname or alias.name, ast.unparse(statement), False


def _read_in(tree: ast.Module) -> set[str]:
    return {x.id for x in ast.walk(tree) if isinstance(x, ast.Name)}
