"""theorylab.lock: the hash of each wheel and each data file that a course has downloaded."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from theorylab.locations import PINS, cache_folder, write_whole
from theorylab.model.problems import BuildError
from theorylab.status import say
from theorylab.toolchain.cache import digest

VERSION = 1
Section = Literal["wheels", "data", "read_by"]


class Pins:
    """The pins of the folder `source`, if any. A read-only folder's pins are kept in the cache."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._files = [Path(source, PINS), cache_folder() / "pins" / digest(source)]

    def section(self, name: Section) -> dict[str, Any]:
        found: dict[str, Any] = self.everything().get(name, {})
        return found

    def everything(self) -> dict[str, Any]:
        own, spare = (_read(file) if self._source else {} for file in self._files)
        return {name: spare.get(name, {}) | own.get(name, {}) for name in sorted(spare | own)}

    def note_held(self, key: str) -> None:
        with suppress(OSError):
            self._files[1].parent.mkdir(parents=True, exist_ok=True)
            self._note(key).touch()

    def last_held(self, key: str) -> str:
        """When a build on this machine last used a pin under `key`, or "" if none has."""
        with suppress(OSError):
            return str(self._note(key).stat().st_mtime_ns)
        return ""

    def _note(self, key: str) -> Path:
        return self._files[1].with_name(digest(self._source, key))

    def pin(self, name: Section, key: str, value: object) -> None:
        if not self._source or self.section(name).get(key) == value:
            return
        from filelock import FileLock  # Slow to import, and most builds pin nothing.

        self._files[1].parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{self._files[1]}.lock"):
            sections = self.everything()
            sections.setdefault(name, {})[key] = value
            text = json.dumps({"version": VERSION} | sections, indent=2, sort_keys=True) + "\n"
            if os.access(self._source, os.W_OK):
                with suppress(OSError):
                    is_new = not self._files[0].exists()
                    write_whole(self._files[0], text.encode())
                    if is_new:
                        say(f"Wrote {self._files[0]}, which pins the downloads. Commit it.")
                    return
            write_whole(self._files[1], text.encode())


def _read(file: Path) -> dict[str, Any]:
    remedy = "correct it, or delete it so that the next build pins the downloads again"
    try:
        sections = json.loads(file.read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        line = getattr(error, "lineno", 1)
        raise BuildError(f"{file}:{line}: this is not valid JSON; {remedy}") from None
    if not isinstance(sections, dict) or sections.pop("version", None) != VERSION:
        raise BuildError(f"{file}:1: this is not a lock file of version {VERSION}; {remedy}")
    for name, entries in sections.items():
        if not isinstance(entries, dict) or not all(_is_sound(name, x) for x in entries.values()):
            raise BuildError(f"{file}:1: an entry under '{name}' is damaged; {remedy}")
    return sections


def _is_sound(section: str, entry: object) -> bool:
    match section, entry:
        case "wheels", {"file": str(file), "sha256": str()}:
            return bool(re.match(r".+-\d", file))
        case "data", {"sha256": str()}:
            return True
        case _, list(addresses):
            return section not in ("wheels", "data") and all(isinstance(x, str) for x in addresses)
    return False
