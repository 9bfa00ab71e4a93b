"""Homework in Firefox and WebKit. Each test has a course, and so stored work, of its own."""

import pytest

from tests import browsers
from tests.command import build_once, write_files
from tests.scripts.homework.test_working import LESSON, PAGE

SEEDED = '::: question {#q seeded=f answer="n" attempts=2}\nSay <b id="n">{{ n }}</b>.\n:::\n'


@pytest.fixture(scope="module", params=[browsers.firefox, browsers.webkit])
def browser(request):
    with request.param() as browser:
        yield browser


def address_of(tmp_path_factory, name, files):
    source = write_files(tmp_path_factory.mktemp(name), files | {"site.yml": f"id: {name}"})
    return f"{build_once(tmp_path_factory, source, f'homework-{name}/site').as_uri()}/{PAGE}"


def test_a_seeded_question_is_answered(browser, tmp_path_factory):
    files = {"a.md": SEEDED, "a.py": "def f(seed): return {'n': seed}"}
    browser.open(address_of(tmp_path_factory, "seeded", files))
    browser.wait_for(".variants[data-ready]")
    browser.type("#q input", browser.evaluate("document.getElementById('n').textContent"))
    browser.click("#q .primary")
    browser.wait_for("#q[data-outcome=correct]")
    assert browser.console == []


def test_a_student_writes_an_answer_and_gives_their_name(browser, tmp_path_factory):
    browser.open(address_of(tmp_path_factory, "written", {"a.md": LESSON}))
    browser.wait_for(".working-as:not(:empty)")
    browser.type("#why textarea", "$x$")
    browser.wait_for(".written-preview .katex")
    browser.click("[data-action=who]")
    browser.type("[data-name]", "Kim")
    browser.click("dialog .primary")
    browser.wait_for(".who:has(dialog:not([open]))")
    said = browser.evaluate("document.querySelector('.working-as').textContent")
    assert said == "Working as Kim."
    assert browser.console == []
