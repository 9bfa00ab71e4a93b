"""Tabs, by mouse, by keyboard, by a link into one, on paper and without scripts."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build, write_files

LESSON = """# Tabs

See [the theorem](#inside) [@key].

:::: tabs
::: tab Python
First.
:::
::: tab $\\pi$
::: theorem {#inside}
Second.
:::
:::
::::

::: dropdown More
Folded.
:::
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tabs")
    files = {"a.md": LESSON, "site.yml": "bibliography: a.bib", "a.bib": "@misc{key, title={T}}"}
    return build(write_files(folder / "source", files), folder / "site")


def test_one_panel_shows_at_a_time(visit, site):
    page = visit(site, "en/a.html")
    shown, tabs = page.get_by_role("tabpanel"), page.get_by_role("tab")
    expect(shown).to_contain_text(["First."])
    tabs.first.press("ArrowLeft")
    expect(tabs.last).to_be_focused()
    expect(shown).to_contain_text(["Second."])
    tabs.first.click()
    expect(page.locator("#inside")).to_be_hidden()
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)
    page.get_by_role("link", name="the theorem").click()
    expect(page.locator("article #inside")).to_be_in_viewport()
    page.reload()
    expect(page.locator("article #inside")).to_be_in_viewport()
    page.emulate_media(media="print")
    expect(shown).to_have_count(2)


def test_without_scripts_every_panel_shows_under_its_title(visit, site):
    page = visit(site, "en/a.html", java_script_enabled=False)
    expect(page.get_by_role("tab")).to_have_count(0)
    expect(page.get_by_role("tabpanel")).to_have_count(2)
    expect(page.locator(".tab-title").first).to_be_visible()
