"""Writes a site into a new folder, hard-linking the unchanged files from the old one."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from theorylab.memo import Memo
from theorylab.status import counted
from theorylab.targets.site import Site, Traced


class WrittenFile(NamedTuple):
    inputs: str
    """A hash of the file's inputs, or empty if the file has none."""
    size: int
    modified: int


def stage(site: Site, new: Path, old: Path, memo: Memo) -> dict[str, int]:
    """Writes the files, and returns their sizes.

    An unchanged file keeps its date, so that uploads and caches skip it.
    """
    for folder in {path.rpartition("/")[0] for path in site}:
        (new / folder).mkdir(parents=True, exist_ok=True)
    earlier: dict[str, WrittenFile] = memo.get("written files", str(old)) or {}
    written: dict[str, WrittenFile] = {}
    for path, read in counted("Files", site.items(), len(site)):
        before, file = f"{old}/{path}", f"{new}/{path}"  # Making a Path is slower than linking.
        inputs = read.inputs() if isinstance(read, Traced) else ""
        if inputs and _is_as_written(before, inputs, earlier.get(path)) and _link(before, file):
            written[path] = earlier[path]
            continue
        content = read()
        if not (_holds(Path(before), content) and _link(before, file)):
            # Never overwrite: an existing file could be a hard link into the old site.
            with Path(file).open("xb") as opened:
                opened.write(content)
        written[path] = _described(file, inputs)
    memo.put("written files", str(old), written)
    return {path: file.size for path, file in written.items()}


def _described(file: str, inputs: str) -> WrittenFile:
    found = os.lstat(file)
    return WrittenFile(inputs, found.st_size, found.st_mtime_ns)


def _is_as_written(file: str, inputs: str, written: WrittenFile | None) -> bool:
    with suppress(OSError):
        return written == _described(file, inputs)
    return False


def _holds(file: Path, content: bytes) -> bool:
    with suppress(OSError):
        return not file.is_symlink() and file.read_bytes() == content
    return False


def _link(old: str, new: str) -> bool:
    """Makes a hard link, and returns whether that worked. Some file systems have none."""
    with suppress(OSError):
        os.link(old, new)
        return True
    return False
