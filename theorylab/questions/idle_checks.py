"""Finds the checks that would pass any code, because they never run or cannot fail."""

import ast
from collections.abc import Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def idle_checks(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The line and the cause of each."""
    used = {x.id for x in ast.walk(tree) if isinstance(x, ast.Name)}
    for node in tree.body:
        if (
            isinstance(node, DEFINITIONS)
            and not used & {node.name, "globals"}
            and _has_checks(node)
        ):
            yield node.lineno, f"nothing calls {node.name}, so its checks never run; call it below"
        for line in node.body if isinstance(node, ast.For) else [node]:
            if isinstance(line, ast.Expr) and isinstance(line.value, ast.Compare):
                yield line.lineno, "this comparison checks nothing; put assert before it"
    for check in ast.walk(tree):
        match check:
            case ast.Assert(ast.Tuple([_, *_])):
                yield check.lineno, "a tuple is always true; remove the parentheses"
            case ast.Assert(ast.GeneratorExp()):
                yield check.lineno, "a generator is always true; write all(…) around it"
            case ast.Assert(_, ast.Constant(int() | float())):
                yield check.lineno, "the number after the comma is only a message; compare with =="


def _has_checks(tree: ast.AST) -> bool:
    """Whether it has an assert, or names a function such as `assertEqual`."""
    return any(
        isinstance(x, ast.Assert) or "assert" in getattr(x, "attr", getattr(x, "id", ""))
        for x in ast.walk(tree)
    )
