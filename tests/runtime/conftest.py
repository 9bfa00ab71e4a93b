from contextlib import closing

import pytest

from tests import browsers
from tests.runtime.harness import write_site
from theorylab.runtime import prepare


@pytest.fixture(scope="session")
def harness(tmp_path_factory):
    """Shared: a test that damages files writes a site of its own."""
    return write_site(tmp_path_factory.mktemp("runtime") / "내 수업 folder")


@pytest.fixture(scope="module")
def chromium():
    with browsers.chromium() as browser:
        yield browser


@pytest.fixture
def tab(chromium, harness):
    """A fresh page in Chromium. Whatever the test does, the console must stay empty."""
    chromium.console.clear()
    chromium.requests.clear()
    chromium.open((harness / "ko/page.html").as_uri())
    yield chromium
    assert chromium.console == []


@pytest.fixture(scope="module")
def _second_tab(chromium, harness):
    page = browsers.Chromium(chromium.page.context.browser.new_page())
    page.open((harness / "ko/page.html").as_uri())
    return page


@pytest.fixture
def shared_tab(_second_tab):
    """As `tab`, but its Python may have run other tests. It has not loaded the extras."""
    if "extras" in _second_tab.evaluate("stages"):
        _second_tab.reload()
    _second_tab.console.clear()
    yield _second_tab
    assert _second_tab.console == []


@pytest.fixture(scope="module")
def python():
    with closing(prepare().process()) as process:
        yield process
