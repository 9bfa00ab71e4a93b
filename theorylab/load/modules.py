"""Follows names through the author's Python files, and cuts a file down to some of them."""

import ast
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import cache

from theorylab.load.cell_program import joined_tree

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)

Name = tuple[str, str]
"""A file's path, and a name at its top level."""


class Modules:
    """`entry` is the path of one of the `texts`, or of the lesson whose cells are the `script`."""

    def __init__(
        self, texts: Mapping[str, str], entry: str, script: ast.Module | None = None
    ) -> None:
        self.entry = entry
        self.texts = {path: text for path, text in texts.items() if path.endswith(".py")}
        self._trees = {path: joined_tree([text]) for path, text in self.texts.items()}
        self._trees |= {entry: script} if script else {}
        self._imports = cache(self._imports_of)
        self._statements = cache(self._statements_of)
        self.defined = cache(lambda path: defined_in(self.texts.get(path, "")))

    def reach(self, mentions: Iterable[str]) -> set[Name]:
        """All that is needed by these dotted names, as they are meant in the entry."""
        return self.closure(x for name in mentions for x in self._meant(self.entry, name))

    def closure(self, names: Iterable[Name]) -> set[Name]:
        found, pending = set[Name](), list(names)
        while pending:
            path, name = needed = pending.pop()
            if needed not in found:
                found.add(needed)
                serving = (x for x in self._statements(path) if _serves(x, {name}))
                mentions = {dotted for statement in serving for dotted in mentioned(statement)}
                pending += [x for dotted in mentions for x in self._meant(path, dotted)]
        return found

    def holders(self, expression: ast.expr, path: str = "", depth: int = 0) -> set[Name]:
        """Where the value of this expression is written down, if it is only looked up."""
        path = path or self.entry
        match expression:
            case (
                ast.Subscript(value)
                | ast.Call(ast.Attribute(value, "get"))
                | ast.Call(ast.Name("round" | "float" | "int" | "str"), [value, *_])
            ):
                return self.holders(value, path, depth)
            case ast.Call(function, [], []):
                dotted = _dotted(function)
                meant = self._meant(path, dotted)
                # A method, as in `heights.mean()`, works on something that is no answer itself.
                is_method = "." in dotted and not any(dotted.endswith(f".{x}") for _, x in meant)
                return set() if is_method else meant
        found = self._meant(path, _dotted(expression))
        for home, name in list(found) if depth < 10 else ():
            for statement in self._statements(home):
                if isinstance(statement, ast.Assign) and _serves(statement, {name}):
                    found |= self.holders(statement.value, home, depth + 1)
        return found

    def tree(self, path: str, needed: set[Name] | None) -> ast.Module:
        """All of it, or the statements that serve what is `needed`."""
        if needed is None:
            return self._trees[path]
        names = {name for home, name in needed if home == path}
        return ast.Module([x for x in self._statements(path) if _serves(x, names)], [])

    def cut(self, path: str, needed: set[Name]) -> str:
        """Whole statements are kept, without the comments between them."""
        names = {name for home, name in needed if home == path}
        text, previous = "", None
        for statement in self.tree(path, needed).body:
            if previous:
                is_apart = isinstance(previous, DEFINITIONS) or isinstance(statement, DEFINITIONS)
                text += "\n\n" * is_apart
            text += _written(statement, self.texts[path], names) + "\n"
            previous = statement
        return text

    def _statements_of(self, path: str) -> list[ast.stmt]:
        return [x for x in self._trees[path].body if not _is_for_the_author(x)]

    def _meant(self, path: str, dotted: str, seen: tuple[str, ...] = ()) -> set[Name]:
        """The name in this file, and those in others that an import makes it stand for."""
        head, dot, rest = dotted.partition(".")
        found = {(path, head)} if head else set()
        imports = self._imports(path) if head and path not in seen else []
        targets = [f"{target}{dot}{rest}" for name, target in imports if name == head]
        targets += [target.removesuffix("*") + dotted for name, target in imports if name == "*"]
        for target in targets:
            if place := self._module_of(target):
                home, inside = place
                for name in [inside] if inside else self.defined(home):
                    found |= self._meant(home, name, (*seen, path))
        return found

    def _module_of(self, dotted: str) -> tuple[str, str] | None:
        """The author's file that the name leads into, and the rest of the name."""
        parts = dotted.split(".")
        for length in range(len(parts), 0, -1):
            for root in (posixpath.dirname(self.entry), ""):
                stem = posixpath.join(root, *parts[:length])
                for path in (f"{stem}.py", f"{stem}/__init__.py"):
                    if path in self.texts:
                        return path, ".".join(parts[length:])
        return None

    def _imports_of(self, path: str) -> list[tuple[str, str]]:
        """Each name that an import binds, at any depth, with what it stands for."""
        found = []
        for node in ast.walk(self._trees[path]):
            if isinstance(node, ast.Import):
                found += [(_bound(x), x.name if x.asname else _bound(x)) for x in node.names]
            elif isinstance(node, ast.ImportFrom):
                package = path.split("/")[: -node.level] if node.level else []
                start = [*package, *filter(None, [node.module])]
                found += [(_bound(x), ".".join([*start, x.name])) for x in node.names]
        return found


def defined_in(text: str) -> frozenset[str]:
    """The names at a file's top level, but for those that it imports."""

    def names(node: ast.AST) -> Iterator[str]:
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, ast.comprehension):
            yield from (name for child in ast.iter_child_nodes(node) for name in names(child))

    return frozenset(names(joined_tree([text])))


def mentioned(node: ast.AST) -> set[str]:
    """Dotted names. A function's own variables are left out, since they are not the module's."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return set()
    if dotted := _dotted(node):
        return {dotted}
    names = {name for child in ast.iter_child_nodes(node) for name in mentioned(child)}
    if not isinstance(node, ast.FunctionDef):
        return names
    parts = [x for statement in node.body for x in ast.walk(statement)]
    own = {x.id for x in parts if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    own |= {x.arg for x in ast.walk(node.args) if isinstance(x, ast.arg)}
    own -= {name for x in parts if isinstance(x, ast.Global) for name in x.names}
    return {x for x in names if x.partition(".")[0] not in own} | mentioned(node.args)


def _dotted(node: ast.AST) -> str:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(value, name) if start := _dotted(value):
            return f"{start}.{name}"
    return ""


def _bound(alias: ast.alias) -> str:
    return (alias.asname or alias.name).partition(".")[0]


def _is_for_the_author(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assert() | ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
        case ast.Expr(ast.Call(function)):
            return _dotted(function).rpartition(".")[2].startswith("assert")
        case ast.If(test):
            return "__main__" in ast.unparse(test)
    return False


def _serves(statement: ast.stmt, needed: set[str]) -> bool:
    """Whether it defines one of these names, or may change what one holds."""
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name in needed
        case ast.ImportFrom("__future__") | ast.ImportFrom(_, [ast.alias("*")]):
            return True
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return any(_bound(x) in needed for x in aliases)
        case ast.Assign(targets):
            return any(_root_names(target) & needed for target in targets)
        case ast.AnnAssign(target) | ast.AugAssign(target) | ast.For(target) if (
            _root_names(target) & needed
        ):
            return True
        case ast.Expr(value):
            return any(x.partition(".")[0] in needed for x in mentioned(value))
    inside = [x for x in ast.walk(statement) if isinstance(x, ast.stmt) and x is not statement]
    return any(_serves(x, needed) for x in inside if not _is_for_the_author(x))


def _root_names(target: ast.expr) -> set[str]:
    match target:
        case ast.Subscript(value) | ast.Attribute(value):
            return _root_names(value)
    return {x.id for x in ast.walk(target) if isinstance(x, ast.Name)}


def _written(statement: ast.stmt, source: str, needed: set[str]) -> str:
    if isinstance(statement, IMPORTS) and any(_bound(x) in needed for x in statement.names):
        narrowed = copy(statement)
        narrowed.names = [x for x in statement.names if _bound(x) in needed]
        return ast.unparse(narrowed)
    decorators = [f"@{ast.unparse(x)}\n" for x in getattr(statement, "decorator_list", [])]
    return "".join([*decorators, ast.get_source_segment(source, statement) or ""])
