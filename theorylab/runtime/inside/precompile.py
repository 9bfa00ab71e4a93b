"""Compiles modules for runtime/precompiling.py. It answers calls in the place of session.py."""

import json
import marshal
import site
import struct
import sys
import warnings
from binascii import b2a_base64
from contextlib import suppress
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

# scripts/python/archive.ts gives this date to the sources, so bytecode is stale only once edited.
MODIFIED = 1_000_000_000
UNCHECKED_HASH = 1

warnings.simplefilter("ignore")
# Bytecode records whether a string is interned, and all modules share these strings. Without this,
# a module's bytes would depend on what was compiled before it.
for shared in ("", *map(chr, range(256))):
    sys.intern(shared)


def answer(entry: str) -> None:
    """`entry` says where the modules are to be imported from: "library" or "site-packages"."""
    compiled = {}
    for path, text in json.loads(Path("/tmp/request").read_bytes()).items():
        # Importing such a module still raises the error, since its source is there.
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            place = _in_library if entry == "library" else _in_site_packages
            name, content = place(path, text.encode("latin-1"))
            compiled[name] = b2a_base64(content, newline=False).decode()
    Path("/tmp/reply").write_text(json.dumps(compiled))


def _in_library(path: str, source: bytes) -> tuple[str, bytes]:
    archive = next(x for x in sys.path if x.endswith(".zip"))
    return f"{path}c", _bytecode(source, f"{archive}/{path}", UNCHECKED_HASH, 0, 0)


def _in_site_packages(path: str, source: bytes) -> tuple[str, bytes]:
    file = f"{site.getsitepackages()[0]}/{path}"
    return cache_from_source(path), _bytecode(source, file, 0, MODIFIED, len(source))


def _bytecode(source: bytes, file: str, *header: int) -> bytes:
    code = compile(source, file, "exec", dont_inherit=True)
    return MAGIC_NUMBER + struct.pack("<3I", *header) + marshal.dumps(code)
