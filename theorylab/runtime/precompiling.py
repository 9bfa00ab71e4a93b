"""Compiles modules with the Python that will import them, so that no reader waits for that."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

from theorylab.child import ChildStoppedError
from theorylab.model.problems import BuildError
from theorylab.runtime.archives import Files, archive
from theorylab.runtime.parts import Parts
from theorylab.runtime.payloads import Payload, payload
from theorylab.runtime.process import BrowserPython, CrashError
from theorylab.toolchain.cache import digest

INSIDE = Path(__file__).with_name("inside") / "precompile.py"
BATCH_BYTES = 500_000
# A package's own tests can still be imported, from their source.
TESTS = re.compile(r"(^|/)tests/")


class Compiler:
    """A stock start of Python, which runs only if there is something to compile."""

    def __init__(self, wasm: Payload, stock: Callable[[], dict[str, Payload]]) -> None:
        self.version = digest(_recipe(), wasm[0].name)
        """A hash of everything that affects the bytecode, except the source that is compiled."""
        self._python = BrowserPython(
            lambda: Parts(stock() | {"pycore": _session()}, lock_packages=[])
        )

    def bytecode(self, files: Files, place: Literal["library", "site-packages"]) -> Files:
        """The files to put beside these. Their sources stay, for tracebacks and `inspect`."""
        found: Files = {}
        for batch in _batches(files):
            self._check_start()
            # An expression can be too deep for the stack. Such a batch is left as source.
            with suppress(CrashError):
                reply = self._python.call(place, batch)[0]
                found |= {path: b64decode(text) for path, text in reply.items()}
        return found

    def close(self) -> None:
        self._python.close()

    def _check_start(self) -> None:
        try:
            self._python.call("library", {})
        except ChildStoppedError as error:
            raise BuildError(f"the Pyodide distribution does not start: {error}") from error


def _batches(files: Files) -> Iterator[dict[str, str]]:
    batch, size = {}, 0
    for path in sorted(x for x in files if x.endswith(".py") and not TESTS.search(x)):
        batch[path] = files[path].decode("latin-1")
        size += len(files[path])
        if size > BATCH_BYTES:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _session() -> Payload:
    files = {"_theorylab/session.py": INSIDE.read_bytes(), "_theorylab/__init__.py": b""}
    return payload("compiler", _recipe(), lambda: archive(files))


@cache
def _recipe() -> str:
    files = [Path(__file__), Path(__file__).with_name("archives.py"), INSIDE]
    return digest(*(file.read_bytes() for file in files))
