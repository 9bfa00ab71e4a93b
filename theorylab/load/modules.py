"""Follows names through the author's Python files, and cuts a file down to some of them."""

import ast
import posixpath
import sys
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from itertools import filterfalse

from theorylab.load.cell_program import joined_tree
from theorylab.load.statements import (
    DEFINITIONS,
    bound_by,
    defined_in,
    dotted_name,
    is_always_needed,
    is_for_the_author,
    mentioned,
    names_used,
    replaces,
    serves,
)

END = sys.maxsize
IMPORTS = (ast.Import, ast.ImportFrom)

Name = tuple[str, str]
"""A file's path, and a name at its top level."""


@dataclass
class Reach:
    """The names and statements in the author's files that some code depends on."""

    names: set[Name] = field(default_factory=set)
    statements: set[ast.stmt] = field(default_factory=set)

    def names_in(self, path: str) -> frozenset[str]:
        return frozenset(name for home, name in self.names if home == path)


class Modules:
    """The author's Python files, parsed so that names can be followed through them.

    `entry` is the path of one of the `texts`, or of the lesson whose cells are the `script`.
    """

    def __init__(
        self, texts: Mapping[str, str], entry: str, script: ast.Module | None = None
    ) -> None:
        self.entry = entry
        own = self.texts = {path: text for path, text in texts.items() if path.endswith(".py")}
        trees = self._trees = {path: joined_tree([text]) for path, text in own.items()}
        trees |= {entry: script} if script else {}
        # None of these refers to `self`, since a reference cycle would keep the trees in memory.
        self._imports = cache(lambda path: _imports_in(trees[path], path))
        self._statements = cache(lambda path: [*filterfalse(is_for_the_author, trees[path].body)])
        self.defined = cache(lambda path: defined_in(trees[path]) if path in own else frozenset())

    def reach(self, mentions: Iterable[str]) -> Reach:
        """All that these dotted names depend on, as resolved at the end of the entry file."""
        found, seen = Reach(), set[tuple[Name, int]]()
        pending = [(x, END) for name in mentions for x in self._meant(self.entry, name)]
        while pending:
            (path, name), moment = needed = pending.pop()
            if needed in seen:
                continue
            seen.add(needed)
            found.names.add((path, name))
            # Cells are skipped: all their names are in `mentions`, so only their imports matter.
            for place, statement in self._serving(path, name, moment) if path in self.texts else ():
                found.statements.add(statement)
                # A function looks its names up when it is called, not where it is defined.
                then = moment if isinstance(statement, DEFINITIONS) else place
                meant = (x for dotted in mentioned(statement) for x in self._meant(path, dotted))
                pending += [(x, then if x[0] == path else END) for x in meant]
        return found

    def used_by_cells(self) -> Reach:
        """All that the `script` depends on."""
        return self.reach(names_used(self._trees[self.entry]) if self.texts else ())

    def _serving(self, path: str, name: str, moment: int) -> list[tuple[int, ast.stmt]]:
        """The statements that give the name its value at `moment`, each with its index.

        Those before its last assignment are left out: they are not needed, and may be private.
        """
        is_own = name in self.defined(path)
        serving = [x for x in enumerate(self._statements(path)) if serves(x[1], name, is_own)]
        earlier = [x for x in serving if x[0] < moment] or serving
        start = max((place for place, x in earlier if replaces(x, name)), default=0)
        return [x for x in earlier if x[0] >= start]

    def holders(self, expression: ast.expr, path: str = "", depth: int = 0) -> set[Name]:
        """The top-level names that hold the expression's value, if it is a mere lookup."""
        path = path or self.entry
        match expression:
            case (
                ast.Subscript(value)
                | ast.Call(ast.Attribute(value, "get"))
                | ast.Call(ast.Name("round" | "float" | "int" | "str"), [value, *_])
            ):
                return self.holders(value, path, depth)
            case ast.Call(function, [], []):
                dotted = dotted_name(function)
                meant = self._meant(path, dotted)
                # In a method call such as `heights.mean()`, the object is not itself the answer.
                is_method = "." in dotted and not any(dotted.endswith(f".{x}") for _, x in meant)
                return set() if is_method else meant
        found = self._meant(path, dotted_name(expression))
        for home, name in list(found) if depth < 10 else ():
            for statement in self._statements(home):
                if isinstance(statement, ast.Assign) and serves(statement, name, True):
                    found |= self.holders(statement.value, home, depth + 1)
        return found

    def tree(self, path: str, needed: Reach | None) -> ast.Module:
        """The file's syntax tree: whole if `needed` is None, or else only the needed statements."""
        if needed is None:
            return self._trees[path]
        kept = (x for x in self._statements(path) if x in needed.statements or is_always_needed(x))
        return ast.Module(list(kept), [])

    def without_unused(self, path: str, needed: Reach) -> ast.Module:
        """The file's syntax tree without the functions and classes that are not `needed`."""
        body, used = self._trees[path].body, needed.statements
        return ast.Module([x for x in body if x in used or not isinstance(x, DEFINITIONS)], [])

    def cut(self, path: str, needed: Reach) -> str:
        """The source of the file's `needed` statements, without the comments between them."""
        text, previous = "", None
        for statement in self.tree(path, needed).body:
            if previous:
                is_apart = isinstance(previous, DEFINITIONS) or isinstance(statement, DEFINITIONS)
                text += "\n\n" * is_apart
            text += _written(statement, self.texts[path], needed.names_in(path)) + "\n"
            previous = statement
        return text

    def _meant(self, path: str, dotted: str, seen: tuple[str, ...] = ()) -> set[Name]:
        """The name in this file, and the names in other files that it refers to via imports."""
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
        """Splits a dotted name into the path of the author's module and the name inside it."""
        parts = dotted.split(".")
        for length in range(len(parts), 0, -1):
            # Any other folder is one that the code has added to sys.path.
            for root in (posixpath.dirname(self.entry), "", *map(posixpath.dirname, self.texts)):
                stem = posixpath.join(root, *parts[:length])
                for path in (f"{stem}.py", f"{stem}/__init__.py"):
                    if path in self.texts:
                        return path, ".".join(parts[length:])
        return None


def _imports_in(tree: ast.Module, path: str) -> list[tuple[str, str]]:
    """Each name that an import binds, at any depth, with the dotted name that it refers to."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += [(bound_by(x), x.name if x.asname else bound_by(x)) for x in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = path.split("/")[: -node.level] if node.level else []
            start = [*package, *filter(None, [node.module])]
            found += [(bound_by(x), ".".join([*start, x.name])) for x in node.names]
    return found


def _written(statement: ast.stmt, source: str, needed: frozenset[str]) -> str:
    if isinstance(statement, IMPORTS) and any(bound_by(x) in needed for x in statement.names):
        narrowed = copy(statement)
        narrowed.names = [x for x in statement.names if bound_by(x) in needed]
        return ast.unparse(narrowed)
    decorators = [f"@{ast.unparse(x)}\n" for x in getattr(statement, "decorator_list", [])]
    return "".join([*decorators, ast.get_source_segment(source, statement) or ""])
