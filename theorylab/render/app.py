"""The web app manifest and its icons, with which a site is installed to a home screen."""

import json
import struct
import zlib

from theorylab.render.assets import Asset, asset

# parts/icon.svg on a grid of 32, with the margin that a phone may crop.
GRID, BOTTOM = 32, 23
BARS = [(range(9, 13), 17), (range(14, 18), 9), (range(19, 23), 14)]
BLUE_AND_WHITE = bytes.fromhex("1d5fc2 ffffff")


def icons() -> dict[str, Asset]:
    """The icons by size. They are PNG files, since iOS does not take an SVG."""
    return {f"{side}x{side}": asset(f"icon-{side}.png", _png(side)) for side in (192, 512)}


def app_manifest(title: str, language: str, icons: dict[str, Asset]) -> bytes:
    """The manifest as JSON. Its URLs are relative to the language's folder."""
    manifest = {
        "name": title,
        "lang": language,
        "start_url": "index.html",
        "scope": "../",
        "display": "standalone",
        "icons": [{"src": f"../{icon.path}", "sizes": size} for size, icon in icons.items()],
    }
    return json.dumps(manifest, ensure_ascii=False).encode()


def _png(side: int) -> bytes:
    scale, pixels = side // GRID, b""
    for y in range(GRID):
        white = {x for columns, top in BARS if top <= y < BOTTOM for x in columns}
        bits = "".join(("1" if x in white else "0") * scale for x in range(GRID))
        pixels += (b"\0" + int(bits, 2).to_bytes(side // 8)) * scale
    chunks = [
        b"IHDR" + struct.pack(">2I5B", side, side, 1, 3, 0, 0, 0),  # One bit, with a palette.
        b"PLTE" + BLUE_AND_WHITE,
        b"IDAT" + zlib.compress(pixels),
        b"IEND",
    ]
    framed = ((len(x) - 4).to_bytes(4) + x + zlib.crc32(x).to_bytes(4) for x in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
