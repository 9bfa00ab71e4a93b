"""One course in two languages, and the ways into it and out of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.reader import PHONE, WORDS, stored


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_switching_language_keeps_the_place_the_step_and_the_settings(visit, book, device):
    page = visit(book, "en/means.html?roll.n=3", **device)
    page.click("[data-move='1']")
    page.click(".block-proof summary")
    page.evaluate("document.getElementById('averages').scrollIntoView()")
    switch = page.locator("[data-translation]")
    # On a phone the masthead comes back once the reader scrolls up.
    page.wait_for_function(
        """(link) => {
            if (link.getBoundingClientRect().top >= 0) return true;
            const { top } = document.getElementById("averages").getBoundingClientRect();
            scrollBy(0, top > 150 ? 140 : -20);
        }""",
        arg=switch.element_handle(),
    )
    before = page.locator("#averages").bounding_box()["y"]
    switch.click()
    expect(page).to_have_url(re.compile(r"ko/means.html\?roll.n=3#[%\w]+$"))
    assert page.locator("#평균").bounding_box()["y"] == pytest.approx(before, abs=40)
    expect(page.locator(".stepper-count")).to_have_text("2 / 2")
    expect(page.get_by_text("A telescoping argument.")).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "offers"), [("ko-KR", ["한국어로 읽기"]), ("en-GB", []), ("fr", [])]
)
def test_the_root_page_offers_the_readers_own_language(visit, book, locale, offers):
    page = visit(book, "index.html", locale=locale)
    expect(page.locator("[data-offer]:visible")).to_have_text(offers)


def test_the_front_page_continues_where_the_reader_was_and_the_last_unit_ends(visit, book):
    front = visit(book, "en/index.html")
    onward = front.locator("[data-continue]")
    expect(onward).to_have_text(f"{WORDS['start']} Means")
    page = visit(book, "en/means.html#averages", beside=front)
    page.mouse.wheel(0, 10)
    expect(onward).to_have_attribute("href", "../en/means.html#averages")
    expect(onward).to_have_text(f"{WORDS['live_continue']} Means")
    page.check("[data-learned]")
    expect(onward).to_have_attribute("href", "../en/spread.html")
    expect(page.locator(".ending")).to_have_count(0)
    stored(page)
    ending = visit(book, "en/tails.html", beside=front).locator(".ending")
    expect(ending).to_contain_text(WORDS["live_tally"].format(learned=1, total=3))
    expect(ending.locator("[data-continue]")).to_have_text(f"{WORDS['live_unfinished']} Spread")
