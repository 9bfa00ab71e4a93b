"""A site's fonts are cut down, and still hold every character that it shows."""

import re
from base64 import b64decode
from io import BytesIO

from fontTools.ttLib import TTFont

from tests.command import build, write_files


def font(site, name):
    (sheet,) = site.glob(f"assets/{name}.*.css")
    return TTFont(BytesIO(b64decode(re.search(r"base64,([^)]+)", sheet.read_text())[1])))


def test_the_maths_fonts_follow_the_formulas_of_every_lesson(tmp_path):
    source = write_files(tmp_path / "source", {"a.md": r"$\mathbb{R} \ni \alpha \neq x$"})
    site = build(source, tmp_path / "site")
    main = font(site, "katex-Main-Regular")
    assert {ord("∋"), ord("=")} <= main.getBestCmap().keys()
    assert ord("⊕") not in main.getBestCmap()
    assert main["name"].getDebugName(1) == "Theorylab Math"
    assert ord("α") in font(site, "katex-Math-Italic").getBestCmap()

    build(write_files(source, {"b.md": r"$a \oplus b$"}), site)
    assert ord("⊕") in font(site, "katex-Main-Regular").getBestCmap()
    (sheet,) = site.glob("assets/katex-Main-Regular.*.css")
    assert sheet.name in (site / "en/a.html").read_text("utf-8")
