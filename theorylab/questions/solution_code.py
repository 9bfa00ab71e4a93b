"""Cuts out the code that `assert_matches_solution` runs as the solution."""

import ast
import builtins
from collections.abc import Iterable

from pycore.cells.messages import MATCHER
from theorylab.load.cell_program import joined_tree
from theorylab.load.statements import bound_by, defined_in, is_always_needed, mentioned, serves


def comparisons_in(checks: str) -> list[tuple[int, str]]:
    """The line of each call, and the name that it passes first, or nothing if that is no name."""
    if MATCHER not in checks or MATCHER in defined_in(tree := ast.parse(checks)):
        return []
    calls = (x for x in ast.walk(tree) if isinstance(x, ast.Call))
    return [
        (x.lineno, getattr(x.args[0], "id", "") if x.args else "")
        for x in calls
        if getattr(x.func, "id", "") == MATCHER
    ]


def program_for(
    functions: Iterable[str], solution: str, earlier: list[tuple[str, bool]]
) -> tuple[str, list[str]]:
    """The code that defines the solution's functions, and the variables that it may read.

    `earlier` has the code of each earlier cell, and whether it is a solution. The teacher's
    functions are defined again, so the reader's versions play no part. Other statements may be slow
    or random, or leave the reader a free choice, so their results are read instead.
    """
    carried: list[ast.stmt] = []
    built_in = set(vars(builtins))
    for code, is_solution in earlier:
        for statement in joined_tree([code]).body:
            bound = defined_in(statement)
            built_in -= bound
            # The cases may make instances of a given class, which the solution has to recognise.
            if _is_repeatable(statement) or (is_solution and isinstance(statement, ast.ClassDef)):
                carried.append(statement)
            else:
                carried = [x for x in carried if not bound & defined_in(x)]
    kept = needed_for(functions, [*carried, *joined_tree([solution]).body])
    reads = {name for statement in kept for name in _read(statement)}
    return ast.unparse(ast.Module(kept, [])), sorted(reads - built_in)


def needed_for(names: Iterable[str], body: list[ast.stmt]) -> list[ast.stmt]:
    """The statements that the names depend on. That leaves out demonstrations and plots."""
    wanted, kept = set(names), set[ast.stmt]()
    imports = (x for x in body if isinstance(x, ast.Import | ast.ImportFrom))
    imported = {bound_by(y) for x in imports for y in x.names}

    def is_needed(statement: ast.stmt) -> bool:
        match statement:
            # A call such as `fill_table()` can only be there for its effect.
            case ast.Expr(ast.Call(ast.Name(name), [], [])) if statement is not body[-1]:
                return any(isinstance(x, ast.FunctionDef) and x.name == name for x in body)
        is_used = any(serves(statement, x, x not in imported) for x in wanted)
        return is_used or is_always_needed(statement)

    while more := [x for x in body if x not in kept and is_needed(x)]:
        kept.update(more)
        wanted.update(*map(_read, more))
    return [x for x in body if x in kept]


def _is_repeatable(statement: ast.stmt) -> bool:
    is_lambda = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda)
    return is_lambda or isinstance(statement, ast.FunctionDef | ast.Import | ast.ImportFrom)


def _read(statement: ast.stmt) -> set[str]:
    return {name.partition(".")[0] for name in mentioned(statement)}
