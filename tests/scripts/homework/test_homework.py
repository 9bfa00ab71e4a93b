"""Homework as a student does it."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT, build, build_once, write_files
from tests.reader import SAVE_DATA, WORDS, Experiment, answer, downloaded, press, stored

COURSE = PROJECT / "tests/courses/homework"
WEEK = "en/week.html"


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    return build_once(tmp_path_factory, COURSE, "classroom/site")


@pytest.fixture(scope="session")
def withheld(tmp_path_factory):
    return build_once(tmp_path_factory, COURSE, "withheld/site", "--no-answers")


def numbers(page):
    page.wait_for_selector(".variants[data-ready]")
    return [int(page.inner_text(f"#mean .{name}")) for name in "ab"]


def test_students_get_their_own_numbers_and_keep_them(visit, homework):
    pages = [visit(homework, WEEK, before=SAVE_DATA) for _ in range(4)]
    assert len({tuple(numbers(page)) for page in pages}) > 1
    page, own = pages[0], numbers(pages[0])
    stored(page)
    page.reload()
    assert numbers(page) == own
    form = answer(page, "mean", typed=str(sum(own) / 2))
    expect(form).to_have_attribute("data-outcome", "correct")
    for solution in (form.locator(".feedback"), page.locator("[data-answer-to=mean]")):
        expect(solution.locator("annotation")).to_contain_text(f"{{{own[0]}}} + {{{own[1]}}}")


def test_attempts_run_out_and_practice_uses_none(visit, homework):
    page = visit(homework, WEEK, before=SAVE_DATA)
    own, form = numbers(page), page.locator("#mean")
    expect(form.locator(".attempts")).to_have_text("Attempts left: 3 of 3")
    form.locator(".hints summary").first.click()
    expect(form.get_by_text("Add them first.")).to_be_visible()
    expect(form.get_by_text("Their sum is")).to_be_hidden()
    for typed in ("1", "1", "no number", "2"):
        answer(page, "mean", typed=typed)
    expect(form.locator(".attempts")).to_have_text("Attempts left: 1 of 3")
    expect(form.locator(".explanations")).to_be_hidden()

    press(form, "another")
    assert numbers(page) != own
    answer(page, "mean", typed=str(sum(numbers(page)) / 2))
    expect(form).to_have_attribute("data-outcome", "correct")
    press(form, "mine")
    assert numbers(page) == own

    answer(page, "mean", typed="3")
    stored(page)
    page.reload()
    expect(form.locator(".attempts")).to_have_text(WORDS["live_no_attempts"])
    expect(form.locator("input")).not_to_be_editable()
    expect(form.locator(".explanations")).to_be_visible()


def test_a_text_answer_allows_for_how_people_type(visit, homework):
    page = visit(homework, WEEK, before=SAVE_DATA)
    for typed, outcome in [
        (" Second  Moment. ", "correct"),
        ("moment", "incorrect"),
        ("ｓｅｃｒｅｔ–variance", "correct"),
    ]:
        expect(answer(page, "name", typed=typed)).to_have_attribute("data-outcome", outcome)
    expect(answer(page, "name", typed=" ").locator(".feedback")).to_have_text(WORDS["live_write"])


def test_without_answers_the_page_saves_and_hands_in(visit, withheld):
    page = visit(withheld, WEEK)
    assert Experiment(page).set(scale=3).readouts()["deviation"].startswith("8.61")
    form = answer(page, "robust", "The range")
    expect(form.locator(".feedback")).to_have_text(WORDS["live_answer_saved"])
    numbers(page)
    page.fill("#mean input", "1")  # It is saved without the button too.
    cell = page.locator("#median [data-cell]")
    press(cell, "edit")
    cell.get_by_role("textbox").fill("median = np.median\nprint(median(heights))")
    press(cell, "run")
    expect(cell.locator("output")).to_have_text("160.0")
    expect(page.locator(".hand-in-count")).to_have_text("3 of 5 answered")

    page.click(".hand-in button")
    expect(page.locator(".hand-in [role=status]")).to_have_text(WORDS["hand_in_nameless"])
    page.fill("[name=student]", "김 민지")
    page.fill("[name=number]", "0042")
    download = downloaded(page.locator(".hand-in button"))
    assert download.suggested_filename == "week-0042-김-민지.json"
    file = json.loads(download.path().read_bytes())
    assert (file["name"], file["lesson"], len(file["entries"])) == ("김 민지", "week", 3)
    page.goto(page.url.replace("week", "index"))
    stored(page)
    expect(page.locator("[data-unit=week] .unit-progress")).to_be_empty()


def test_answers_outlast_new_hints_and_the_publishing_of_the_key(visit, tmp_path):
    def lesson(hints):
        options = "- [ ] Three\n- [x] Four"
        question = (
            f":::: question {{#q}}\nTwo and two?\n\n{options}\n\n::: hints\n{hints}\n:::\n::::"
        )
        return write_files(tmp_path / "c", {"a.md": f"---\nanswers: false\n---\n{question}\n"})

    site = build(lesson("1. Count."), tmp_path / "site")
    page = visit(site, "en/a.html")
    answer(page, "q", "Four")
    stored(page)
    build(lesson("1. Use 2 + 2 fingers.\n2. It is even."), site, "--answers", "--strict")
    page.reload()
    expect(page.locator("#q")).to_have_attribute("data-outcome", "correct")
    stored(page)
    page.goto(f"{site.as_uri()}/en/index.html")
    expect(page.locator(".unit-progress")).to_contain_text("1 of 1 right")


def test_homework_works_under_the_released_templates(visit, tmp_path):
    source = shutil.copytree(COURSE, tmp_path / "source")
    shutil.copytree(PROJECT / "tests/released/templates", source / "templates")
    site = build(source, tmp_path / "site", "--no-answers", "--single-file", "--no-execute")
    page = visit(site, WEEK, before=SAVE_DATA)
    numbers(page)
    form = answer(page, "mean", typed="1")
    expect(form.locator(".feedback")).to_have_text(WORDS["live_answer_saved"])
