"""A cell is edited and run in each browser, and from each kind of place."""

from contextlib import ExitStack

import pytest

from tests import browsers
from tests.command import PROJECT, build_once
from tests.reader import assert_clean
from tests.servers import served

CELL = "[data-cell]:has(output b)"
WAYS = [
    ("chromium", "single file"),
    ("firefox", "folder"),
    ("webkit", "folder"),
    ("webkit", "http"),
]
TYPE = """{
    const editor = document.querySelector("[role=textbox]");
    editor.focus();
    getSelection().selectAllChildren(editor);
    document.execCommand("insertText", false, argument);
}"""


@pytest.mark.parametrize(("name", "way"), WAYS)
def test_a_cell_runs(name, way, chromium, other_browser, tmp_path_factory):
    place = (
        ["cells-single/site", "--single-file"]
        if way == "single file"
        else ["cells/site", "--strict"]
    )
    site = build_once(tmp_path_factory, PROJECT / "tests/courses/cells", *place)
    with ExitStack() as stack:
        root = stack.enter_context(served(site)) if way == "http" else site.as_uri()
        if name == "chromium":
            browser = browsers.Chromium(stack.enter_context(chromium.new_page()))
        else:
            browser = other_browser(name)
        browser.open(f"{root}/en/lesson.html")
        # A single file unpacks the cells' script after it has loaded.
        browser.evaluate("void await customElements.whenDefined('tl-chart')")
        browser.click(f"{CELL} [data-action=edit]")
        browser.wait_for("[role=textbox]")
        browser.evaluate(TYPE, "from IPython.display import Math; Math(f'{rows.sum() * base:g}^2')")
        browser.wait_for("[data-edited]")
        browser.click("[data-edited] [data-action=run]")
        browser.wait_for("[data-edited][data-state=ready]")
        shown = browser.evaluate("document.querySelector('[data-edited] annotation').textContent")
        assert shown == r"\displaystyle 6^2"
        assert_clean(browser, root)
