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
    calls = (x for x in ast.walk(tree) if isinstance(x, ast.Call))
    for line in _unguarded(tree, {y.id for x in calls for y in x.args if isinstance(y, ast.Name)}):
        if isinstance(line, ast.Expr) and _compares(line.value):
            yield line.lineno, "this comparison checks nothing; put assert before it"
    for check in ast.walk(tree):
        match check:
            case ast.Assert(ast.Tuple([_, *_])):
                yield check.lineno, "a tuple is always true; remove the parentheses"
            case ast.Assert(ast.GeneratorExp()):
                yield check.lineno, "a generator is always true; write all(…) around it"
            case ast.Assert(ast.ListComp(item, loops)) if _compares(item) and not loops[-1].ifs:
                yield check.lineno, "a list is true whatever it holds; write all(…) around it"
            case ast.Assert(ast.Constant(str(text))) if text:
                yield check.lineno, "a string is always true; remove the quotes"
            case ast.Assert(ast.Attribute(inner, "all" | "any" as name)) if _compares(inner):
                yield check.lineno, f"a method is always true; call it, as .{name}()"
            case ast.Assert(_, ast.Constant(int() | float())):
                yield check.lineno, "the number after the comma is only a message; compare with =="


def _unguarded(node: ast.AST, passed: set[str]) -> Iterator[ast.AST]:
    """Skips `try`, `with` and `passed` functions, where a comparison may be there only to raise."""
    yield node
    is_passed = isinstance(node, ast.FunctionDef) and node.name in passed
    if not is_passed and not isinstance(node, ast.Try | ast.With):
        for part in ast.iter_child_nodes(node):
            yield from _unguarded(part, passed)


def _compares(value: ast.expr) -> bool:
    match value:
        case ast.Tuple([first, _]) | ast.Call(ast.Attribute(first, "all" | "any"), []):
            return _compares(first)
        case ast.BoolOp(_, parts):
            return all(map(_compares, parts))
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in ("allclose", "isclose", "array_equal")
    return isinstance(value, ast.Compare)


def _has_checks(tree: ast.AST) -> bool:
    """Whether it has an assert, or names a function such as `assertEqual`."""
    return any(
        isinstance(x, ast.Assert) or "assert" in getattr(x, "attr", getattr(x, "id", ""))
        for x in ast.walk(tree)
    )
