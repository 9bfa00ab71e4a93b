"""The peer for cells: JupyterLite, with the same notebook and a local Pyodide distribution."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

from theorylab.toolchain import node_modules
from theorylab.toolchain.packages import BROWSER_PLATFORM, BROWSER_PYTHON, pip_download, wheel

# Its kernel asks the distribution for these, and PyPI for the last.
FROM_THE_LOCK = ["ipython", "jedi", "micropip", "packaging"]
FROM_PYPI = ["comm"]


def write_peer(folder: Path, notebook: Path, jupyter: str, pyodide: Path | None) -> str:
    """Builds `folder`, and returns the notebook's address in it."""
    work = folder.with_name(f"{folder.name}-source")
    (work / "files").mkdir(parents=True)
    shutil.copy(notebook, work / "files")
    _download(work / "pypi", FROM_PYPI)
    distribution = work / "static/pyodide"  # Where it looks for one.
    if pyodide:
        shutil.copytree(pyodide, distribution)
    else:
        _pinned_distribution(distribution)
    command = [jupyter, "build", "--output-dir", str(folder)]
    subprocess.run(command, cwd=work, check=True, stdout=sys.stderr)
    # The plain notebook page, which is lighter than the whole of JupyterLab.
    return f"notebooks/index.html?path={notebook.name}"


def _pinned_distribution(folder: Path) -> None:
    """The pinned interpreter and numpy, with the kernel's pure wheels from PyPI."""
    shutil.copytree(node_modules() / "pyodide", folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    packages, names = lock["packages"], list(FROM_THE_LOCK)
    for name in names:
        names += {x.replace("_", "-") for x in packages[name]["depends"]} - set(names)
    _download(folder, [f"{name}=={packages[name]['version']}" for name in names])
    shutil.copy(wheel("numpy"), folder)
    for file in folder.glob("*.whl"):
        name, version = file.name.split("-")[:2]
        sha256 = hashlib.sha256(file.read_bytes()).hexdigest()
        found = {"file_name": file.name, "version": version, "sha256": sha256}
        packages[name.lower().replace("_", "-")] |= found
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def _download(folder: Path, requirements: list[str]) -> None:
    folder.mkdir(exist_ok=True)
    command = [*pip_download(BROWSER_PYTHON, [BROWSER_PLATFORM]), *requirements]
    subprocess.run(command, cwd=folder, check=True)
