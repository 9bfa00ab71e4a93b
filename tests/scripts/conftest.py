"""Pages and browsers that stay open for the next test, unless their last one failed."""

from contextlib import ExitStack

import pytest

from tests import browsers
from tests.reader import assert_clean

RESET = """() => {
    for (const button of document.querySelectorAll("[data-action=reset]")) button.click();
    document.querySelector("#tl-toast").replaceChildren();
    document.activeElement.blur();
    scrollTo(0, 0);
}"""


@pytest.fixture(scope="module")
def open_tabs(chromium):
    tabs = {}
    yield tabs
    for tab in tabs.values():
        tab.page.close()


@pytest.fixture
def revisit(chromium, open_tabs, request):
    """Like `visit`, but takes over an earlier test's page and Python, with its experiments reset.

    `visit` closes every page when its test ends, so keep the tests that share one together.
    """
    failures, visits = request.session.testsfailed, []

    def revisit(site, path, *, before=""):
        key = (site, path, before)
        tab = open_tabs.get(key)
        if tab and not tab.page.is_closed():
            tab.page.evaluate(RESET)
            tab.page.wait_for_function("!location.search")
        else:
            tab = open_tabs[key] = browsers.Chromium(chromium.new_page())
            tab.page.add_init_script(before)
            tab.open(f"{site.as_uri()}/{path}")
        visits.append((tab, site.as_uri()))
        return tab.page

    yield revisit
    for tab, root in visits:
        with ExitStack() as unless_sound:
            unless_sound.callback(tab.page.close)
            assert_clean(tab, root)
            if request.session.testsfailed == failures:
                unless_sound.pop_all()


@pytest.fixture(scope="session")
def open_browsers():
    with ExitStack() as stack:
        yield stack, {}


@pytest.fixture
def other_browser(open_browsers, request):
    """Gives "firefox" or "webkit" at a blank page. What a site has stored there stays."""
    stack, by_name = open_browsers
    failures = request.session.testsfailed

    def other_browser(name):
        if name not in by_name:
            by_name[name] = stack.enter_context(getattr(browsers, name)())
        return by_name[name]

    yield other_browser
    if request.session.testsfailed == failures:
        for browser in by_name.values():
            browser.open("about:blank")
            browser.requests.clear()
        if not any(browser.console for browser in by_name.values()):
            return
    by_name.clear()
    stack.close()
