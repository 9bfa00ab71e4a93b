"""A lesson opens with a copy of its chart."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build, write_files
from tests.reader import SAVE_DATA

PYTHON = """
from pycore.lab import Bars

def bars():
    return {"total": 3, "counts": Bars(["a", "b"], {"one": [1, 2], "two": [2, 1]})}

def number():
    return {"one": 1}
"""
STEPPER = ':::: stepper {}\nA caption.\n\n::: step First {{show="one"}}\nText.\n:::\n::::\n'
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'
TEXTS = {
    "later": f"Text.\n\n## Concept\n\n{STEPPER.format('bars')}",
    "figure": "## Concept\n\n::: figure number\n:::\n\n::: figure bars {#counts}\n:::\n",
    "experiment": "## Concept\n\n::: experiment bars\n:::\n",
    "image-first": f"![A dot](dot.svg)\n\n## Concept\n\n{STEPPER.format('bars')}",
    "at-once": f"Text.\n\n{STEPPER.format('bars')}",
    "no-chart": f"## Concept\n\n{STEPPER.format('number')}",
    "solution": f"## Concept\n\n::::: solution\n{STEPPER.format('bars')}:::::\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cover")
    files = {f"{x}.md": f"---\npython: drawn.py\ntitle: {x}\n---\n{y}" for x, y in TEXTS.items()}
    files |= {"drawn.py": PYTHON, "site.yml": "language: en\n", "dot.svg": DOT}
    return build(write_files(folder / "source", files), folder / "site")


@pytest.mark.parametrize(("width", "height"), [(320, 640), (1280, 720)])
def test_the_chart_is_on_the_first_screen_and_is_read_and_printed_once(visit, site, width, height):
    page = visit(site, "en/later.html", viewport={"width": width, "height": height})
    chart = page.locator(".cover .chart")
    expect(chart).to_be_in_viewport(ratio=1)
    assert chart.text_content() == page.locator(".stepper .chart").text_content()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.get_by_role("img").count() == 1
    ids = page.locator("[id]").evaluate_all("(all) => all.map((x) => x.id)")
    assert len(ids) == len(set(ids))
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)
    page.emulate_media(media="print")
    expect(chart).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "block"), [("later", ".stepper"), ("figure", "#counts"), ("experiment", ".experiment")]
)
def test_the_chart_leads_to_where_it_is_explained(visit, site, name, block):
    page = visit(site, f"en/{name}.html", before=SAVE_DATA, viewport={"width": 390, "height": 500})
    chart = page.locator(f"{block} .chart")
    assert page.locator(".cover .chart").text_content() == chart.text_content()
    assert page.locator(".cover output").count() == 0
    expect(chart).not_to_be_in_viewport()
    page.get_by_role("link", name="Explore this picture").click()
    expect(chart).to_be_in_viewport()


@pytest.mark.parametrize("name", ["at-once", "image-first", "no-chart", "solution"])
def test_nothing_is_repeated_needlessly_or_given_away(visit, site, name):
    page = visit(site, f"en/{name}.html")
    assert page.locator(".stepper").count() == 1
    expect(page.locator(".cover")).to_be_hidden()
