"""The source folder, and the one way in which its files are found and read."""

import hashlib
import os
import posixpath
import re
import stat
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from theorylab import limits
from theorylab.locations import HOMEWORK_LOCK, MANIFEST, PINS
from theorylab.model.needs import DISTRIBUTION_LOCK, DataFile, data_in
from theorylab.model.problems import Problem, Report, SourceError

NOTEBOOK = ".ipynb"
NOT_SOURCE = {"node_modules", "__pycache__", "site-packages"}
SPECIAL_NAME = re.compile(r"(?i)^(?:site\.ya?ml|style\.css|strings/[a-z]+\.ya?ml)$|\.py$")


class UnusableFileError(Exception):
    """A file that the source refers to, but that may not be used. The message says why."""


class Folder:
    """The source files, named by relative POSIX paths in NFC Unicode, such as `img/a.png`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._real_root = root.resolve()
        self.prefix = str(root / "x").removesuffix("x")
        """What comes before a file's path in errors and warnings."""
        self._texts: dict[str, str] = {}
        self._data: dict[str, DataFile] = {}
        self.downloads: dict[str, Path] = {}
        """Downloaded files by URL. A lesson's Python may open them like the folder's own files."""
        self.unfollowed: list[str] = []
        """Symlinks to folders outside the source folder, whose files are therefore not read."""
        on_disk = {
            composed(path): path for path in self._walk() if path not in (PINS, HOMEWORK_LOCK)
        }
        usual = {path: usual_spelling(path) for path in on_disk}
        files = {x if usual[x] in on_disk else usual[x]: path for x, path in on_disk.items()}
        self.files = dict(sorted(files.items()))
        """Maps each file's normalised path to its spelling on disk."""

    def _walk(self) -> Iterator[str]:
        for parent, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if _is_source(Path(parent, name))]
            inside = Path(parent).relative_to(self.root).as_posix()
            start = "" if inside == "." else f"{inside}/"
            yield from (start + name for name in names if not name.startswith("."))
            for folder in (Path(parent, name) for name in folders):
                if folder.is_symlink() and not folder.resolve().is_relative_to(self._real_root):
                    self.unfollowed.append(start + folder.name)

    @cached_property
    def listing(self) -> str:
        """A hash of all the paths, which changes when a file is added, removed or renamed."""
        return hashlib.sha256(repr(list(self.files)).encode()).hexdigest()

    def in_any_case(self, path: str) -> str | None:
        return self._by_folded_path.get(path.casefold())

    @cached_property
    def _by_folded_path(self) -> dict[str, str]:
        return {path.casefold(): path for path in self.files}

    def shown(self, path: str) -> str:
        """The file's path as it appears in errors and warnings."""
        if path in self.files:  # Making a Path takes longer than reading a lesson.
            return self.prefix + self.files[path].replace("/", os.sep)
        return str(self.root / path)

    def problem(self, path: str, line: int, cause: str, *, is_warning: bool = False) -> Problem:
        return Problem(self.shown(path), line, cause, is_warning)

    def report(self, path: str, problems: list[Problem]) -> Report:
        return Report(self.shown(path), problems)

    def locate(self, path: str, largest: int) -> Path:
        """Finds a file, or raises UnusableFileError. Case is ignored, as on Windows and macOS."""
        return Path(self._located(path, largest))

    def _located(self, path: str, largest: int) -> str:
        path = path if path in self.files else self.in_any_case(path) or path
        # `_walk` follows no symlinks, so any regular file that it found is inside the folder.
        if path in self.files and _is_plain_file(self.shown(path), largest):
            return self.shown(path)
        file = self.root / self.files.get(path, path)
        if "\0" in path:
            raise UnusableFileError(f"there is no file {path!r}")
        if path.startswith("../") or not self._holds(file):
            raise UnusableFileError(f"'{path}' is outside the source folder")
        if not os.path.isfile(file):  # noqa: PTH113  (Path.is_file raises on overlong names)
            raise UnusableFileError(f"there is no file '{path}'")
        if file.stat().st_size > largest:
            raise UnusableFileError(f"'{path}' is larger than the limit of {largest // 10**6} MB")
        return str(file)

    def text(self, path: str) -> str:
        """A file's text, without a byte-order mark and with normalised line endings."""
        if path.lower().endswith(NOTEBOOK):
            return self._read(path)  # A course's notebooks are too large to keep all at once.
        if path not in self._texts:
            self._texts[path] = self._read(path)
        return self._texts[path]

    def text_if_any(self, path: str) -> str:
        """A file's text, or nothing if it is missing or unreadable."""
        try:
            return self.text(path) if path in self.files else ""
        except SourceError:
            return ""

    def data_file(self, path: str) -> DataFile:
        if path not in self._data:
            file = self.downloads.get(path) or self.locate(path, limits.DATA_BYTES).absolute()
            try:
                content = data_in(file)
            except OSError as error:
                raise UnusableFileError(f"cannot read '{path}': {error.strerror}") from None
            digest = hashlib.sha256(content).hexdigest()
            self._data[path] = DataFile(path, file, digest, len(content))
        return self._data[path]

    def _read(self, path: str) -> str:
        largest = limits.NOTEBOOK_BYTES if path.lower().endswith(NOTEBOOK) else limits.TEXT_BYTES
        try:
            text = Path(self._located(path, largest)).read_text("utf-8-sig")
        except UnusableFileError as error:
            raise SourceError([self.problem(path, 1, str(error))]) from None
        except OSError as error:
            raise SourceError([self.problem(path, 1, f"cannot read: {error.strerror}")]) from None
        except UnicodeDecodeError as error:
            raise self._not_text(path, error.object.count(b"\n", 0, error.start)) from None
        if "\0" in text:
            raise self._not_text(path, text.count("\n", 0, text.index("\0")))
        return text

    def _not_text(self, path: str, good_lines: int) -> SourceError:
        cause = "this file is not UTF-8 text; save it again with the encoding UTF-8"
        return SourceError([self.problem(path, good_lines + 1, cause)])

    def _holds(self, file: Path) -> bool:
        return Path(os.path.realpath(file)).is_relative_to(self._real_root)


def composed(text: str) -> str:
    """Normalises to NFC, since macOS decomposes Hangul and accents in file names."""
    return unicodedata.normalize("NFC", text)


def usual_spelling(path: str) -> str:
    """Normalises special names such as Site.yaml or a.PY, since Windows and macOS ignore case."""
    return SPECIAL_NAME.sub(lambda name: name[0].lower().replace(".yaml", ".yml"), path)


def beside(path: str, reference: str) -> str:
    """The path that `reference` means when it is written in the file at `path`."""
    start = "" if reference.startswith("/") else posixpath.dirname(path)
    return posixpath.normpath(posixpath.join(start, composed(reference).lstrip("/")))


def seen_from(path: str, other: str) -> str:
    """How the file at `path` refers to the file at `other`. This is the inverse of `beside`."""
    return posixpath.relpath(f"/{other}", f"/{posixpath.dirname(path)}")


def naturally(text: str) -> list[str | int]:
    """A sort key in which digits count as numbers, so that 2 comes before 10."""
    parts = re.split(r"([0-9]{1,18})", text.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _is_plain_file(file: str, largest: int) -> bool:
    try:
        found = os.lstat(file)
    except OSError:
        return False
    return stat.S_ISREG(found.st_mode) and found.st_size <= largest


def _is_source(folder: Path) -> bool:
    hidden = folder.name.startswith(".") or folder.name in NOT_SOURCE
    # These files mark a built site and a copy of Pyodide, which are not source.
    return not hidden and not any(
        os.path.lexists(folder / x) for x in (MANIFEST, DISTRIBUTION_LOCK)
    )
