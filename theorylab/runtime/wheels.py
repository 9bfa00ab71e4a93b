"""A cached wheel and its metadata."""

import re
import zipfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from theorylab.model.execution import Cause, Obstacle
from theorylab.model.frozen import frozen
from theorylab.runtime.archives import module_name
from theorylab.toolchain.cache import digest

if TYPE_CHECKING:
    from email.message import Message


class PackageError(Exception):
    """A package is unavailable. The message says why, and what the author can do."""

    def __init__(self, why: str, cause: Cause = Cause.UNREACHABLE) -> None:
        super().__init__(why)
        self.obstacle = Obstacle(cause, why)


@frozen
class Wheel:
    """A wheel, or a distribution's zip of a shared library, which has no metadata."""

    name: str
    version: str
    file: Path

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}"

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
        modules = (module_name(re.sub(r"^[^/]+\.data/\w+lib/", "", path)) for path in self.paths)
        return {module.partition(".")[0] for module in modules if module}

    @cached_property
    def metadata(self) -> "Message":
        from email import message_from_string  # Slow to import, and most sites have no package.

        paths = [path for path in self.paths if re.fullmatch(r"[^/]+\.dist-info/METADATA", path)]
        return message_from_string(self.text(paths[0]) if paths else "")

    def text(self, path: str) -> str:
        return self.texts([path])[path]

    def texts(self, paths: Iterable[str]) -> dict[str, str]:
        with zipfile.ZipFile(self.file) as source:
            return {path: source.read(path).decode(errors="replace") for path in paths}


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
