"""Results kept from one build of a source folder to the next."""

import os
import pickle
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from theorylab.locations import cache_folder, contents, write_whole
from theorylab.toolchain.cache import digest

UNUSED_SECONDS = 30 * 24 * 3600


def memo_folder(source: Path) -> Path:
    return cache_folder() / "builds" / digest(bytes(source.resolve()))


def _seal(key: str, content: bytes | memoryview) -> bytes:
    return f"{key} {zlib.crc32(content)}".encode()


class Memo:
    """A cache on disk. Each slot holds one value and its inputs' hash, so edits do not grow it."""

    def __init__(self, source: Path) -> None:
        self._folder = memo_folder(source)
        self._known: dict[str, tuple[str, Any]] = {}
        if not self._folder.exists():
            self._forget_unused_sources()

    def get(self, slot: str, inputs: str) -> Any:
        key = digest(inputs)
        known_key, value = self._known.get(slot, ("", None))
        if known_key == key:
            return value
        try:
            entry = contents(self._file(slot))
        except OSError:
            return None
        end = entry.find(b"\n")
        seal, content = entry[:end], memoryview(entry)[end + 1 :]
        # The first line hashes the inputs and the content, so a stale or damaged entry is a miss.
        if seal != _seal(key, content):
            return None
        try:
            value = pickle.loads(content)
        # Another release wrote the entry, with other classes.
        except (ImportError, AttributeError, TypeError):
            return None
        self._known[slot] = key, value
        return value

    def put(self, slot: str, inputs: str, value: object) -> None:
        key = digest(inputs)
        self._known[slot] = key, value
        content = pickle.dumps(value)
        # A cache that cannot be written costs time, and nothing else.
        with suppress(OSError):
            write_whole(Path(self._file(slot)), _seal(key, content) + b"\n" + content)

    def _file(self, slot: str) -> str:
        return f"{self._folder}/{digest(slot)}"

    def _forget_unused_sources(self) -> None:
        with suppress(OSError), os.scandir(self._folder.parent) as folders:
            for folder in folders:
                if time.time() - folder.stat().st_mtime > UNUSED_SECONDS:
                    shutil.rmtree(folder)
