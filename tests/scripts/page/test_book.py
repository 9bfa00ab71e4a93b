"""The sidebar, numbers that carry the unit, and previews of references and terms."""

import re

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build, write_files
from tests.courses.book import FILES
from tests.reader import NOT_FOUND, PHONE, WORDS
from tests.servers import served

LAPTOP = {"viewport": {"width": 1280, "height": 650}}


def test_the_sidebar_has_parts_and_marks_and_leaves_wide_figures_clear(visit, book):
    page = visit(book, "en/means.html", **LAPTOP)
    sidebar = page.locator(".sidebar")
    expect(sidebar.locator("summary")).to_have_text(["Centre", "Width"])
    expect(sidebar.locator("li")).to_have_text(
        ["1 Means", "2 Spread", "3 Tails"], use_inner_text=True
    )
    page.check("[data-learned]")
    expect(sidebar.get_by_role("link", name=WORDS["live_learned"])).to_contain_text("Means")
    beside, figure = sidebar.bounding_box(), page.locator(".stepper").bounding_box()
    assert beside["x"] + beside["width"] < figure["x"] < 1280 - figure["width"]
    assert_accessible(page, "dark")


def test_on_a_phone_the_sidebar_waits_to_be_asked_for(visit, book):
    page = visit(book, "en/means.html", **PHONE)
    expect(page.locator(".sidebar")).to_be_hidden()
    page.get_by_role("button", name=WORDS["unit_list"]).tap()
    assert_accessible(page, "light")
    page.locator(".sidebar").get_by_text("Tails").tap()
    expect(page.locator("h1")).to_have_text("Tails")


def test_a_long_course_makes_only_the_links_near_the_reader(visit, tmp_path):
    units = {f"u{n:03}.md": f"# Unit {n}" for n in range(1, 121)}
    site = build(write_files(tmp_path / "source", units), tmp_path / "site")
    page = visit(site, "en/u099.html", **LAPTOP)
    expect(page.locator(".sidebar [aria-current]")).to_be_in_viewport()
    expect(page.locator(".sidebar li")).to_have_count(50)
    page.locator(".sidebar summary").last.click()
    expect(page.locator(".sidebar li")).to_have_count(70)
    (site / "en/course.js").unlink()
    page = visit(site, "en/u099.html", excused=NOT_FOUND)
    page.get_by_role("searchbox").fill("Unit")
    expect(page.locator(".search [role=status]")).to_have_text(WORDS["live_search_failed"])


@pytest.mark.parametrize("hosted", [False, True], ids=["folder", "http"])
def test_a_reference_says_where_it_leads_and_shows_what_is_there(visit, book, hosted):
    with served(book) as host:
        page = visit(host if hosted else book, "en/spread.html")
        references = page.locator(".prose > p").first.locator("a:not(.term)")
        expect(references).to_have_text(["Theorem 1.1", "(1.1)", "Lemma 1 (Notes)"])
        card = page.get_by_role("tooltip")
        references.first.hover()
        expect(card).to_contain_text(re.compile("Theorem 1.1.*Always.*Unit 1 · Means", re.DOTALL))
        font = card.locator(".mathcal").first.evaluate("(x) => getComputedStyle(x).fontFamily")
        assert page.evaluate("(font) => [...document.fonts].some((x) => x.family == font)", font)
        assert_accessible(page, "light")
        page.keyboard.press("Escape")
        expect(card).to_have_count(0)
        references.nth(1).focus()
        expect(card.locator("annotation")).to_contain_text(r"\sum_i x_i")
        page = visit(host if hosted else book, "en/tails.html")
        page.locator(".prose a").focus()
        expect(page.get_by_role("tooltip")).to_contain_text("How far the values lie apart.")


def test_a_single_file_previews_its_own_references(visit, tmp_path):
    site = build(write_files(tmp_path / "source", FILES), tmp_path / "site", "--single-file")
    page = visit(site, "en/means.html")
    page.locator("#linear a").hover()
    expect(page.locator("[role=tooltip] annotation")).to_contain_text(r"\sum_i x_i")
    expect(page.locator("#sum")).to_have_count(1)


def test_a_term_shows_its_definition_where_it_is_first_met(visit, book):
    page = visit(book, "en/spread.html", **PHONE)
    term, card = page.locator(".term"), page.get_by_role("tooltip")
    expect(term).to_have_text(["sample mean"])
    term.tap()
    expect(card).to_contain_text("over the count")
    expect(card).to_be_in_viewport(ratio=1)
    card.get_by_text(WORDS["live_term_source"]).tap()
    expect(page).to_have_url(re.compile("means.html#averages$"))
    page.locator(".bearings").get_by_text("Glossary").tap()
    expect(page.locator("#term-sample-mean a")).to_have_attribute(
        "href", "../en/means.html#averages"
    )


def test_a_term_never_shows_the_definition_of_another(visit, tmp_path):
    entries = ["C", "C++", "Kernel (algebra)", "Kernel (SVM)", "MAP", "Map", "Bayes' rule"]
    files = {
        "glossary.md": "---\nunit: false\n---\n"
        + "".join(f"- **{name}**: Meaning {n}.\n" for n, name in enumerate(entries)),
        "a.md": "In C or C++, a kernel, a map or the MAP obeys bayes’ rule.",
    }
    site = build(write_files(tmp_path / "source", files), tmp_path / "site")
    page = visit(site, "en/a.html")
    expect(page.locator(".term")).to_have_text(["C", "C++", "MAP", "bayes’ rule"])
    for term, number in zip(page.locator(".term").all(), (0, 1, 4, 6), strict=True):
        term.focus()
        expect(page.get_by_role("tooltip")).to_contain_text(f"Meaning {number}")
