"""The packages that a course names in requirements.txt or environment.yml."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import yaml

FILES = ("requirements.txt", "environment.yml", "environment.yaml")
FOLDERS = (".", "binder", ".binder")
# Of the hundreds that this one brings, these are pure Python, and Pyodide may lack them.
IN_ANACONDA = ("seaborn", "plotly", "sympy", "networkx", "openpyxl", "xlrd", "requests", "tqdm")
CONDA = re.compile(r"(?:[\w-]+::)?([\w.-]+) *(?:=([\d.]*\d)(?:\.?\*)?(?:=\S+)?|([<>=!~].*))?")


def declared_packages(source: Path) -> tuple[str, ...]:
    """Such files list a course's tools as well, so each counts only where a lesson imports it.

    They often stand beside the source folder, at the top of the repository.
    """
    for top in (source, source.resolve().parent):
        if files := [x for y in FOLDERS for name in FILES if (x := top / y / name).is_file()]:
            return tuple(dict.fromkeys(line for file in files for line in _read(file, ())))
    return ()


def _read(file: Path, within: tuple[Path, ...]) -> Iterator[str]:
    """What pip or conda would refuse is theirs to report."""
    with suppress(OSError, ValueError, yaml.YAMLError):
        if file.resolve() not in within:
            text = file.read_text("utf-8-sig")
            is_condas = file.suffix in (".yml", ".yaml")
            for line in _of_conda(text) if is_condas else text.replace("\\\n", " ").splitlines():
                if other := re.match(r"\s*(?:-r|--requirement)[ =]*(\S+)", line):
                    yield from _read(file.parent / other[1], (*within, file.resolve()))
                elif re.match(r"\s*[A-Za-z]", line):
                    yield re.split(r"\s(?:#|--)", line)[0].strip()


def _of_conda(text: str) -> Iterator[str]:
    environment = yaml.load(text, yaml.BaseLoader)
    for item in environment.get("dependencies", ()) if isinstance(environment, dict) else ():
        if isinstance(item, dict):
            listed = item.get("pip", [])
            yield from map(str, listed if isinstance(listed, list) else [listed])
        elif match := CONDA.fullmatch(str(item)):
            name, series, versions = match.groups()
            yield name + (f"=={series}.*" if series else versions or "")
            yield from IN_ANACONDA if name == "anaconda" else ()
