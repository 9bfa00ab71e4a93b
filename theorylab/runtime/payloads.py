"""Writes payloads: gzip in base64, split into classic scripts.

site_templates/scripts/python/payload.ts reads them.
"""

import base64
import gzip
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from theorylab.toolchain.cache import cached, digest

# This is well under some web hosts' limit of 25 MiB a file, and small enough to show progress.
SCRIPT_BYTES = 5_000_000

Payload = list[Path]
"""The scripts whose texts, joined in this order, are one payload."""


def payload(name: str, key: str, content: Callable[[], bytes], *, effort: int = 12) -> Payload:
    """The payload cached under `key`, made from `content` on a miss. `effort` is the gzip level."""
    name = re.sub(r"[^a-z0-9_]+", "-", name.lower())[:60].strip("-")

    def fill(folder: Path) -> None:
        write_payload(folder, name, content(), effort)

    return sorted(cached(f"payloads/{name}", digest(_recipe(), key), fill).glob("*.js"))


def write_payload(folder: Path, name: str, content: bytes, effort: int) -> Payload:
    import deflate  # Not needed when the cache is warm.

    text = base64.b64encode(deflate.gzip_compress(content, effort))
    stem = f"python-{name}.{digest(text)}"
    scripts = []
    for number, start in enumerate(range(0, len(text), SCRIPT_BYTES)):
        suffix = f".{number:03}.js" if len(text) > SCRIPT_BYTES else ".js"
        scripts.append(folder / f"{stem}{suffix}")
        piece = text[start : start + SCRIPT_BYTES]
        scripts[-1].write_bytes(b'document.currentScript.payload="%s"\n' % piece)
    return scripts


def content_of(scripts: Payload) -> bytes:
    text = b"".join(script.read_bytes().split(b'"')[1] for script in scripts)
    return gzip.decompress(base64.b64decode(text))


@cache
def _recipe() -> str:
    return digest(Path(__file__).read_bytes())
