"""A lesson with so many cells that its blocks are grouped."""

import pytest
from playwright.sync_api import expect

from tests.published import built, cell
from tests.reader import SAVE_DATA, press

CELLS = 120


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    texts = (f"## Part {n}\n\n" * (n % 40 == 0) + f"Word{n}x.\n\n" for n in range(CELLS))
    text = "".join(x + cell(f"print({n})") for n, x in enumerate(texts))
    return built(tmp_path_factory.mktemp("long"), {"long.md": text})


def test_an_edit_makes_later_outputs_stale_until_it_is_undone_and_nothing_moves(course, visit):
    page = visit(course.site, "en/long.html", before=SAVE_DATA)
    assert page.locator(".stretch").count() > 1
    height = page.evaluate("document.body.scrollHeight")
    press(page.locator("[data-cell]").nth(100), "edit")
    expect(page.locator(".cm-focused")).to_be_in_viewport()
    assert page.evaluate("document.body.scrollHeight") == pytest.approx(height, abs=2)
    page.keyboard.type("#")
    expect(page.locator("[data-stale]")).to_have_count(CELLS - 100)
    page.keyboard.press("Backspace")
    expect(page.locator("[data-stale]")).to_have_count(0)


def test_search_finds_a_word_in_a_later_group_than_its_heading(course, visit):
    page = visit(course.site, "en/index.html")
    page.get_by_role("searchbox").or_(page.get_by_role("combobox")).first.fill("Word35x")
    page.locator("[data-index] a[href*=long]").first.click()
    expect(page.locator(".prose mark")).to_have_text("Word35x")
    expect(page.locator(".prose mark")).to_be_in_viewport()
