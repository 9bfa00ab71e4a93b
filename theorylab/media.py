"""Media types of files, and data: URLs."""

import mimetypes
from base64 import b64encode
from functools import cache


def media_type(name: str) -> str:
    return _table().guess_type(name)[0] or "application/octet-stream"


def ending_of(kind: str) -> str | None:
    return _table().guess_extension(kind)


def data_url(name: str, content: bytes) -> str:
    return f"data:{media_type(name)};base64,{b64encode(content).decode()}"


@cache
def _table() -> mimetypes.MimeTypes:
    # Only Python's built-in table is used, since the system's differs from one machine to the next.
    table = mimetypes.MimeTypes()
    table.add_type("image/webp", ".webp")
    table.add_type("text/vtt", ".vtt")
    table.add_type("audio/mp4", ".m4a")
    table.add_type("audio/ogg", ".ogg")
    table.add_type("audio/flac", ".flac")
    return table
