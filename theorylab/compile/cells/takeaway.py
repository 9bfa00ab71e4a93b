"""Finds the third-party imports of the notebook that readers can download."""

import ast
import sys
from pathlib import PurePosixPath

from theorylab.compile.state import LessonState
from theorylab.load.cell_program import joined_tree, written_modules
from theorylab.model.needs import package_of


def outside_imports(state: LessonState) -> tuple[str, ...]:
    """The dotted names that published code imports from packages Jupyter may not have."""
    codes, modules = [code.value for code in state.usage.codes], state.usage.modules
    had = {part for path in modules for part in PurePosixPath(path).with_suffix("").parts}
    had |= {*written_modules(codes), *sys.stdlib_module_names, "IPython"}
    names: set[str] = set()
    for node in ast.walk(joined_tree([*codes, *modules.values()])):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return tuple(sorted(name for name in names if package_of(name) not in had))
