"""What is off screen is laid out after Python's first answer, and the reader never notices."""

import pytest
from playwright.sync_api import expect

from tests.reader import Experiment, requests_of
from tests.scripts.holding import HOLD_PYTHON
from tests.servers import served

PAGE = "ko/pac-bayes.html"
SCREENS = {"phone": {"width": 390, "height": 720}, "laptop": {"width": 1366, "height": 650}}
SKIPPED = """[...document.querySelectorAll(".prose > p > *")]
    .filter((x) => !x.checkVisibility({ contentVisibilityAuto: true })).length"""
SETTLED = "html:not(.skipping) [data-experiment][data-state=ready]"
HEIGHT = "document.documentElement.scrollHeight"
LAST_SECTION = "[...document.querySelectorAll('.prose > h2')].at(-1)"
FRAMES = "new Promise((go) => setTimeout(() => requestAnimationFrame(go), 300))"
TOP = f"{FRAMES}.then(() => {LAST_SECTION}.getBoundingClientRect().top)"


@pytest.mark.parametrize("screen", SCREENS)
def test_a_reader_who_jumps_ahead_of_python_keeps_their_place(visit, course, screen):
    whole = visit(course, f"{PAGE}#tl-main", before=HOLD_PYTHON, viewport=SCREENS[screen])
    assert whole.evaluate(SKIPPED) == 0
    whole.locator(".section-bar a").last.click()
    wanted = whole.evaluate(TOP)

    page = visit(course, PAGE, before=HOLD_PYTHON, viewport=SCREENS[screen])
    assert page.evaluate(SKIPPED) > 0
    page.locator(".section-bar a").last.click()
    assert page.evaluate(TOP) == pytest.approx(wanted, abs=2)
    assert page.evaluate(SKIPPED) == 0
    for each in (whole, page):
        each.evaluate("allowPython()")
        each.wait_for_selector(SETTLED)
    assert page.evaluate(TOP) == pytest.approx(wanted, abs=2)
    assert page.evaluate(HEIGHT) == whole.evaluate(HEIGHT)


@pytest.mark.parametrize("screen", SCREENS)
def test_a_reader_who_scrolls_ahead_of_python_keeps_their_place(visit, course, screen):
    page = visit(course, PAGE, before=HOLD_PYTHON, viewport=SCREENS[screen])
    page.evaluate(f"{LAST_SECTION}.scrollIntoView()")
    page.wait_for_timeout(1000)  # Just after a page opens, the masthead stays away in any case.
    wanted = page.evaluate(TOP)
    assert page.evaluate(SKIPPED) > 0
    page.evaluate("allowPython()")
    page.wait_for_selector(SETTLED)
    assert page.evaluate(TOP) == pytest.approx(wanted, abs=2)
    assert page.evaluate(SKIPPED) == 0
    expect(page.locator(".masthead.recalled")).to_have_count(0)


def test_firefox_keeps_the_place_too_and_finds_it_after_a_reload(other_browser, course):
    browser = other_browser("firefox")
    browser.open((course / PAGE).as_uri())
    browser.evaluate("document.querySelector('.section-bar a:last-child').click()")
    wanted = browser.evaluate(TOP)
    assert 0 <= wanted < 150
    browser.wait_for(SETTLED)
    assert browser.evaluate(TOP) == pytest.approx(wanted, abs=2)
    browser.reload()
    browser.wait_for(SETTLED)
    assert browser.evaluate(TOP) == pytest.approx(wanted, abs=2)


def test_a_search_hit_far_down_the_same_page_is_found_before_python_is_up(visit, course):
    page = visit(course, "en/pac-bayes.html", before=HOLD_PYTHON, viewport=SCREENS["laptop"])
    assert page.evaluate(SKIPPED) > 0
    page.get_by_role("searchbox").fill(page.locator(".prose > h3").last.text_content())
    page.locator(".search a[href*='pac-bayes.html']").first.click()
    page.wait_for_timeout(300)
    assert page.evaluate("scrollY") > 5000
    expect(page.locator(".prose mark").first).to_be_in_viewport()


def test_a_python_that_fails_leaves_nothing_skipped(visit, course):
    page = visit(course, PAGE, before="delete window.DecompressionStream")
    Experiment(page).reaches("error")
    expect(page.locator("html.skipping")).to_have_count(0)
    assert page.evaluate(SKIPPED) == 0


def test_what_a_page_needs_at_once_is_asked_for_once_and_ready_with_the_page(visit, course):
    count = """addEventListener("DOMContentLoaded", () => {
        window.links = document.querySelectorAll(".sidebar [data-slug]").length;
    })"""
    with served(course) as host:
        page = visit(host, "ko/index.html", before=f"{count}; {HOLD_PYTHON}")
        asked = requests_of(page)
        page.goto(f"{host}/{PAGE}")
        assert page.evaluate("links") > 0
        for file in ("/course.js", "/assets/cells."):
            assert sum(file in address for address in asked) == 1
