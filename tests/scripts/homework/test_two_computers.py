"""A student who carries their homework between computers."""

import json

import pytest
from playwright.sync_api import expect

from tests.command import build, write_files
from tests.reader import answer, downloaded, stored
from tests.scripts.homework.test_working import take_over

PAGE = "en/a.html"
LESSON = """---
answers: false
---
# Week 1

::: question {#own seeded=draw answer="twice"}
Double <b class="n">{{ n }}</b>.
:::

::: question {#q answer=4}
Two and two?
:::
"""
DRAW = "def draw(seed): return {'n': seed, 'twice': 2 * seed}"
FAST_CLOCK = "const now = Date.now; Date.now = () => now() + 9 * 3600_000"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("computers")
    return build(write_files(folder / "source", {"a.md": LESSON, "a.py": DRAW}), folder / "site")


def number(page):
    page.wait_for_selector(".variants[data-ready]")
    stored(page)
    return page.inner_text("#own .n")


def computer(visit, site, chance, before=""):
    """Opens the homework in a new browser, whose seed comes from `chance`."""
    page = visit(site, PAGE, before=f"Math.random = () => {chance}; {before}")
    number(page)
    return page


def handed_in(page):
    page.fill("[name=student]", "Kim")
    return downloaded(page.locator(".hand-in button")).path()


def exported(page):
    page.goto(page.url.replace("a.html", "index.html"))
    return downloaded(page.locator("[data-action=export]")).path()


def take(page, file):
    stored(page)
    page.goto(page.url.replace("a.html", "index.html"))
    page.set_input_files(".transfer [type=file]", file)
    expect(page.locator(".transfer [role=status]")).not_to_be_empty()
    page.click("[data-unit] a")
    page.wait_for_url(f"**/{PAGE}")
    number(page)


@pytest.mark.parametrize("saved", [handed_in, exported])
def test_a_file_brings_the_numbers_of_unanswered_questions(saved, visit, site):
    first = computer(visit, site, 0.1)
    own, file = number(first), saved(first)
    second = computer(visit, site, 0.2)
    assert number(second) != own
    take(second, file)
    assert number(second) == own


def test_emptying_an_answer_from_a_file_without_a_seed_keeps_its_numbers(visit, site):
    first = computer(visit, site, 0.1)
    answer(first, "own", typed="1")
    own, file = number(first), handed_in(first)
    file.write_text(
        json.dumps({x: y for x, y in json.loads(file.read_bytes()).items() if x != "seed"})
    )
    second = computer(visit, site, 0.2)
    take(second, file)
    second.fill("#own input", "")
    second.keyboard.press("Enter")
    expect(second.locator(".hand-in-count")).to_have_text("0 of 2 answered")
    assert number(second) == own


def test_a_student_who_has_answered_nothing_keeps_their_numbers_on_a_shared_one(visit, site):
    page = computer(visit, site, 0.1)
    own = number(page)
    take_over(page, "Kim", reloads=False)
    stored(page)
    page.add_init_script("Math.random = () => 0.2")
    page.reload()
    for name in ("Lee", "Kim"):
        number(page)
        take_over(page, name)
    assert number(page) == own


def test_a_correction_wins_over_an_answer_from_a_clock_that_is_ahead(visit, site):
    first, second = computer(visit, site, 0.1, FAST_CLOCK), computer(visit, site, 0.2)
    answer(first, "q", typed="5")
    take(second, handed_in(first))
    answer(second, "q", typed="4")
    take(first, handed_in(second))
    expect(first.locator("#q input")).to_have_value("4")


def test_an_answer_from_a_clock_that_is_ahead_can_be_changed_after_a_rewording(visit, tmp_path):
    source = write_files(tmp_path / "source", {"a.md": LESSON, "a.py": DRAW})
    site = build(source, tmp_path / "site")
    first, second = computer(visit, site, 0.1, FAST_CLOCK), computer(visit, site, 0.2)
    answer(first, "q", typed="5")
    file = handed_in(first)
    build(write_files(source, {"a.md": LESSON.replace("Two and", "Two plus")}), site)
    take(second, file)
    answer(second, "q", typed="4")
    stored(second)
    second.reload()
    expect(second.locator("#q input")).to_have_value("4")
