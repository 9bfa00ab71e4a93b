"""Folders that are made once, checked at every use, and made again when damaged."""

import hashlib
import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from theorylab.locations import cache_folder
from theorylab.model.problems import BuildError
from theorylab.threads import in_turn

INVENTORY = ".inventory.json"
# Older versions of a folder stay a while: another installation or a running build may use them.
VERSIONS_KEPT = 3
SECONDS_KEPT = 24 * 60 * 60


def digest(*parts: bytes | str) -> str:
    """A 16-digit hash of the parts and of the boundaries between them."""
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        whole.update(b"%d:" % len(data))
        whole.update(data)
    return whole.hexdigest()[:16]


def cached(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The cache folder for `key`. If it is missing or damaged, `fill` writes a new one."""
    folder = cache_folder() / "toolchain" / kind / key
    if not _is_whole(folder):
        try:
            with in_turn(folder):
                _make(folder, fill)
        except OSError as error:
            raise BuildError(
                f"cannot write to the cache in {cache_folder()}: {error}\n"
                "Free some space, or set THEORYLAB_CACHE to a folder that you can write to."
            ) from error
    with suppress(OSError):  # A read-only cache is still of use.
        os.utime(folder)
    return folder


def cached_file(kind: str, key: str, name: str, content: Callable[[], bytes]) -> Path:
    """The only file in the cache folder for `key`. It is made from `content` on a miss."""
    return cached(kind, key, lambda folder: (folder / name).write_bytes(content())) / name


def is_first(kind: str) -> bool:
    """Whether the cache has never held a folder of this kind."""
    return not (cache_folder() / "toolchain" / kind).exists()


def _is_whole(folder: Path) -> bool:
    """Whether the folder matches its inventory. Only files with a new size or time are read."""
    try:
        inventory = json.loads((folder / INVENTORY).read_bytes())
        for name, (size, modified, content) in inventory["files"].items():
            found = os.stat(f"{folder}/{name}")  # noqa: PTH116 (Path triples the cost)
            touched = (found.st_size, found.st_mtime_ns) != (size, modified)
            if touched and digest((folder / name).read_bytes()) != content:
                return False
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False
    return True


def _make(folder: Path, fill: Callable[[Path], object]) -> None:
    from filelock import FileLock  # Slow to import, and not needed when the cache is warm.

    versions = folder.parent
    versions.mkdir(parents=True, exist_ok=True)
    with FileLock(versions / ".lock"):
        if _is_whole(folder):
            return
        _tidy(versions)
        # Use a new name each time, since a killed build's installer may still write to the last
        # one.
        with tempfile.TemporaryDirectory(prefix="unfinished-", dir=versions) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            _write_inventory(draft)
            with suppress(FileNotFoundError):
                folder.rename(Path(scratch, "damaged"))
            draft.rename(folder)


def _write_inventory(folder: Path) -> None:
    files = {}
    for file in sorted(folder.rglob("*")):
        if file.is_file():
            found = file.stat()
            name = file.relative_to(folder).as_posix()
            files[name] = (found.st_size, found.st_mtime_ns, digest(file.read_bytes()))
    (folder / INVENTORY).write_text(json.dumps({"files": files}))


def _tidy(versions: Path) -> None:
    for abandoned in versions.glob("unfinished-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    last_used = {entry: entry.stat().st_mtime for entry in versions.iterdir() if entry.is_dir()}
    for entry in sorted(last_used, key=last_used.__getitem__)[:-VERSIONS_KEPT]:
        if time.time() - last_used[entry] > SECONDS_KEPT:
            shutil.rmtree(entry, ignore_errors=True)
