"""What one statement at the top of a Python file defines, changes and uses."""

import ast
from typing import TypeGuard

from theorylab.model.regex import regex

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# The calls by which a library's own state is changed.
SETTER = regex(r"seed|set\w*|use|rc|update|append|insert|register\w*|filterwarnings|simplefilter")
# These functions do not modify their arguments.
KEEPER = regex(r"append|extend|add|insert|update|write\w*|save\w*|dump|to_\w+")


def defined_in(node: ast.AST) -> frozenset[str]:
    """The names that the code defines at its top level, not counting imports."""
    if isinstance(node, DEFINITIONS):
        return frozenset({node.name})
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return frozenset({node.id})
    parts = (x for x in ast.iter_child_nodes(node) if not isinstance(x, ast.comprehension))
    return frozenset(name for part in parts for name in defined_in(part))


def mentioned(node: ast.AST, own: set[str] | None = None) -> set[str]:
    """The dotted names that the node reads without having assigned them first."""
    own = set() if own is None else own
    parts: list[ast.AST] = list(ast.iter_child_nodes(node))
    match node:
        case ast.Name(name, ast.Store()):
            own.add(name)
            return set()
        case ast.Name() | ast.Attribute() if dotted := dotted_name(node):
            return set() if dotted.partition(".")[0] in own else {dotted}
        case ast.AugAssign(ast.Name(name), _, value):
            return {name} - own | mentioned(value, own)
        case ast.Assign(targets, value):
            parts = [value, *targets]
        case ast.For(target, items) | ast.comprehension(target, items):
            parts.sort(key=lambda x: (x is not items, x is not target))
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            own, parts = set(own), sorted(parts, key=lambda x: not isinstance(x, ast.comprehension))
        case ast.FunctionDef(_, signature, body) | ast.AsyncFunctionDef(_, signature, body):
            inside = own | _variables(signature, body)
            return {
                x for part in parts for x in mentioned(part, set(inside if part in body else own))
            }
        case ast.Lambda(signature, result):
            return mentioned(signature, own) | mentioned(result, own | _variables(signature, []))
        case ast.Module() | ast.ClassDef() | ast.If() | ast.Try():
            # A name assigned in one branch or method may be unassigned in another.
            return {name for part in parts for name in mentioned(part, set(own))}
    return {name for part in parts for name in mentioned(part, own)}


def names_used(script: ast.Module) -> set[str]:
    """The names that cells read or import. An unused import is there for the reader to use."""
    imports = (x for x in ast.walk(script) if isinstance(x, ast.ImportFrom))
    return mentioned(script) | {x.asname or x.name for node in imports for x in node.names}


def dotted_name(node: ast.AST) -> str:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(value, name) if start := dotted_name(value):
            return f"{start}.{name}"
    return ""


def bound_by(alias: ast.alias) -> str:
    return (alias.asname or alias.name).partition(".")[0]


def is_main_guard(node: ast.AST) -> TypeGuard[ast.If]:
    return isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)


def is_for_the_author(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assert() | ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
        case ast.Expr(ast.Call(function)):
            return dotted_name(function).rpartition(".")[2].startswith("assert")
    return is_main_guard(statement)


def is_always_needed(statement: ast.stmt) -> bool:
    """Whether this is a `__future__` or star import, which following names would never reach."""
    match statement:
        case ast.ImportFrom("__future__") | ast.ImportFrom(_, [ast.alias("*")]):
            return True
    return False


def replaces(statement: ast.stmt, name: str) -> bool:
    """Whether the statement always rebinds the name."""
    match statement:
        case ast.Assign([ast.Name(target)]) | ast.AnnAssign(ast.Name(target), _, ast.expr()):
            return target == name
        case ast.With(_, body):
            return any(replaces(x, name) for x in body)
    return False


def serves(statement: ast.stmt, name: str, is_own: bool) -> bool:
    """Whether the statement defines or may mutate the name. `is_own` is false for an import."""
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return statement.name == name
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return any(bound_by(x) == name for x in aliases)
        case ast.Assign(targets):
            return any(name in _set_by(target) for target in targets)
        case ast.AnnAssign(target) | ast.AugAssign(target):
            return name in _set_by(target)
        case ast.For(target) if name in _set_by(target):
            return True
        case ast.With(items) if any(name in _set_by(x.optional_vars) for x in items):
            return True
        case ast.Expr(ast.Call(function, given)):
            called = getattr(function, "attr", "") or dotted_name(function)
            if _root(function) == name:
                is_method = isinstance(function, ast.Attribute)
                return (is_own and is_method) or bool(SETTER.fullmatch(called))
            return (
                is_own and bool(given) and _root(given[0]) == name and not KEEPER.fullmatch(called)
            )
    inside = [x for x in ast.walk(statement) if isinstance(x, ast.stmt) and x is not statement]
    return any(serves(x, name, is_own) for x in inside if not is_for_the_author(x))


def _variables(signature: ast.arguments, body: list[ast.stmt]) -> set[str]:
    parts = [x for statement in body for x in ast.walk(statement)]
    own = {x.id for x in parts if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    own |= {x.arg for x in ast.walk(signature) if isinstance(x, ast.arg)}
    return own - {name for x in parts if isinstance(x, ast.Global) for name in x.names}


def _root(node: ast.expr) -> str:
    match node:
        case ast.Subscript(value) | ast.Attribute(value) | ast.Call(ast.Attribute(value)):
            return _root(value)
    return dotted_name(node)


def _set_by(target: ast.expr | None) -> set[str]:
    if isinstance(target, ast.Tuple | ast.List):
        return {name for part in target.elts for name in _set_by(part)}
    return {_root(target.value if isinstance(target, ast.Starred) else target)} if target else set()
