"""A Pyodide distribution: its lock file, its interpreter and its packages, each fetched once."""

import hashlib
import json
import os
import re
from collections.abc import Container
from pathlib import Path
from typing import Any

from theorylab.model.needs import DISTRIBUTION_LOCK as LOCK
from theorylab.runtime import library, linking
from theorylab.runtime.payloads import Payload, payload
from theorylab.runtime.wheels import PackageError, Wheel, canonical
from theorylab.status import say
from theorylab.toolchain import node_modules
from theorylab.toolchain.cache import cached_file, digest
from theorylab.toolchain.http import DownloadError, download
from theorylab.toolchain.packages import npm_pin

# Where Pyodide's own loader looks for the packages of its version.
PACKAGES_ADDRESS = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
MIRROR_VARIABLE = "THEORYLAB_PYODIDE_MIRROR"
OWN_COPY = "give a copy of Pyodide's full distribution with --pyodide FOLDER_OR_URL"
PURE = "-none-any.whl"
LARGEST_FILE = 500_000_000


def is_address(place: str) -> bool:
    return bool(re.match(r"https?://", place, re.IGNORECASE))


class Distribution:
    """A Pyodide distribution in the folder or at the URL `place`, or the pinned one if empty."""

    def __init__(self, place: str) -> None:
        self.is_pinned = not place
        self._place = (place or str(node_modules() / "pyodide")).removesuffix(LOCK)
        default = PACKAGES_ADDRESS.format(version=npm_pin("pyodide")["version"])
        self._packages_place = self._place if place else os.environ.get(MIRROR_VARIABLE) or default
        try:
            lock = json.loads(self._file(LOCK).read_bytes())
            required = {key: lock["info"][key] for key in ("python", "abi_version")}
            self.info: dict[str, str] = required | lock["info"]
            self.packages: dict[str, dict[str, Any]] = {
                canonical(name): {"imports": [], "depends": [], "version": ""}
                | entry
                | {key: str(entry[key]) for key in ("file_name", "sha256")}
                for name, entry in lock["packages"].items()
            }
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            cause = f"{LOCK} in {self._place} is not a lock file of Pyodide 0.26 or newer"
            raise PackageError(f"{cause}; {OWN_COPY}") from error

    def provider(self, module: str) -> str | None:
        """The package that provides a top-level module, or None."""
        # The lock file spells some modules as their packages are spelt, with hyphens.
        spellings = {module, module.replace("_", "-")}
        found = [name for name, x in self.packages.items() if spellings.intersection(x["imports"])]
        # A package's tests are a separate package with the same import, so prefer the closest name.
        return min(found, key=lambda name: (name != canonical(module), len(name)), default=None)

    def is_compiled(self, name: str) -> bool:
        return name in self.packages and not self.packages[name]["file_name"].endswith(PURE)

    def holds(self, name: str) -> bool | None:
        """Whether the distribution's folder has the package. None if only a download would tell."""
        file = self.packages.get(name, {}).get("file_name", "")
        if self.is_pinned or is_address(self._place) or is_address(file):
            return None
        return Path(self._place, file).is_file()

    def wheels(self, names: set[str], *, without: Container[str]) -> dict[str, Wheel]:
        """These packages and all that they depend on, by name."""
        found = [name for name in sorted(names) if name not in without]
        for name in found:
            if name not in self.packages:
                raise PackageError(f"{LOCK} in {self._place} lacks {name}; {OWN_COPY}")
            depends = dict.fromkeys(map(canonical, self.packages[name]["depends"]))
            found += [other for other in depends if other not in found and other not in without]
        return {name: self._wheel(name) for name in found}

    def _wheel(self, name: str) -> Wheel:
        """A package's file, checked against the lock file's hash when it enters the cache."""
        entry = self.packages[name]
        file = _base_name(entry["file_name"])

        def checked() -> bytes:
            content = _read(self._packages_place, entry["file_name"])
            if hashlib.sha256(content).hexdigest() != entry["sha256"]:
                raise PackageError(
                    f"{file} from {self._packages_place} does not have the SHA-256 hash that "
                    f"{LOCK} gives; replace that file, or {OWN_COPY}"
                )
            return content

        path = cached_file(f"packages/{digest(name)}", digest(entry["sha256"], file), file, checked)
        return Wheel(name, entry["version"], path)

    def lock_of(self, names: list[str]) -> Payload:
        """A lock file with these packages alone."""
        packages = {}
        for name in names:
            entry = self.packages[name]
            depends = [other for other in map(canonical, entry["depends"]) if other in names]
            own = {"name": name, "depends": depends, "file_name": _base_name(entry["file_name"])}
            packages[name] = {"install_dir": "site", "package_type": "package"} | entry | own
        lock = json.dumps({"info": self.info, "packages": packages}).encode()
        return payload("lock", digest(lock), lambda: lock)

    def interpreter(self) -> dict[str, Payload]:
        def part(name: str, content: bytes) -> Payload:
            return payload(name, digest(content), lambda: content)

        def read(file: str) -> bytes:
            return self._file(file).read_bytes()

        loader = read("pyodide.mjs")
        # The loader names its Emscripten module, which was a classic script before Pyodide 314.
        glue = "pyodide.asm.mjs" if b"pyodide.asm.mjs" in loader else "pyodide.asm.js"
        wasm = library.stock("wasm") if self.is_pinned else part("wasm", read("pyodide.asm.wasm"))
        return {
            "loader": part("loader", loader),
            "wasm": wasm,
            "glue": part("glue", linking.adapted(read(glue))),
            "library": part("stdlib", read("python_stdlib.zip")),
        }

    def _file(self, name: str) -> Path:
        """The path of a file that has no known hash. A download is assumed never to change."""
        if is_address(self._place):
            key = digest(self._place)
            return cached_file(f"distributions/{name}", key, name, lambda: _read(self._place, name))
        if not Path(self._place, name).is_file():
            raise PackageError(f"there is no {name} in {self._place}; {OWN_COPY}")
        return Path(self._place, name)


def _base_name(file_name: str) -> str:
    """A safe file name for a package, which a lock file may give as a whole URL."""
    return re.sub(r"[^\w.+-]", "_", file_name.rpartition("/")[2]).lstrip(".") or "package"


def _read(place: str, name: str) -> bytes:
    if is_address(name):
        return _download(name)
    if is_address(place):
        return _download(f"{place.rstrip('/')}/{name}")
    try:
        return Path(place, name).read_bytes()
    except OSError as error:
        cause = f"cannot read {name} in {place} ({error.strerror})"
        raise PackageError(f"{cause}; add that file, or {OWN_COPY}") from error


def _download(address: str) -> bytes:
    say(f"Downloading {address.rpartition('/')[2]} (first build only)")
    try:
        return download(address, LARGEST_FILE).content
    except DownloadError as error:
        cause = f"cannot download {address} ({error})"
        raise PackageError(f"{cause}; connect and build again, or {OWN_COPY}") from None
