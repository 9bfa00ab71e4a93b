"""Embeds fonts in stylesheets, which load before the first paint, so the layout never shifts."""

import logging
from base64 import b64encode
from functools import partial
from io import BytesIO
from pathlib import Path

from theorylab.model.problems import BuildError
from theorylab.threads import together
from theorylab.toolchain.cache import cached_file, digest

# The fonts' licences reserve their names for unmodified copies.
FAMILY = "Theorylab Sans"
MATH_FAMILY = "Theorylab Math"
ALWAYS = "".join(map(chr, range(0x20, 0x7F))) + "\u00a0·×–—‘’“”…←→−∞✓✗"
MATH_NOTICE = """
KaTeX's fonts are copyright 2009-2010 Design Science, Inc. and 2014-2018 Khan Academy. They are
under the SIL Open Font License 1.1, whose text follows. Those that are cut down to the characters
in use have the name Theorylab Math.
"""


def text_fonts(modules: Path, characters: str, compress: bool) -> bytes:
    """Pretendard, cut down to these characters."""
    folder = modules / "pretendard/dist/public/static/alternative"

    def face(style: str, weight: int) -> bytes:
        subset = _subset(folder / f"Pretendard-{style}.ttf", characters)
        font = _compressed(subset, FAMILY, style) if compress else _renamed(subset, FAMILY, style)
        return _face(FAMILY, "normal", weight, font, "woff2" if compress else "ttf")

    return b"".join(together(partial(face, "Regular", 400), partial(face, "SemiBold", 600)))


def math_font(modules: Path, name: str, characters: str | None = None) -> bytes:
    """One of KaTeX's fonts: whole, or cut down to these characters."""
    family, _, variant = name.partition("-")
    file = modules / f"katex/dist/fonts/KaTeX_{name}.woff2"
    if characters is None:
        font = file.read_bytes()
    else:
        font = _compressed(_subset(file.with_suffix(".ttf"), characters), MATH_FAMILY, name)
    style = "italic" if "Italic" in variant else "normal"
    return _face(f"KaTeX_{family}", style, 700 if "Bold" in variant else 400, font, "woff2")


def _subset(file: Path, characters: str) -> bytes:
    import uharfbuzz as harfbuzz

    wanted = harfbuzz.SubsetInput()
    wanted.unicode_set.update(map(ord, ALWAYS + characters))
    wanted.flags = harfbuzz.SubsetFlags.NO_HINTING
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update(int.from_bytes(tag) for tag in (b"kern", b"tnum"))
    face = harfbuzz.Face(harfbuzz.Blob.from_file_path(file))
    return bytes(harfbuzz.subset(face, wanted).blob.data)


def _compressed(font: bytes, family: str, style: str) -> bytes:
    """The font as WOFF2. That is slow to make, so courses with the same characters share it."""
    import brotli
    import fontTools

    key = digest(font, family, Path(__file__).read_bytes(), fontTools.version, brotli.__version__)
    woff2 = partial(_renamed, font, family, style, "woff2")
    try:
        return cached_file(f"fonts/{style}", key, "font.woff2", woff2).read_bytes()
    except BuildError:  # The cache cannot be written.
        return woff2()


def _renamed(font: bytes, family: str, style: str, flavor: str | None = None) -> bytes:
    from fontTools.ttLib import TTFont

    # fontTools would warn about the dates in KaTeX's fonts, which mean nothing to an author.
    logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)
    parsed = TTFont(BytesIO(font), recalcTimestamp=False, recalcBBoxes=False)
    full = f"{family} {style}"
    names = {1: family, 3: full, 4: full, 6: full.replace(" ", "")}
    for record in parsed["name"].names:
        record.string = names.get(record.nameID, record.string)
    parsed.flavor = flavor
    parsed.save(saved := BytesIO())
    return saved.getvalue()


def _face(family: str, style: str, weight: int, font: bytes, kind: str) -> bytes:
    address = f"data:font/{kind};base64,{b64encode(font).decode()}"
    rules = f'font-family:"{family}";font-style:{style};font-weight:{weight};src:url({address})'
    return f"@font-face{{{rules}}}".encode()
