import re

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT
from tests.reader import NOT_FOUND, PHONE, SAVE_DATA, WORDS

SET_OFF = "strong, .block-theorem .block-subtitle"
FIRST_HITS = """async (queries) => {
    const [box, hits] = ["#tl-search", ".hits"].map((x) => document.querySelector(x));
    const found = [];
    for (box.value of queries) {
        await box.oninput();
        found.push(hits.querySelector("a")?.getAttribute("href").split("/").pop() ?? "");
    }
    return found;
}"""
# The names that a lesson sets off, and each section's text and which of those names it holds.
SECTIONS = """([html, selector]) => {
    const lesson = new DOMParser().parseFromString(html, "text/html");
    for (const unread of lesson.querySelectorAll("script, style")) unread.remove();
    const setOff = [...lesson.querySelectorAll(selector)];
    const heading = "h1, h2, h3, h4, h5, h6", sections = {};
    for (const start of lesson.querySelectorAll(heading)) {
        const parts = [start];
        for (let x = start.nextElementSibling; x && !x.matches(heading); x = x.nextElementSibling)
            parts.push(x);
        sections[start.id] = {
            text: parts.map((x) => x.textContent).join(" ").toLowerCase(),
            holds: setOff.map((x) => parts.some((part) => part.contains(x))),
        };
    }
    return { sections, set_off: setOff.map((x) => x.textContent.toLowerCase()) };
}"""


def glossary_rows(language):
    """Each term as a keyboard types it, with the lesson and any section that its row names."""
    text = (PROJECT / f"content/glossary.{language}.md").read_text("utf-8")
    for term, slug, section in re.findall(r"(?m)^\| ([^$|]+) \|.*\]\((\S+)\.md#?(\S*)\) \|$", text):
        plain = re.sub(r"\[|\]\{.*?\}", "", term)
        yield plain.replace("\u2019", "'").replace("\u2013", "-"), slug, section


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_glossary_term_gives_the_section_that_defines_it_first(visit, course, language):
    rows = list(glossary_rows(language))
    assert len(rows) >= 56
    page = visit(course, f"{language}/glossary.html")
    slugs = {slug for _, slug, _ in rows}
    files = {slug: (course / language / f"{slug}.html").read_text("utf-8") for slug in slugs}
    lessons = {slug: page.evaluate(SECTIONS, [html, SET_OFF]) for slug, html in files.items()}
    for term, slug, stated in rows:
        names = [x.strip() for x in re.split(r"[,()]", term) if x.strip()]
        hits = set(page.evaluate(FIRST_HITS, [term, names[0], names[0].lower()]))
        assert len(hits) == 1, term
        address, _, section = hits.pop().partition("#")
        assert (address, bool(section)) == (f"{slug}.html", True), term
        if stated:
            assert section == stated, term
            continue
        found, set_off = lessons[slug]["sections"][section], lessons[slug]["set_off"]
        if names[0].lower() in set_off:
            assert found["holds"][set_off.index(names[0].lower())], term
        text = found["text"]
        assert any(word in text for word in re.findall(r"\w{2,}", term.lower())), term


def test_a_word_is_found_however_a_keyboard_spells_it(visit, course, book):
    english = visit(course, "en/glossary.html")
    found = english.evaluate(FIRST_HITS, ["Hoeffding's", "Seeger-Maurer", "delta", "δ", "priors"])
    units = ["markov-to-hoeffding", "tighter-bounds", *["markov-to-hoeffding"] * 2, "pac-and-occam"]
    assert [x.partition(".")[0] for x in found] == units
    korean = visit(course, "ko/glossary.html")
    found = korean.evaluate(FIRST_HITS, ["KL발산", "kl 발산을", "KL발산이란"])
    assert set(found) == {"kl-and-change-of-measure.html#kl"}
    found = visit(book, "en/tails.html").evaluate(FIRST_HITS, ["renyi's rule", "delta", "variance"])
    assert found == ["means.html#averages", "means.html#averages", "spread.html#variance"]


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_a_hit_opens_what_hides_it_and_back_brings_the_hits_back(visit, book, device):
    page = visit(book, "en/tails.html", **device)
    box, mark = page.get_by_role("searchbox"), page.locator(".prose mark")
    box.fill("centroid")
    box.press("Enter")
    expect(mark).to_have_text("centroid")
    expect(mark).to_be_in_viewport()
    expect(page).to_have_url(re.compile("means.html#sums$"))
    box.fill("telescoping")
    box.press("Enter")
    expect(mark).to_have_text("telescoping")
    expect(mark).to_be_in_viewport()
    for query in ("telescoping", "centroid"):
        page.go_back()
        expect(box).to_have_value(query)
        expect(page.locator(".hits mark")).to_have_text(query)
        expect(page.locator(".hits mark")).to_be_in_viewport()


def test_the_arrow_keys_choose_a_hit(visit, book):
    page = visit(book, "en/index.html")
    page.get_by_role("searchbox").fill("sample mean")
    hits = page.locator(".hits a")
    expect(hits).to_have_count(3)
    for key, chosen in (("ArrowDown", 0), ("ArrowDown", 1), ("ArrowUp", 0)):
        page.keyboard.press(key)
        expect(hits.nth(chosen)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("strong > mark")).to_be_in_viewport()


def test_typing_on_a_hit_goes_on_in_the_box_and_escape_empties_it(visit, book):
    page = visit(book, "en/index.html")
    box, hits = page.get_by_role("searchbox"), page.locator(".hits a")
    box.fill("sample mea")
    for key, typed in (("n", "sample mean"), ("Backspace", "sample mea"), ("Escape", "")):
        hits.first.wait_for()
        box.press("ArrowUp")
        expect(hits.last).to_be_focused()
        page.keyboard.press(key)
        expect(box).to_have_value(typed)
        expect(box).to_be_focused()
    expect(hits).to_have_count(0)


def test_a_korean_word_is_found_from_a_folder_whatever_its_particle(visit, course):
    page = visit(course, "ko/pac-bayes.html", before=SAVE_DATA)
    box = page.get_by_role("searchbox")
    first = page.locator(".hits a").first
    for query in ("다수결", "다수결을", "다수결에서도"):
        box.fill("")
        expect(first).to_be_hidden()
        box.fill(query)
        assert "majority-vote.html" in first.get_attribute("href"), query
    first.click()
    expect(page.locator("[data-lesson]")).to_have_attribute("data-lesson", "majority-vote")


def test_a_query_is_text_and_a_word_that_no_page_has_is_passed_over(visit, lab):
    page = visit(lab, "index.html")
    for query in ("FRANCE capital", "France <img src=x>(.* quokka"):
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".hits a").first).to_have_text("Quiz")
        expect(page.locator(".search img")).to_have_count(0)
    page.get_by_role("searchbox").fill("FRANCE capital")
    expect(page.locator(".hits a")).to_have_text(["Quiz"])
    for query in ("(.*", "quokka <(.*"):
        page.get_by_role("searchbox").fill("")
        expect(page.locator(".search [role=status]")).to_have_text("")
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".search [role=status]")).to_have_text(WORDS["live_not_found"])


def test_a_question_is_found_by_its_prompt_and_never_by_an_option(visit, lab):
    page = visit(lab, "index.html")
    assert page.evaluate(FIRST_HITS, ["Lyon", "Paris", "Seine"]) == ["", "", ""]
    page.get_by_role("searchbox").fill("capitals of Frnace")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".question-prompt mark")).to_have_text("capital of France")


def test_a_missing_index_is_reported(visit, lab_copy):
    next(lab_copy.glob("assets/search-*")).unlink()
    page = visit(lab_copy, "index.html", excused=NOT_FOUND)
    page.get_by_role("searchbox").fill("France")
    expect(page.locator(".search [role=status]")).to_have_text(WORDS["live_search_failed"])
