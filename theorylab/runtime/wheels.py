"""A cached wheel and its metadata."""

import re
import zipfile
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from theorylab.model.execution import Cause
from theorylab.model.frozen import frozen
from theorylab.runtime.archives import module_name
from theorylab.toolchain.cache import digest
from theorylab.toolchain.packages import wheel

if TYPE_CHECKING:
    from email.message import Message

IMPORTED_DATA = re.compile(r"^[^/]+\.data/\w+lib/")
"""The folders of a wheel whose contents go straight into site-packages."""


class PackageError(Exception):
    """A package is unavailable. The message says why, and what the author can do."""

    def __init__(self, why: str, cause: Cause = Cause.NO_WHEEL) -> None:
        super().__init__(why)
        self.cause = cause


@frozen
class Wheel:
    """A wheel, or a distribution's zip of a shared library, which has no metadata."""

    name: str
    version: str
    file: Path

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def is_wheel(self) -> bool:
        return self.file.suffix == ".whl"

    @cached_property
    def identity(self) -> str:
        return digest(self.file.read_bytes())

    @cached_property
    def paths(self) -> list[str]:
        if not zipfile.is_zipfile(self.file):
            return []
        with zipfile.ZipFile(self.file) as source:
            return sorted(path for path in source.namelist() if not path.endswith("/"))

    @cached_property
    def imports(self) -> set[str]:
        modules = (module_name(IMPORTED_DATA.sub("", path)) for path in self.paths)
        return {module.partition(".")[0] for module in modules if module}

    @cached_property
    def metadata(self) -> "Message":
        from email import message_from_string  # Slow to import, and most sites have no package.

        texts = self.texts(r"^[^/]+\.dist-info/METADATA$")
        return message_from_string(next(iter(texts.values()), ""))

    def texts(self, pattern: str) -> dict[str, str]:
        """The text of each file whose path has a match for `pattern`."""
        if not (paths := list(filter(re.compile(pattern).search, self.paths))):
            return {}
        with zipfile.ZipFile(self.file) as source:
            return {path: source.read(path).decode(errors="replace") for path in paths}


def pinned(project: str) -> Wheel:
    """One of the wheels that toolchain/requirements.txt pins."""
    file = wheel(project)
    return Wheel(project, file.name.split("-")[1], file)


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
