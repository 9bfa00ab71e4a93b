"""Builds and inspects AST nodes. Each new node takes the position of the code that it is for."""

import ast
from typing import Any

INTEGERS = "__integers__"
LARGE = 1000
WITH_EFFECTS = (ast.Call, ast.NamedExpr, ast.Await, ast.Yield, ast.YieldFrom)


def place(node: Any) -> dict[str, Any]:
    return {key: getattr(node, key, None) for key in ast.expr._attributes}


def load(name: str, at: ast.AST) -> ast.Name:
    return ast.Name(name, ast.Load(), **place(at))


def member(name: str, at: ast.AST, module: str = INTEGERS) -> ast.Attribute:
    # A traceback shows a call at the last line of its attribute, so the attribute must end on the
    # first line of `at`.
    start = place(at)
    start |= {"end_lineno": start["lineno"], "end_col_offset": start["col_offset"]}
    return ast.Attribute(ast.Name(module, ast.Load(), **start), name, ast.Load(), **start)


def helper(name: str, *arguments: ast.expr) -> ast.Call:
    """A call of a function in `integers`."""
    return ast.Call(member(name, arguments[0]), list(arguments), [], **place(arguments[0]))


def block(*statements: ast.stmt) -> ast.stmt:
    at = place(statements[0])
    return ast.If(ast.Constant(True, **at), list(statements), [], **at)


def attribute_is(owner: ast.expr, attribute: str, known: str) -> ast.expr:
    found = ast.Attribute(owner, attribute, ast.Load(), **place(owner))
    return ast.Compare(found, [ast.Is()], [load(known, owner)], **place(owner))


def joined(operator: ast.boolop, tests: list[ast.expr]) -> ast.expr:
    return ast.BoolOp(operator, tests, **place(tests[0])) if tests[1:] else tests[0]


def name_of(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else ""


def is_bare(node: ast.expr) -> bool:
    """Whether the node is a name or a literal, and so is safe and cheap to evaluate twice."""
    return isinstance(node, ast.Name | ast.Constant) or whole_number(node) is not None


def is_repeatable(target: ast.expr) -> bool:
    return not any(isinstance(x, WITH_EFFECTS) for x in ast.walk(target))


def is_text(node: ast.expr) -> bool:
    is_written = isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
    return is_written or isinstance(node, ast.JoinedStr)


def reread(target: ast.expr) -> Any:
    """The target of an assignment, as an expression."""
    read = copied(target)
    read.ctx = ast.Load()
    return read


def copied(node: Any) -> Any:
    """A deep copy of a tree, several times faster than copy.deepcopy."""
    if type(node) is list:
        return [copied(x) for x in node]
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    keys = node._fields + node._attributes
    return type(node)(**{key: copied(x) for key, x in vars(node).items() if key in keys})


def whole_number(node: ast.expr) -> int | None:
    """The absolute value of an integer literal, or None. A power, such as 10**9, gives LARGE."""
    match node:
        case ast.Constant(value) if type(value) is int:
            return value
        case ast.UnaryOp(ast.USub(), inner):
            return whole_number(inner)
        case ast.BinOp(ast.Constant(int()), ast.Pow(), ast.Constant(int())):
            return LARGE
    return None
