"""Gathers a lesson's Python file, the author's modules that it imports, and its data."""

import ast
import posixpath
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from theorylab import limits
from theorylab.load.data import named_files
from theorylab.load.file_reads import reads_of
from theorylab.load.front_matter import FrontMatter
from theorylab.load.statements import is_main_guard
from theorylab.model.folder import Folder, UnusableFileError, beside
from theorylab.model.frozen import frozen
from theorylab.model.needs import TEXT_SUFFIXES
from theorylab.model.problems import Report, SourceError
from theorylab.model.sources import LessonFile

# Importing pycore.lab would load numpy, which only the lessons' own process needs.
if TYPE_CHECKING:
    from pycore.lab.program import Program

NEVER_LOCAL = {*sys.stdlib_module_names, "numpy", "pycore"}
# These are never text, even when their bytes could be.
BINARY_SUFFIXES = (".bin", ".raw", ".pkl", ".pickle")


@frozen
class Import:
    module: str
    path: str
    line: int


@dataclass
class ProgramFinder:
    """Finds one lesson's program, and notes what it looked at."""

    folder: Folder
    consulted: dict[str, str | None] = field(default_factory=dict)
    """Each path that was looked for, with its text, or None if missing: creating it matters too."""
    outside_imports: list[Import] = field(default_factory=list)

    def program(self, file: LessonFile, matter: FrontMatter, report: Report) -> "Program | None":
        paths = file.python_paths
        if matter.python:
            named_files([matter.python], file.path, self.folder, report)  # Reports a missing one.
            paths = [beside(file.path, matter.python.value)]
        paths += filter(None, map(self.folder.in_any_case, list(paths)))
        entry = next((path for path in paths if self._exists(path)), None)
        if entry is None:
            return None
        self.follow(entry)
        for named in matter.data:
            try:
                self._add_text(beside(file.path, named.value))
            except UnusableFileError as error:
                report.error(named.line, str(error))
        texts = {path: text for path, text in sorted(self.consulted.items()) if text is not None}
        return {"entry": entry, "files": texts}

    def follow(self, entry: str) -> list[str]:
        """The paths of this file and of the author's modules that it imports."""
        return self._follow_imports(entry, self._parse(entry))

    def _add_text(self, path: str) -> None:
        """Adds a file listed under `data` to the program itself, if it is a small text file."""
        if path not in self.folder.files:
            return
        size = self.folder.locate(path, limits.DATA_BYTES).stat().st_size
        if size <= limits.TEXT_BYTES and not path.lower().endswith(BINARY_SUFFIXES):
            try:
                self._exists(path)
            except SourceError:
                if path.lower().endswith(TEXT_SUFFIXES):
                    raise

    def _exists(self, path: str) -> bool:
        if path not in self.consulted:
            self.consulted[path] = self.folder.text(path) if path in self.folder.files else None
        return self.consulted[path] is not None

    def follow_script(self, path: str, tree: ast.Module) -> None:
        """Follows the imports of code in the lesson at `path`, which runs as `__main__`."""
        guarded = [x for node in tree.body if is_main_guard(node) for x in node.body]
        self._follow_imports(path, ast.Module([*tree.body, *guarded], []))

    def _follow_imports(self, entry: str, tree: ast.Module) -> list[str]:
        roots = list(dict.fromkeys([posixpath.dirname(entry), ""]))
        queue = [entry]
        for path in queue:
            own = tree if path == entry else self._parse(path)
            if any(_changes_imports(x) for x in ast.walk(own)):
                reads = reads_of([(path, 1, own)], posixpath.dirname(entry))
                roots += [x for x in reads.import_folders if x not in roots]
                scripts = (x if x.endswith(".py") else f"{x}.py" for x in reads.scripts)
                queue += [x for x in scripts if self._exists(x) and x not in queue]
            for line, level, module, members in _imports(own):
                package = beside(path, "../" * (level - 1) + ".") if level else None
                found = []
                if level or module.partition(".")[0] not in NEVER_LOCAL:
                    for root in roots if package is None else [package]:
                        found += self._modules(root, module, members)
                if not found and not level:
                    names = _spelt_out(module, members)
                    self.outside_imports += [Import(name, path, line) for name in names]
                queue += [new for new in dict.fromkeys(found) if new not in queue]
        return queue

    def _modules(self, root: str, module: str, members: list[str]) -> list[str]:
        parts = module.split(".") if module else []
        names = [parts[: depth + 1] for depth in range(len(parts))]
        names += [[*parts, member] for member in members]
        stems = [posixpath.normpath(posixpath.join(root, *name)) for name in names]
        paths = [f"{stem}{ending}" for stem in stems for ending in (".py", "/__init__.py")]
        return [path for path in paths if self._exists(path)]

    def _parse(self, path: str) -> ast.Module:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.consulted[path] or "")
        except SyntaxError as error:
            line, cause = error.lineno or 1, f"{type(error).__name__}: {error.msg}"
        except (RecursionError, MemoryError):
            line, cause = 1, "this code is nested too deeply for Python to read"
        raise SourceError([self.folder.problem(path, line, cause)])


def _changes_imports(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Name("sys"), "path") | ast.Call(_, [ast.Constant("run"), _]):
            return True
    return False


def _spelt_out(module: str, members: list[str]) -> list[str]:
    """The modules that an import needs. `from pycore import bounds` needs only `pycore.bounds`."""
    if module == "pycore" and members and all(name[0].isalpha() for name in members):
        return [f"pycore.{name}" for name in members]
    return [module]


def _imports(tree: ast.AST) -> Iterator[tuple[int, int, str, list[str]]]:
    """Each import that can run, however deep in a function: line, dots, module and members."""
    pending = [tree]
    while pending:
        match node := pending.pop():
            case ast.Import(names):
                yield from ((node.lineno, 0, alias.name, []) for alias in names)
            case ast.ImportFrom(module, names, level):
                yield node.lineno, level, module or "", [alias.name for alias in names]
            case ast.Call(
                ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(module)), *_],
            ) if not module.startswith("."):
                yield node.lineno, 0, module, []
            case ast.Call(
                ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module")
            ):
                # The module's name is known only at run time, so it could be any part of pycore.
                yield node.lineno, 0, "pycore", []
                pending += ast.iter_child_nodes(node)
            case ast.If(
                ast.Name("TYPE_CHECKING")
                | ast.Attribute(attr="TYPE_CHECKING")
                | ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])
                | ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")]),
                _,
                otherwise,
            ):
                pending += otherwise
            case _:
                pending += ast.iter_child_nodes(node)
