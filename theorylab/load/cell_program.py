"""Finds what a lesson's cells import."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from pycore.cells import scanning

# Each row has a library, a package that it imports lazily, and the attributes that trigger the
# import. An empty list of attributes means that any use does.
IMPLIED = [
    ("pandas", "matplotlib", "plot hist boxplot plotting"),
    ("pandas", "jinja2", "style to_latex"),
    ("pandas", "openpyxl", "read_excel to_excel ExcelFile ExcelWriter"),
    ("pandas", "xlrd", "read_excel ExcelFile"),
    ("pandas", "tabulate", "to_markdown"),
    ("pandas", "pyarrow", "read_parquet to_parquet read_feather to_feather"),
    ("pandas", "scipy", "kde density"),
    ("seaborn", "scipy", ""),
    ("networkx", "scipy", "pagerank adjacency_matrix laplacian_matrix kamada_kawai_layout"),
    ("networkx", "matplotlib", "draw draw_networkx draw_networkx_nodes"),
    ("sympy", "matplotlib", "plot plotting"),
]
ONLY_IN_IPYTHON = {
    *("Code", "JSON", "GeoJSON", "Video", "VimeoVideo", "FileLink", "FileLinks", "ProgressBar"),
    *("DisplayObject", "TextDisplayObject", "publish_display_data", "set_matplotlib_formats"),
    *(f"display_{x}" for x in ("html", "markdown", "latex", "svg", "png", "jpeg", "pretty")),
}
NOTABLE = (ast.Try, ast.Import, ast.ImportFrom, ast.Attribute, ast.Call)


def joined_tree(codes: Iterable[str]) -> ast.Module:
    """Parses cells into one module. A cell that does not parse is skipped, and fails when run."""
    whole = ast.Module([], [])
    for code in codes:
        magic = scanning.whole_cell_magic(code)
        if not magic or magic[0] in scanning.PYTHON_BODIES:
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                whole.body += scanning.parse(magic[2] if magic else code).body
    return whole


def written_modules(codes: Iterable[str]) -> dict[str, str]:
    """The modules that cells create with %%writefile, as a map from name to code."""
    magics = filter(None, map(scanning.whole_cell_magic, codes))
    written = (x for x in magics if x[0] in ("writefile", "file") and x[1].endswith(".py"))
    return {x[1].split()[-1].removesuffix(".py"): x[2] for x in written}


def imported_by(whole: ast.Module) -> set[str]:
    return {package for node in _notable(whole) for package in _packages(node)}


def _packages(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Import):
        return {x.name.partition(".")[0] for x in node.names}
    return {(node.module or "").partition(".")[0]} if isinstance(node, ast.ImportFrom) else set()


def guarded_imports(whole: ast.Module) -> set[str]:
    """The packages that are imported only inside `try`, and so are optional."""
    tries = (x for x in _notable(whole) if isinstance(x, ast.Try) and x.handlers)
    guarded = {x for node in tries for statement in node.body for x in ast.walk(statement)}
    required = {x for node in _notable(whole) if node not in guarded for x in _packages(node)}
    return imported_by(whole) - required


def implied_imports(whole: ast.Module, imported: set[str]) -> set[str]:
    """The packages that libraries import lazily for the features that the code uses."""
    attributes = {x.attr for x in _notable(whole) if isinstance(x, ast.Attribute)}
    implied = {
        package
        for library, package, used in IMPLIED
        if library in imported and (not used or not attributes.isdisjoint(used.split()))
    }
    return implied | {"IPython"} if needs_ipython(whole) else implied


def needs_ipython(whole: ast.Module) -> bool:
    """Whether the code uses a magic or an IPython.display name that only real IPython has."""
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
    """The nodes that this module inspects, cached because walking the tree is the slow part."""
    return [node for node in ast.walk(whole) if isinstance(node, NOTABLE)]
