"""The paths of theorylab's own files, and ways to read and replace a whole file."""

import os
from io import FileIO
from pathlib import Path
from threading import get_ident

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent
PYCORE = PACKAGE.parent / "pycore"
SITE_TEMPLATES = PACKAGE.parent / "site_templates"
TEMPLATES = SITE_TEMPLATES / "templates"
MANIFEST = ".theorylab.json"
"""In an output folder: the list of the files that the build wrote."""
PINS = "theorylab.lock"
"""In a source folder: the hashes of what was downloaded for it."""
HOMEWORK_LOCK = "homework.lock"
"""In a source folder: the questions and cells that students have been given."""


def cache_folder() -> Path:
    return Path(os.environ.get("THEORYLAB_CACHE") or user_cache_path("theorylab")).resolve()


def contents(file: str) -> bytes:
    """A file's bytes, in a third of the time that `Path.read_bytes` takes for a small one."""
    with FileIO(file) as opened:
        return opened.readall()


def write_whole(file: Path, content: bytes) -> None:
    """Writes the file atomically, so that a failed or interrupted write leaves the old one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f".{file.name}.{os.getpid()}.{get_ident()}.next")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
