"""Moves and removes folders, despite read-only permissions and files that are briefly locked."""

import os
import shutil
import stat
import time
from contextlib import suppress
from pathlib import Path

RETRY_SECONDS = (0.05, 0.1, 0.2, 0.5, 1, 2)


def rename(old: Path, new: Path) -> None:
    """Renames with retries, since Windows refuses while a virus scanner has a file open."""
    for seconds in RETRY_SECONDS:
        with suppress(PermissionError):
            old.rename(new)
            return
        time.sleep(seconds)
    old.rename(new)


def remove(folder: Path) -> None:
    if folder.is_symlink():
        return
    for parent, _, _ in os.walk(folder):
        with suppress(OSError):
            Path(parent).chmod(stat.S_IRWXU)
    shutil.rmtree(folder, ignore_errors=True)


def is_read_only(folder: Path) -> bool:
    """Whether a folder is read-only, even when run as root. Windows ignores a folder's mode."""
    if os.name == "nt" or not folder.is_dir():
        return False
    return not (folder.stat().st_mode & 0o222 and os.access(folder, os.W_OK))
