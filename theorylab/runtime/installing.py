"""Installs packages at build time, so that a page only has to copy their files into place."""

import io
import re
from functools import cache
from pathlib import Path

from theorylab.runtime.archives import Files, archive, read_zip, zipped
from theorylab.runtime.payloads import Payload, content_of, payload
from theorylab.runtime.precompiling import Compiler
from theorylab.runtime.wheels import IMPORTED_DATA, Wheel
from theorylab.status import say
from theorylab.toolchain.cache import digest

# Higher levels of gzip take many times as long, and save little.
EFFORT = 7
SHARED_LIBRARY = re.compile(r"\.so(\.\d+)*$")
EXTENSION_MODULE = re.compile(r"\.(cpython-[\w-]+|abi3)\.so$")
PREFIX_DATA = re.compile(r"^[^/]+\.data/data(?=/)")
FOR_JUPYTER = re.compile(r"^/(share|etc)/jupyter/|/(lab|nb)extension/.*\.(js|map|css)$")


def installed(wheel: Wheel, compiler: Compiler, *, is_locked: bool) -> Payload:
    """A wheel's files and their bytecode, without those that `for_loader` has."""

    def content() -> bytes:
        say(f"Compiling {wheel.title} for the browser (first build only)")
        linked = _libraries(wheel) if is_locked else []
        files = {_place(x): data for x, data in read_zip(wheel.file).items() if x not in linked}
        return _with_bytecode({x: files[x] for x in files if not FOR_JUPYTER.search(x)}, compiler)

    key = digest(_recipe(), compiler.version, wheel.identity, str(is_locked))
    return payload(f"package-{wheel.name}", key, content, effort=EFFORT)


def for_loader(wheel: Wheel) -> Payload | None:
    """The part of a distribution's package that Pyodide's `loadPackage` must get, if any.

    That function links all the compiled code that it gets. An extension module can wait until it is
    imported, but before version 0.28 it then finds only the libraries that are linked already.
    """

    def content() -> bytes:
        if not wheel.is_wheel:
            return wheel.file.read_bytes()
        files = read_zip(wheel.file)
        metadata = [x for x in files if x.endswith(".dist-info/METADATA")]
        return zipped({path: files[path] for path in (*_libraries(wheel), *metadata)})

    if wheel.is_wheel and not _libraries(wheel):
        return None
    key = digest(_recipe(), wheel.identity)
    return payload(f"libraries-{wheel.name}", key, content, effort=EFFORT)


def standard_library(source: Payload, compiler: Compiler) -> Payload:
    """A distribution's zip of the standard library, with bytecode added."""

    def content() -> bytes:
        say("Compiling the distribution's standard library (first build only)")
        files = read_zip(io.BytesIO(content_of(source)))
        return zipped(files | compiler.bytecode(files, "library"))

    key = digest(_recipe(), compiler.version, source[0].name)
    return payload("stdlib", key, content, effort=EFFORT)


def own_modules(source: Payload, compiler: Compiler) -> Payload:
    """A zip of pycore's source, installed as a wheel is."""

    def content() -> bytes:
        return _with_bytecode(read_zip(io.BytesIO(content_of(source))), compiler)

    return payload("pycore", digest(_recipe(), compiler.version, source[0].name), content)


def _with_bytecode(files: Files, compiler: Compiler) -> bytes:
    importable = {path: files[path] for path in files if not path.startswith("/")}
    return archive(files | compiler.bytecode(importable, "site-packages"))


def _place(path: str) -> str:
    """Where a wheel's file goes: a path from site-packages, or one from the root."""
    return PREFIX_DATA.sub("", IMPORTED_DATA.sub("", path))


def _libraries(wheel: Wheel) -> list[str]:
    return [x for x in wheel.paths if SHARED_LIBRARY.search(x) and not EXTENSION_MODULE.search(x)]


@cache
def _recipe() -> str:
    return digest(Path(__file__).read_bytes(), IMPORTED_DATA.pattern)
