"""The font for Korean in matplotlib's figures, and whether a lesson's data calls for it."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from pycore import korean
from theorylab.model.needs import DataFile
from theorylab.runtime.archives import archive
from theorylab.runtime.payloads import Payload, payload
from theorylab.toolchain.cache import cached_file, digest
from theorylab.toolchain.packages import node_modules, npm_pin

# inside/install.py runs this .pth file, as Python would at start-up.
START = {"korean-font.pth": b"import pycore.korean; pycore.korean.supply()\n"}
MOST_BYTES = 20_000_000
OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
WORD = re.compile("[\uac00-\ud7a3]{2}")
ESCAPED = re.compile(rb"\\u(?:a[c-f]|[bc][0-9a-f]|d[0-7])[0-9a-f]{2}", re.IGNORECASE)
# Three Hangul syllables in UTF-8. Binary data often has two by chance.
AMONG_BYTES = re.compile(
    rb"(?:(?:\xea[\xb0-\xbf]|[\xeb\xec][\x80-\xbf]|\xed[\x80-\x9e])[\x80-\xbf]){3}"
)


def font_file() -> Path:
    return node_modules() / "pretendard/dist/public/static/alternative" / korean.FILE


def font_payload() -> Payload:
    """The whole font, since readers may type anything and its licence makes a subset be renamed."""

    def content() -> bytes:
        return archive(START | {f"pycore/{korean.FILE}": font_file().read_bytes()})

    key = digest(npm_pin("pretendard")["integrity"], korean.FILE, repr(START), "archive")
    return payload("korean-font", key, content, effort=9)


def font_licence() -> str:
    return (node_modules() / "pretendard/dist/LICENSE.txt").read_text("utf-8")


def has_korean(data: DataFile) -> bool:
    def look() -> bytes:
        return b"yes" if any(map(_is_korean, _contents(data))) else b""

    key = digest(Path(__file__).read_bytes(), data.digest, data.file.suffix)
    return bool(cached_file("korean-data", key, "found", look).read_bytes())


def _contents(data: DataFile) -> Iterator[bytes]:
    """The file's contents, decompressed if it is compressed or a zip, as a spreadsheet is."""
    file: IO[bytes] = io.BytesIO(data.read())
    errors = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
    with suppress(*errors):
        if opener := OPENERS.get(data.file.suffix.lower()):
            yield opener(file).read(MOST_BYTES)
        elif zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                yield from (archive.open(x).read(MOST_BYTES) for x in archive.infolist())
        else:
            yield data.read()


def _is_korean(content: bytes) -> bool:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return bool(WORD.search(content.decode("utf-16", "ignore")))
    if b"\0" in content:
        return bool(AMONG_BYTES.search(content))
    try:
        return bool(korean.HANGUL.search(content.decode()) or ESCAPED.search(content))
    except UnicodeDecodeError:
        # Korean Windows, and much public data, still use EUC-KR.
        return bool(AMONG_BYTES.search(content) or WORD.search(content.decode("euc-kr", "replace")))
