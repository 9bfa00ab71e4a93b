"""The kinds of pycore.plots on built pages, and the lessons of the manual's gallery."""

import csv
import io
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import PROJECT, build, build_once, write_files
from tests.reader import PHONE, SAVE_DATA, Experiment, downloaded

SOURCE = PROJECT / "tests/courses/plots"
GALLERY = {
    file.name: file.read_text("utf-8")
    for file in (PROJECT / "docs/guide/gallery").iterdir()
    if file.suffix in (".md", ".py")
}
PICTURES = 12


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_once(tmp_path_factory, SOURCE, "plots/site")


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    source = write_files(tmp_path_factory.mktemp("gallery"), GALLERY)
    return build(source, tmp_path_factory.mktemp("gallery-site") / "site", "--strict")


def quarters(png):
    """The colours in the middle of each quarter of a picture, from the top left."""
    pixels = imread(io.BytesIO(png))[..., :3]
    height, width, _ = pixels.shape
    return [pixels[y * height // 4, x * width // 4] for y in (1, 3) for x in (1, 3)]


def assert_top_right_is_shaded(png, *, on_light=True):
    first, shaded, *others = quarters(png)
    assert (first.mean() > 0.9) if on_light else (first.mean() < 0.15)
    assert np.allclose(others, first, atol=0.02)
    assert abs(shaded.mean() - first.mean()) > 0.3
    assert shaded[2] > shaded[0] + 0.3


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_heatmap_is_drawn_without_scripts_in_the_readers_theme(visit, site, scheme):
    page = visit(site, "en/kinds.html", java_script_enabled=False, color_scheme=scheme)
    drawing = page.locator("#corner .chart-drawing")
    assert_top_right_is_shaded(drawing.screenshot(), on_light=scheme == "light")
    box = drawing.bounding_box()
    assert box["width"] == pytest.approx(box["height"], abs=1)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_equal_units_hold_in_the_other_browsers(other_browser, site, name):
    tab = other_browser(name)
    tab.open((site / "en/kinds.html").as_uri())
    box = "document.querySelector('#corner .chart-drawing').getBoundingClientRect()"
    width, height = tab.evaluate(f"[{box}.width, {box}.height]")
    assert width == pytest.approx(height, abs=1)
    assert height > 100


def test_every_kind_is_described_and_fits_a_phone(visit, site):
    page = visit(site, "en/kinds.html", before=SAVE_DATA, reduced_motion="reduce", **PHONE)
    page.evaluate("for (const fold of document.querySelectorAll('.chart-tools > *')) fold.open = 1")
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    pictures = page.locator("#everything [role=img]")
    said = " ".join(pictures.evaluate_all("(all) => all.map((x) => x.ariaLabel)"))
    for words in (
        "count: from 0 to 50. Lowest at (cat, guinea pig), highest at (cat, cat).",
        "Contour plot, Arrows, Path.",
        "Lines at 2, 4, 6, 8, 10.",
        "path: (−1.800, 1.500) → (0, 0).",
        "origin: (0, 0).",
        "Error bars, Scatter plot. mean: from 1 to 4.",
        "Images: 6. 0, 1, 2, 3, 4, 5.",
    ):
        assert words in said


def test_a_stepper_emphasises_a_name_in_every_layer_and_then_an_image(visit, site):
    page = visit(site, "en/kinds.html", before=SAVE_DATA, reduced_motion="reduce")
    marks = page.locator(".stepper .chart-marks")
    strong = "(all) => all.map((x) => getComputedStyle(x).opacity === '1')"
    assert marks.evaluate_all(strong) == [True, True, False, False]
    page.locator("[data-move='1']").click()
    assert marks.evaluate_all(strong) == [False, False, False, True]


def test_a_heatmap_is_printed(visit, site, tmp_path):
    page = visit(site, "en/kinds.html", before=SAVE_DATA, color_scheme="dark")
    page.evaluate("document.body.replaceChildren(document.querySelector('#corner'))")
    page.pdf(path=tmp_path / "handout.pdf")
    command = ["pdftoppm", "-png", "-r", "40", "-singlefile", tmp_path / "handout.pdf"]
    pixels = imread(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    rows, columns = np.nonzero(pixels[..., 2] > pixels[..., 0] + 0.5)
    assert len(rows) > 500
    assert np.ptp(columns) < pixels.shape[1] / 2


@pytest.mark.parametrize("flags", [("--single-file",), ()])
def test_kinds_that_first_appear_at_other_settings(revisit, tmp_path_factory, flags):
    site = build_once(tmp_path_factory, SOURCE, f"plots{''.join(flags)}/site", *flags)
    experiment = Experiment(revisit(site, "en/kinds.html"))
    experiment.set(show="everything").reaches("ready")
    expect(experiment.form.locator("figure.chart")).to_have_count(PICTURES)
    experiment.set(show="ragged").reaches("error")
    expect(experiment.status).to_contain_text(re.compile(r"ragged.*in result 'surface'.*kinds.py"))


def test_every_kind_is_downloaded(revisit, site):
    experiment = Experiment(revisit(site, "en/kinds.html"))
    experiment.set(show="everything").reaches("ready")
    buttons = experiment.form.locator("[data-download-chart]").all()
    assert len(buttons) == PICTURES
    for button in buttons:
        experiment.page.wait_for_timeout(120)  # Chromium drops downloads past ten a second.
        picture = ElementTree.parse(downloaded(button).path()).getroot()
        assert picture[0].text == button.get_attribute("data-download-chart")
        assert not re.search(
            "NaN|undefined", re.sub('base64,[^"]*', "", ElementTree.tostring(picture, "unicode"))
        )
    table = downloaded(experiment.form.locator("[data-action=download-csv]")).path()
    rows = [[x for x in row if x] for row in csv.reader(table.read_text("utf-8-sig").splitlines())]
    for row in (["dog", "guinea pig", "12"], ["x", "mean (Low)", "mean (High)"], ["-1", "-0.6"]):
        assert row in rows


def test_a_large_result_makes_a_small_page_and_still_downloads_whole(visit, site):
    assert (site / "en/large.html").stat().st_size < 400_000
    experiment = Experiment(visit(site, "en/large.html", before=SAVE_DATA))
    table = downloaded(experiment.form.locator("[data-action=download-csv]")).path()
    assert len(table.read_text("utf-8").splitlines()) > 100_000 + 200 * 200


def test_only_a_page_that_may_plot_has_the_code(site, lab):
    assert re.search(r"plots\.\w+\.js", (site / "en/kinds.html").read_text("utf-8"))
    assert "plot_heatmap" not in (lab / "en/controls.html").read_text("utf-8")
    assert not list(lab.glob("assets/plots.*"))
    (script,) = lab.glob("assets/experiments.*")
    assert "plot_heatmap" not in script.read_text("utf-8")


def test_a_matplotlib_figure_is_shown_and_described(visit, site):
    page = visit(site, "en/drawn.html")
    picture = page.locator("img.chart-picture")
    assert (
        "A wave. time. sine: from −0.998 to 1.000. y2: from −0.500 to 0.250."
        in picture.get_attribute("alt")
    )
    assert picture.evaluate("(x) => x.naturalWidth / x.width") == pytest.approx(2, abs=0.01)
    assert_accessible(page, "dark")


@pytest.mark.parametrize(
    ("name", "change", "readout"),
    [
        ("boundary", {"width": 2}, "accuracy"),
        ("descent", {"rate": 0.4}, "final"),
        ("regression", {"n": 60}, "spread"),
    ],
)
def test_an_example_of_the_gallery_is_short_and_answers(visit, gallery, name, change, readout):
    assert len(GALLERY[f"{name}.py"].splitlines()) < 30
    experiment = Experiment(visit(gallery, f"en/{name}.html"))
    drawing = experiment.form.locator(".chart-drawing")
    before, drawn = float(experiment.readouts()[readout]), drawing.inner_html()
    # A wider vote fits worse; a longer step gets further; more data leaves less doubt.
    assert float(experiment.set(**change).readouts()[readout]) < before
    assert drawing.inner_html() != drawn
