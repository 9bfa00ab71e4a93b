"""The payloads of one Python, by the part that each plays. scripts/python/protocol.ts reads it."""

import json
from dataclasses import field
from pathlib import Path
from typing import Any

from theorylab.model.frozen import frozen
from theorylab.runtime.payloads import Payload
from theorylab.toolchain.cache import cached, digest


@frozen
class Parts:
    first: dict[str, Payload]
    """What a start needs."""
    later: dict[str, Payload] = field(default_factory=dict)
    """What waits until it is needed."""
    lock_packages: list[str] | None = None
    """What the distribution's own loader is to load; None for the trimmed start."""
    wheels: list[str] = field(default_factory=list)
    """The parts that are unpacked into site-packages."""
    packages: list[str] = field(default_factory=list)
    """The packages beyond numpy that were asked for by name, as the reader is told of them."""
    data: dict[str, int] = field(default_factory=dict)
    """The size of each data file, by its path. Its part is `data/` and that path."""

    @property
    def files(self) -> dict[str, Path]:
        """The scripts that a site ships, by their hashed names."""
        payloads = (self.first | self.later).values()
        return {script.name: script for payload in payloads for script in payload}

    @property
    def manifest(self) -> dict[str, Any]:
        return {
            "parts": {
                part: [(script.name, script.stat().st_size) for script in payload]
                for part, payload in (self.first | self.later).items()
            },
            "first": list(self.first),
            "lockPackages": self.lock_packages,
            "wheels": self.wheels,
            "packages": self.packages,
            "data": self.data,
        }

    def description(self) -> str:
        """The path of a file for Node, since a command line is too short for many data files."""
        paths = {name: str(path) for name, path in self.files.items()}
        text = json.dumps({"manifest": self.manifest, "paths": paths})
        folder = cached("manifests", digest(text), lambda to: (to / "parts.json").write_text(text))
        return str(folder / "parts.json")
