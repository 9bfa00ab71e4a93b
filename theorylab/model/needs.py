"""What a lesson asks of the browser's Python."""

import sys
from codecs import BOM_UTF8
from pathlib import Path

from theorylab.model.frozen import frozen

TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".md", ".py", ".yml", ".yaml")
DISTRIBUTION_LOCK = "pyodide-lock.json"


@frozen
class DataFile:
    """A file that Python may open, and that travels apart from the page."""

    path: str
    """In the source folder."""
    file: Path
    digest: str
    size: int

    def read(self) -> bytes:
        return data_in(self.file)


def data_in(file: Path) -> bytes:
    return as_data(file.name, file.read_bytes())


def as_data(name: str, content: bytes) -> bytes:
    """Text is the same whatever its byte-order mark and line ends, as it is in a small file."""
    if name.lower().endswith(TEXT_SUFFIXES):
        return content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    return content


@frozen
class Needs:
    imports: frozenset[str] = frozenset({"pycore"})
    """Dotted names, without the author's own modules. `pycore` alone stands for all of it."""
    requirements: tuple[str, ...] = ()
    """The lesson's own, from PyPI. They ship whether it imports them or not."""
    site_requirements: tuple[str, ...] = ()
    """Each of these ships only if the lesson imports it."""
    pyodide: str = ""
    """The folder or address of a distribution, if not the pinned one."""
    data: tuple[DataFile, ...] = ()
    is_korean: bool = False
    """Its text or its code is, so matplotlib would need a font."""
    suggested: tuple[str, ...] = ()
    """Requirements that are not even looked at, unless the lesson imports a module of that name."""
    source: str = ""
    """The folder whose lock file pins the wheels."""

    @property
    def may_plot(self) -> bool:
        """Whether a result, at any settings, can be of a kind beyond those of pycore.lab.

        Any further package may make a matplotlib figure, as pandas and seaborn do.
        """
        packages = {package_of(name) for name in self.imports}
        further = packages - {*sys.stdlib_module_names, "numpy", "pycore"}
        in_pycore = {".".join(name.split(".")[:2]) for name in self.imports}
        return bool(further or in_pycore & {"pycore", "pycore.plots"})

    @property
    def imports_zoneinfo(self) -> bool:
        return any(package_of(name) == "zoneinfo" for name in self.imports)

    @property
    def modules(self) -> frozenset[str]:
        """The imports, and what shows a matplotlib figure if there can be one."""
        return self.imports | {"pycore.plots"} if self.may_plot else self.imports


def package_of(module: str) -> str:
    return module.partition(".")[0]
