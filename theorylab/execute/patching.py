"""Tells from its text whether a program alters the modules that it imports."""

import ast
from collections.abc import Iterable

from theorylab.load.cell_program import joined_tree
from theorylab.load.statements import bound_by

SETTERS = {"setrecursionlimit", "seterr", "setcontext", "setdefault", "simplefilter", "update"}


def patches_modules(files: dict[str, str]) -> bool:
    return any(_patches(text) for path, text in files.items() if path.endswith(".py"))


def _patches(text: str) -> bool:
    nodes = list(ast.walk(joined_tree([text])))
    imported = {bound_by(x) for x in nodes if isinstance(x, ast.alias)}
    return any(_root(target) in imported for target in _altered(nodes))


def _altered(nodes: Iterable[ast.AST]) -> Iterable[ast.expr]:
    for node in nodes:
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store()):
                yield node
            case ast.Call(ast.Name("setattr" | "delattr"), [target, *_]):
                yield target
            case ast.Call(ast.Attribute(target, name)) if name in SETTERS:
                yield target


def _root(node: ast.expr) -> str | None:
    match node:
        case ast.Attribute(inner) | ast.Subscript(inner) | ast.Call(inner):
            return _root(inner)
    return node.id if isinstance(node, ast.Name) else None
