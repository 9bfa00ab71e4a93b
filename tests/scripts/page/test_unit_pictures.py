"""The front page shows a picture from each unit, along a path."""

import io

import numpy as np
import pytest
from matplotlib.image import imsave

from tests.accessibility import assert_accessible
from tests.command import build, write_files

PYTHON = """
import numpy as np
from pycore.lab import Bars, Histogram, Lines, Scatter
from pycore.plots import Contours, Heatmap, Images, Layers

noise = np.random.default_rng(0).random

def bars():
    return {"c": Bars(["a", "b"], {"n": [1, 2]})}

def line():
    return {"c": Lines(np.arange(50), {"n": np.arange(50)})}

def number():
    return {"n": 1}

def dots():
    return {"c": Scatter(noise(20000), {"n": noise(20000)})}

def bins():
    return {"c": Histogram({"n": noise(20000)}, bins=900)}

def field():
    x = np.arange(200)
    z = {"z": np.sin(x / 30) * np.cos(x / 40)[:, None]}
    return {"c": Layers(Heatmap(x, x, z), Contours(x, x, z))}

def photos():
    return {"c": Images(list(noise((8, 64, 64, 3))))}
"""
LARGE = ("dots", "bins", "field", "photos")


def figure(function):
    return f"::: figure {function}\nA caption.\n:::\n\n"


def png(size):
    file = io.BytesIO()
    imsave(file, np.random.default_rng(0).random((size, size, 3)))
    return file.getvalue()


TEXTS = {
    "figure": f"![A](small.png)\n\n::: experiment line\n:::\n\n{figure('number')}{figure('bars')}",
    "experiment": "![A](small.png)\n\n::: experiment line\n:::\n",
    "image": "![A](large.png)\n\n![B](small.png)",
    "hidden": f"::: solution\n{figure('bars')}:::\n\n::: dropdown More\n![A](small.png)\n:::\n",
    "plain": "Text.",
    **{name: figure(name) for name in LARGE},
}
OUTLINE = """
language: en
outline:
  - part: First
    chapters: [figure.md, experiment.md, image.md]
  - part: A second part, whose title is long enough to need more than one line on its sign
    chapters:
      - hidden.md
      - {file: plain.md, sections: [dots.md, bins.md]}
      - field.md
      - photos.md
"""
FILES = {
    **{
        f"{name}.md": f"---\n{'python: drawn.py' * ('::: ' in text)}\ntitle: {name}\n---\n{text}"
        for name, text in TEXTS.items()
    },
    "drawn.py": PYTHON,
    "small.png": png(20),
    "large.png": png(300),
    "site.yml": OUTLINE,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    return build(write_files(folder / "source", FILES), folder / "site")


def picture(page, unit):
    return page.locator(f"[data-unit={unit}] .unit-picture")


@pytest.mark.parametrize("path", ["index.html", "en/index.html"])
def test_a_figure_comes_first_then_an_experiment_then_a_small_image(visit, site, path):
    page = visit(site, path)
    assert picture(page, "figure").locator("rect").count() == 2
    assert picture(page, "experiment").locator("path").count() == 1
    image = picture(page, "image").locator("img")
    image.scroll_into_view_if_needed()
    assert image.evaluate("(x) => x.decode().then(() => x.naturalWidth)") == 20
    assert [picture(page, x).inner_html() for x in ("hidden", "plain")] == ["", ""]


def test_much_data_makes_a_small_picture_without_text(visit, site):
    page = visit(site, "en/index.html")
    for unit in LARGE:
        assert 500 < len(picture(page, unit).inner_html()) < 8000, unit
        assert picture(page, unit).text_content() == ""
    ids = page.locator("[id]").evaluate_all("(all) => all.map((x) => x.id)")
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("width", [320, 720, 1280])
def test_the_path_fits_the_screen_and_a_picture_leads_to_its_unit(visit, site, width):
    page = visit(site, "en/index.html", viewport={"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == width
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)
    picture(page, "field").click(force=True)
    page.wait_for_url("**/field.html")


def test_a_matplotlib_figure_is_shown_as_an_image(visit, tmp_path):
    code = "import matplotlib.pyplot as plt\n\ndef drawn():\n    return plt.subplots()[0]\n"
    files = {"a.md": f"# A\n\n{figure('drawn')}", "a.py": code, "site.yml": "language: en"}
    site = build(write_files(tmp_path / "a", files), tmp_path / "site")
    image = picture(visit(site, "en/index.html"), "a").locator("img")
    assert image.evaluate("(x) => x.decode().then(() => x.naturalWidth)") > 100


def test_a_rebuild_shows_a_replaced_image_in_the_list_of_single_files_too(visit, tmp_path):
    files = {"a.md": "# A\n\n![A](a.png)", "site.yml": "language: en"}
    for size, *flags in [(10,), (12,), (14, "--single-file")]:
        source = write_files(tmp_path / "a", files | {"a.png": png(size)})
        site = build(source, tmp_path / "site", *flags)
        image = picture(visit(site, "en/index.html"), "a").locator("img")
        assert image.evaluate("(x) => x.decode().then(() => x.naturalWidth)") == size
