"""What a lesson asks of the browser's Python."""

import sys
from codecs import BOM_UTF8
from pathlib import Path

from theorylab.model.frozen import frozen

TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".md", ".py", ".yml", ".yaml")
DISTRIBUTION_LOCK = "pyodide-lock.json"


@frozen
class DataFile:
    """A file that Python may open, and that is served separately from the page."""

    path: str
    """The path within the source folder."""
    file: Path
    digest: str
    size: int

    def read(self) -> bytes:
        return data_in(self.file)


def data_in(file: Path) -> bytes:
    return as_data(file.name, file.read_bytes())


def as_data(name: str, content: bytes) -> bytes:
    """Strips the byte-order mark and CRLFs from a text file, as `Folder.text` does."""
    if name.lower().endswith(TEXT_SUFFIXES) and b"\0" not in content:  # That would be UTF-16.
        return content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    return content


@frozen
class Needs:
    imports: frozenset[str] = frozenset({"pycore"})
    """The imported modules, except the author's own. `pycore` alone means the whole package."""
    requirements: tuple[str, ...] = ()
    """The lesson's own PyPI requirements, which are bundled even if it does not import them."""
    site_requirements: tuple[str, ...] = ()
    """The course's requirements. Each is bundled only if the lesson imports it."""
    pyodide: str = ""
    """The folder or address of a distribution, if not the pinned one."""
    data: tuple[DataFile, ...] = ()
    is_korean: bool = False
    """Whether the lesson's text or code is Korean, so that matplotlib needs a Korean font."""
    suggested: tuple[str, ...] = ()
    """Optional requirements. Each is ignored unless the lesson imports a module of that name."""
    source: str = ""
    """The folder whose lock file pins the wheels."""

    @property
    def may_plot(self) -> bool:
        """Whether the code can return a kind of result that pycore.lab does not define.

        Any third-party package but numpy may make a matplotlib figure, as pandas and seaborn do.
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
        """The imports, plus `pycore.plots` if there may be a matplotlib figure to show."""
        return self.imports | {"pycore.plots"} if self.may_plot else self.imports


def package_of(module: str) -> str:
    return module.partition(".")[0]
