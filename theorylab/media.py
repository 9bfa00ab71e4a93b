"""Media types of files, and data: URLs."""

import mimetypes
from base64 import b64encode

# Only Python's built-in table is used, since the system's differs from one machine to the next.
MEDIA_TYPES = mimetypes.MimeTypes()
MEDIA_TYPES.add_type("image/webp", ".webp")
MEDIA_TYPES.add_type("text/vtt", ".vtt")
MEDIA_TYPES.add_type("audio/mp4", ".m4a")
MEDIA_TYPES.add_type("audio/ogg", ".ogg")
MEDIA_TYPES.add_type("audio/flac", ".flac")


def media_type(name: str) -> str:
    return MEDIA_TYPES.guess_type(name)[0] or "application/octet-stream"


def data_url(name: str, content: bytes) -> str:
    return f"data:{media_type(name)};base64,{b64encode(content).decode()}"
