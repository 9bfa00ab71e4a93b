"""Removes the parts of the standard library and numpy that a page does not need."""

import re

from theorylab.runtime.archives import Files
from theorylab.runtime.deferring import deferred

LEFT_OUT = re.compile(
    r"""
      ^(_?pyodide|site-packages|ctypes/macholib|__phello__)/
    | ^(antigravity|webbrowser|__hello__)\.py$
    | ^_pyrepl/(?!(__init__|pager|utils|types|trace|console)\.py)  # pydoc and pdb use these
    | ^(asyncio/windows_\w+|multiprocessing/popen_spawn_win32)\.py$
    | ^numpy/(f2py/src|_pyinstaller|_core/include|(_core|random)/lib|random/_examples)/
    | \.(pyi|pxd)$
    | /tests/ | /conftest\.py$ | /(_\w+_tests|_simd)\.cpython  # numpy's own tests
    | /__main__\.py$
    | \.dist-info/(RECORD$|licenses/)  # the site carries the licences as text
    """,
    re.VERBOSE,
)

EMPTIED = [
    # Pyodide's main() imports its bridge, which emscripten.ts never connects.
    "_pyodide/__init__.py",
    # These two files only add docstrings.
    "numpy/_core/_add_newdocs.py",
    "numpy/_core/_add_newdocs_scalars.py",
]


def trimmed(sources: Files) -> Files:
    kept = {name: content for name, content in sources.items() if not LEFT_OUT.search(name)}
    return kept | deferred(kept) | dict.fromkeys(EMPTIED, b"")
