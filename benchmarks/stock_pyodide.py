"""A peer: a page that starts stock Pyodide, loads stock wheels and runs some code."""

import json
import shutil
from pathlib import Path

from theorylab.toolchain import node_modules
from theorylab.toolchain.packages import wheel

PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script src="pyodide.js"></script>
<script>
window.firstAnswer = (async () => {{
  const python = await loadPyodide();
  await python.loadPackage({packages});
  python.runPython({code});
  return performance.now();
}})();
</script>
"""
ONE_NUMBER = "import numpy; numpy.random.default_rng(0).random()"


def write_peer(folder: Path) -> None:
    """The pinned version draws one random number. The page is `folder`/index.html."""
    shutil.copytree(node_modules() / "pyodide", folder)
    numpy = wheel("numpy")
    shutil.copyfile(numpy, folder / numpy.name)
    _write_page(folder, [f"./{numpy.name}"], ONE_NUMBER)


def write_distribution(folder: Path, pyodide: Path, packages: list[str], code: str) -> None:
    """The same with any distribution, and the packages of these names."""
    shutil.copytree(pyodide, folder)
    _write_page(folder, packages, code)


def _write_page(folder: Path, packages: list[str], code: str) -> None:
    page = PAGE.format(packages=json.dumps(packages), code=json.dumps(code))
    (folder / "index.html").write_text(page)
