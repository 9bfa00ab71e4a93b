"""What is kept of a drawing, and what its author is told."""

import gzip
from xml.etree.ElementTree import fromstring

import pytest

from tests.compile.test_cells import display
from tests.load.books import built, code, notebook, text
from tests.pages import contents
from tests.svg.drawings import REAL, XHTML, address, packed, svg
from theorylab.svg.policy import inert
from theorylab.svg.reading import UnreadableError, content_at

LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize(
    "inside",
    [
        '<a href=" java&#10;script:bad()"/>',
        '<a xlink:href="data:text/html,bad"/>',
        '<a href="#a" xlink:href="javascript:bad()"/>',
        '<a><animate attributeName="xlink:href" values="javascript:bad()"/></a>',
        '<set attributeName="fill" to="url(bad)"/>',
        '<use href="bad.svg#a" xml:base="//bad.example"/>',
        f'<meta {XHTML} http-equiv="refresh" content="0;url=bad"/>',
        f'<form {XHTML} action="bad"/>',
        f'<a {XHTML} href="#a" ping="bad"/>',
        '<mi xmlns="http://www.w3.org/1998/Math/MathML" href="javascript:bad()"/>',
        '<image href="data:text/html,bad"/>',
        "<style>a { fill: url(\\22 #bad) }</style>",
        '<style>a { fill: url("&#160;#bad") }</style>',
    ],
)
def test_what_waits_for_a_click_or_another_browser_goes_too(inside):
    assert b"bad" not in inert(svg(inside).encode()).content


def test_a_drawing_inside_a_drawing_is_cleaned():
    inner = address(svg("<script>bad()</script><path/>"))
    image = fromstring(inert(svg(f'<image href="{inner}"/>').encode()).content)[0]
    assert [x.tag.rpartition("}")[2] for x in fromstring(content_at(image.get("href")))] == ["path"]


def test_reading_an_escape_makes_no_new_one():
    style = fromstring(inert(svg(r"<style>ur\6\63 (a) url(b)</style>").encode()).content)[0]
    assert style.text == r"ur\6 c(a) url(data:,)"


def test_links_and_credits_stay_and_the_authors_paths_go():
    assert b'href="https://example.org/a"' in inert(REAL["graphviz"]).content
    assert b"An Artist" in inert(REAL["inkscape"]).content
    assert b"/home/ada" not in inert(REAL["inkscape"]).content


@pytest.mark.parametrize("name", REAL)
def test_cleaning_twice_changes_nothing(name):
    once = inert(REAL[name]).content
    assert (inert(once).content, inert(once).left_out) == (once, ())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "faulty on line 1"),
        (svg("\n\n<g>").encode(), "faulty on line 3: mismatched tag"),
        (f"<html {XHTML}/>".encode(), "starts with <html>"),
        (svg("é").encode("latin-1"), "cannot be read as UTF-8"),
        (b'<?xml version="1.0" encoding="hex"?><svg/>', "cannot be read as hex"),
        (b'<!DOCTYPE svg [<!ENTITY e SYSTEM "a.txt">]><svg>&e;</svg>', "undefined entity"),
        (f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]><svg>&e12;</svg>'.encode(), "amplification"),
        (svg("<g>" * 5000 + "</g>" * 5000).encode(), "nested too deeply"),
        (packed(svg(""))[:-12], "compression is damaged"),
        (gzip.compress(bytes(50_000_001), 1), "unpacks to more than 50 MB"),
    ],
    ids=lambda x: x if isinstance(x, str) else "",
)
def test_what_cannot_be_read_is_refused(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        inert(content)


def test_the_author_is_told_where_and_nothing_unread_is_published(tmp_path):
    broken = svg("<script>unread()</script>\n<g>")
    attached = {"a.svg": {"image/svg+xml": broken}}
    files = {
        "a.md": f"![](broken.svg)\n\n![]({address(broken)})\n\n[A](live.svg)\n\n![](live.svg)",
        "broken.svg": broken,
        "live.svg": svg('<script/><g onclick="a()"/>'),
        "b.ipynb": notebook(
            text("One\n![](attachment:a.svg)", attachments=attached),
            code("draw()", display(**{"image_svg+xml": broken})),
        ),
    }
    result = built(tmp_path, files)
    why = "is left out, since its XML is faulty on line 2: mismatched tag"
    assert result.warnings == [
        f"a.md:1: warning: 'broken.svg' {why}",
        f"a.md:3: warning: this SVG {why}",
        "a.md:5: warning: 'live.svg' is published without a <script>, "
        "the attribute 'onclick' of <g>",
        f"b.ipynb:cell 1:2: warning: this SVG {why}",
        f"b.ipynb:cell 2:1: warning: an SVG that this cell shows {why}",
    ]
    shipped = contents(result.site)
    assert [x.split(".")[0] for x in shipped if x.endswith(".svg")] == ["assets/live"]
    assert [x for x in shipped if address(broken)[-60:].encode() in shipped[x]] == []
    assert len(result.article("b").select(".absent-image")) == 2
