"""Finds what a lesson's cells import."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from pycore.cells import scanning

PANDAS_PLOTS = {"plot", "hist", "boxplot", "plotting"}
ONLY_IN_IPYTHON = {
    *("Code", "JSON", "GeoJSON", "Video", "VimeoVideo", "FileLink", "FileLinks", "ProgressBar"),
    *("DisplayObject", "TextDisplayObject", "publish_display_data", "set_matplotlib_formats"),
    *(f"display_{x}" for x in ("html", "markdown", "latex", "svg", "png", "jpeg", "pretty")),
}
NOTABLE = (ast.Try, ast.Import, ast.ImportFrom, ast.Attribute, ast.Call)


def joined_tree(codes: Iterable[str]) -> ast.Module:
    """A cell that is not Python is left out: it shows its error when it is run."""
    whole = ast.Module([], [])
    for code in codes:
        magic = scanning.whole_cell_magic(code)
        if not magic or magic[0] in scanning.PYTHON_BODIES:
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                whole.body += scanning.parse(magic[2] if magic else code).body
    return whole


def written_modules(codes: Iterable[str]) -> set[str]:
    """Those that cells make with %%writefile."""
    magics = filter(None, map(scanning.whole_cell_magic, codes))
    return {x[1].removesuffix(".py") for x in magics if x[0] in ("writefile", "file")}


def guarded_imports(whole: ast.Module) -> set[str]:
    """The packages that are imported only inside `try`, and so can be done without."""
    tries = (x for x in _notable(whole) if isinstance(x, ast.Try) and x.handlers)
    guarded = {id(x) for node in tries for statement in node.body for x in ast.walk(statement)}
    inside: set[str] = set()
    outside: set[str] = set()
    for node in _notable(whole):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [x.name for x in node.names] if isinstance(node, ast.Import) else [node.module]
            packages = {(name or "").partition(".")[0] for name in names}
            (inside if id(node) in guarded else outside).update(packages)
    return inside - outside


def implied_imports(whole: ast.Module, imported: set[str]) -> set[str]:
    """What pandas imports only once a table is plotted or styled, and IPython if it is needed."""
    attributes = {x.attr for x in _notable(whole) if isinstance(x, ast.Attribute)}
    wanted = {"matplotlib": attributes & PANDAS_PLOTS, "jinja2": "style" in attributes}
    implied = {name for name, used in wanted.items() if used and "pandas" in imported}
    return implied | {"IPython"} if needs_ipython(whole) else implied


def needs_ipython(whole: ast.Module) -> bool:
    """Whether the code uses a magic, or a part of IPython.display, that the kernel leaves to it."""
    modules: set[str] = set()
    names: set[str] = set()
    for node in _notable(whole):
        match node:
            case ast.Call(ast.Name(scanning.MAGIC), [ast.Constant(name), _]):
                if name in scanning.LEFT_TO_IPYTHON:
                    return True
            case ast.Import(aliases):
                modules |= {x.name for x in aliases}
            case ast.ImportFrom(str(module), aliases) if module in scanning.STOOD_IN_FOR:
                modules.add(module)
                names |= {x.name for x in aliases}
            case ast.Attribute(attr=name) | ast.Call(ast.Name(name)):
                names.add(name)
    return bool(modules & scanning.STOOD_IN_FOR and names & ONLY_IN_IPYTHON)


def installed_by(whole: ast.Module) -> list[str]:
    """The requirements in lines such as `%pip install sympy`."""
    found = []
    for node in _notable(whole):
        match node:
            case ast.Call(
                ast.Name(scanning.MAGIC), [ast.Constant(str(name)), ast.Constant(str(rest))]
            ):
                found += scanning.to_install(rest if name == "!" else f"{name} {rest}")
    return found


@lru_cache(maxsize=4)
def _notable(whole: ast.Module) -> list[ast.AST]:
    """The nodes that this file asks about. Walking a tree takes longer than all the asking."""
    return [node for node in ast.walk(whole) if isinstance(node, NOTABLE)]
