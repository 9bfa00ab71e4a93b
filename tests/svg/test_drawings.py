"""An SVG that a reader opens by itself runs nothing and asks for nothing, and looks as it did."""

from io import BytesIO
from urllib.parse import quote

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.browsers import Chromium
from tests.command import build, write_files
from tests.compile.test_cells import cell, display
from tests.load.books import code, notebook, text
from tests.reader import SAVE_DATA, press
from tests.servers import served
from tests.svg.drawings import IN_UTF_8, PROLOGUE_TRICKS, REAL, TRICKS, address, hostile, packed

LIVE = ("matplotlib", "graphviz", "inkscape", "draw-io", "illustrator", "marked")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("drawings")


@pytest.fixture(scope="module")
def server(root):
    with served(root) as server:
        bad = hostile(server)
        in_html = f'<img src="{address(bad)}">'
        as_xml = in_html.replace("image/svg+xml", "text/x&#10;ml")
        shows = f"""from IPython.display import HTML, SVG, Markdown
display(SVG({bad!r}), HTML({in_html!r}), HTML({as_xml!r}), Markdown("![]({address(bad)})"))"""
        reals = (f"display(SVG({REAL[name].decode('utf-8-sig')!r}))" for name in LIVE)
        files = {
            "files.md": "![](a.svg) [b](B.SVG) ![](c.svgz) [d](d.SvgZ) ![[c.svgz]]\n\n"
            f"![]({address(bad)}) ![](data:image/svg+xml,{quote(bad)})\n\n"
            '<video src="a.svg" poster="B.SVG"></video>',
            **dict.fromkeys(("a.svg", "B.SVG"), bad),
            **{name: packed(bad) for name in ("c.svgz", "d.SvgZ")},
            "stored.ipynb": notebook(
                text(
                    f"![](attachment:a.svg) ![]({address(bad)}) {in_html}",
                    attachments={"a.svg": {"image/svg+xml": bad}},
                ),
                code("pass", display(**{"image_svg+xml": bad}), display(text_html=in_html)),
            ),
            "run.md": cell(shows) + cell(f"%%svg\n{bad}"),
            "real.md": "\n\n".join(f"![{name}]({name}.svg)" for name in REAL),
            **{f"{name}.svg": content for name, content in REAL.items()},
            **{f"originals/{name}.svg": content for name, content in (REAL | IN_UTF_8).items()},
            "real-run.md": "---\nrun: false\n---\n"
            + cell("\n".join(["from IPython.display import SVG", *reals])),
        }
        source = write_files(root / "source", files)
        build(source, root / "site")
        build(source, root / "single", "--single-file")
        yield server


def drawings_in(page):
    return page.locator("article :is(img, a[href*=svg i], video)").evaluate_all(
        "(all) => all.flatMap((x) => [x.src, x.href, x.poster]).filter(Boolean)"
    )


def deeds(chromium, drawings):
    """What the drawings log, and the last part of each address that they ask for."""
    with chromium.new_context() as context:
        tabs = [Chromium(context.new_page()) for _ in drawings]
        for tab, drawing in zip(tabs, drawings, strict=True):
            tab.open(drawing)
        for tab in tabs:
            tab.page.wait_for_load_state("networkidle")
            expect(tab.page.locator("svg").first).to_be_visible()
            # No <img> shows a drawing that is said to be plain XML.
            assert "text%2Fx" in tab.page.url or has_its_disc(tab.page)
        asked = {x for tab in tabs for x in tab.requests if not x.startswith("data:")}
        logged = {x for tab in tabs for x in tab.console if not x.endswith("font: data:,")}
        return logged | {x.rpartition("/")[2] for x in asked - set(drawings)}


def has_its_disc(page):
    picture = page.screenshot(clip={"x": 0, "y": 0, "width": 120, "height": 60})
    return Image.open(BytesIO(picture)).convert("RGB").getpixel((60, 30)) == (0, 128, 128)


def test_every_trick_works_in_the_authors_own_file(chromium, server):
    assert {*TRICKS, *PROLOGUE_TRICKS} - deeds(chromium, [f"{server}/source/a.svg"]) == set()


@pytest.mark.parametrize("site", ["site", "single"])
@pytest.mark.parametrize(("lesson", "count"), [("files", 9), ("stored", 5), ("run", 5)])
def test_what_the_build_publishes_is_inert(chromium, server, visit, site, lesson, count):
    drawings = drawings_in(visit(f"{server}/{site}", f"en/{lesson}.html", before=SAVE_DATA))
    assert len(drawings) == count
    assert deeds(chromium, list(set(drawings))) == set()


def run_all(page):
    page.locator("output img").evaluate_all("(all) => all.forEach((x) => x.remove())")
    press(page.locator(".cell-tools"), "run-all")
    expect(page.locator("[data-cell]").last).to_have_attribute("data-state", "ready")


def test_what_a_cell_shows_in_the_page_is_inert(chromium, server, visit):
    page = visit(f"{server}/site", "en/run.html")
    run_all(page)
    expect(page.locator("output img")).to_have_count(5)
    assert deeds(chromium, list(set(drawings_in(page)))) == set()


def test_a_single_file_offers_a_drawing_under_a_name_that_fits_it(server, visit):
    link = visit(f"{server}/single", "en/files.html").get_by_role("link", name="d", exact=True)
    expect(link).to_have_attribute("download", "d.Svg")


def differences_from_the_source(server, page, names):
    shipped = drawings_in(page)
    page.goto(f"{server}/source/")
    for name, drawing in zip(names, shipped, strict=True):
        pictures = []
        for source in (f"{server}/source/originals/{name}.svg", drawing):
            page.set_content("<img>")
            page.locator("img").evaluate("(x, src) => ((x.src = src), x.decode())", source)
            pictures.append(Image.open(BytesIO(page.locator("img").screenshot())).convert("RGB"))
        assert len(pictures[0].getcolors(10**6)) > 2, name
        assert pictures[0].size == pictures[1].size, name
        yield name, max(ImageStat.Stat(ImageChops.difference(*pictures)).mean)


def test_real_drawings_look_as_before(server, visit):
    page = visit(server, "site/en/real.html")
    assert dict(differences_from_the_source(server, page, REAL)) == dict.fromkeys(REAL, 0)


def test_real_drawings_look_as_before_when_a_cell_shows_them_in_the_page(server, visit):
    page = visit(server, "site/en/real-run.html")
    run_all(page)
    expect(page.locator("output img")).to_have_count(len(LIVE))
    # Out of 255. A size in millimetres is rounded once more in the frame.
    unseen = pytest.approx(dict.fromkeys(LIVE, 0), abs=0.02)
    assert dict(differences_from_the_source(server, page, LIVE)) == unseen
