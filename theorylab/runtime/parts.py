"""The payloads of one Python environment, by role. scripts/python/protocol.ts reads them."""

import json
from dataclasses import field
from functools import cached_property
from pathlib import Path
from typing import Any

from theorylab.model.frozen import frozen
from theorylab.runtime.payloads import Payload
from theorylab.toolchain.cache import cached_file, digest


@frozen
class Parts:
    first: dict[str, Payload]
    """The payloads that are loaded at start-up."""
    later: dict[str, Payload] = field(default_factory=dict)
    """The payloads that are loaded on demand."""
    lock_packages: list[str] | None = None
    """The packages that have a part for `loadPackage`, or None if trimmed.ts starts Python."""
    wheels: list[str] = field(default_factory=list)
    """The parts that are archives to copy into site-packages."""
    packages: list[str] = field(default_factory=list)
    """The packages beyond numpy that the lesson asked for by name, to show to the reader."""
    data: dict[str, int] = field(default_factory=dict)
    """The size of each data file, by its path. Its part is `data/` and that path."""

    @cached_property
    def files(self) -> dict[str, Path]:
        """The scripts to publish, by their hashed names."""
        payloads = (self.first | self.later).values()
        return {script.name: script for payload in payloads for script in payload}

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """The list of payloads that the page passes to client.ts."""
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
        """Writes the manifest for Node and returns its path, as it may not fit a command line."""
        paths = {name: str(path) for name, path in self.files.items()}
        text = json.dumps({"manifest": self.manifest, "paths": paths})
        return str(cached_file("manifests", digest(text), "parts.json", text.encode))
