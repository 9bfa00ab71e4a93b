"""Questions, and how their answers are kept."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.command import build, write_files
from tests.reader import FILL_STORAGE, LAB, NOT_FOUND, WORDS, answer, downloaded, press, stored
from tests.servers import served

PAGE = "en/quiz.html"
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); },
})"""


@pytest.fixture(params=["folder", "http"])
def site(request, lab):
    """A folder keeps progress in a frame, and a hosted page in its own storage."""
    if request.param == "folder":
        yield lab
    else:
        with served(lab) as host:
            yield host


def has_outcome(form, outcome):
    expect(form).to_have_attribute("data-outcome", outcome)


def reload(page):
    stored(page)
    page.reload()
    stored(page)


def test_each_option_has_its_own_feedback(visit, lab):
    page = visit(lab, PAGE)
    feedback = answer(page, "capital").locator(".feedback")
    expect(feedback).to_have_text(WORDS["live_choose"])
    has_outcome(answer(page, "capital", "Lyon"), "incorrect")
    expect(feedback).to_have_text(f"{WORDS['live_incorrect']} Lyon is on the Rhône.")
    page.get_by_label("Paris", exact=True).check()
    expect(feedback).to_be_empty()
    has_outcome(answer(page, "capital"), "correct")
    expect(feedback).to_have_text(f"{WORDS['live_correct']} Paris is on the Seine.")


def test_multiple_choice_needs_all_the_right_options_and_no_other(visit, lab):
    page = visit(lab, PAGE)
    expect(answer(page, "primes", "Two").locator(".verdict")).to_have_text(WORDS["live_incomplete"])
    has_outcome(answer(page, "primes", "Three"), "correct")
    has_outcome(answer(page, "primes", "Four"), "incorrect")


def test_numbers_are_read_as_people_type_them(visit, lab):
    page = visit(lab, PAGE)
    verdicts = {
        "correct": ["0.34", ".34", "0,34", ",34", " 34 % ", "17/50", "３.４e-1", "0.342", "0.338"],
        "incorrect": ["0.3421", "34", "−0.34", "0"],
        "number": ["", "about a third", "0.3.4", "1/0", "<b>", "0x22"],
    }
    for verdict, texts in verdicts.items():
        for text in texts:
            said = answer(page, "share", typed=text).locator(".verdict").text_content()
            assert said.strip() == WORDS[f"live_{verdict}"], text


def test_handing_in_says_so_when_only_the_start_of_an_answer_was_saved(visit, tmp_path):
    source = write_files(tmp_path / "source", {"a.md": "::: question {#q answer=1024}\n?\n:::\n"})
    page = visit(build(source, tmp_path / "site", "--no-answers"), "en/a.html")
    page.fill("[name=student]", "A")
    status = page.locator(".hand-in [role=status]")
    page.locator("#q input").press_sequentially("2^10")
    for _ in range(2):
        page.locator("[name=student]").focus()
        downloaded(page.locator(".hand-in button"))
        expect(status).to_contain_text(WORDS["live_unchecked"])
        reload(page)
    page.fill("#q input", "1024")
    downloaded(page.locator(".hand-in button"))
    expect(status).to_contain_text("a-A.json")
    expect(status).not_to_contain_text(WORDS["live_unchecked"])


def test_answers_and_the_mark_survive_a_reload_and_can_be_undone(visit, site):
    page = visit(site, PAGE)
    form, mark = answer(page, "capital", "Lyon"), page.locator("[data-learned]")
    mark.check()
    reload(page)
    has_outcome(form, "incorrect")
    expect(mark).to_be_checked()
    press(form, "clear")
    mark.uncheck()
    reload(page)
    expect(page.locator(":checked, [data-outcome]")).to_have_count(0)


def test_a_rebuild_keeps_answers_to_edited_questions_and_marks_them_by_the_new_key(visit, tmp_path):
    source = shutil.copytree(LAB, tmp_path / "source", ignore=shutil.ignore_patterns("controls.*"))
    page = visit(build(source, tmp_path / "site"), PAGE)
    answer(page, "capital", "Paris")
    answer(page, "primes", "Two", "Three")
    answer(page, "share", typed="0.34")
    text = (source / "quiz.md").read_text(encoding="utf-8")
    lyon = "- [ ] Lyon\n  > Lyon is on the Rhône.\n"
    text = text.replace(lyon, "").replace("Seine.\n", f"Seine, in the north.\n{lyon}")
    text = text.replace("Which are prime?", "Which are small?").replace("=0.34", "=0.35")
    (source / "quiz.md").write_text(text, encoding="utf-8")
    build(source, tmp_path / "site")
    reload(page)
    expect(page.locator("#capital .feedback")).to_contain_text("in the north")
    expect(page.locator(".option:has(:checked)")).to_have_text(["Paris", "Two", "Three"])
    expect(page.locator("#share input")).to_have_value("0.34")
    expect(page.locator("#share")).to_have_attribute("data-outcome", "incorrect")
    page.click(".bearings a")
    score = WORDS["live_score"].format(right=2, total=3)
    expect(page.locator("[data-unit=quiz] .unit-progress")).to_have_text(score)


@pytest.mark.parametrize("flags", [[], ["--single-file"]])
def test_courses_without_an_id_each_keep_their_own_progress(visit, tmp_path, flags):
    source = write_files(tmp_path / "source", {"only.md": "# The only lesson"})
    site = build(source, tmp_path / "site", *flags)
    page = visit(site, "en/only.html")
    page.check("[data-learned]")
    stored(page)
    for path in ("index.html", "en/index.html"):
        expect(visit(site, path, beside=page).locator(".is-learned")).to_be_visible()
    other = visit(shutil.copytree(site, tmp_path / "other"), "index.html", beside=page)
    tally = WORDS["live_tally"].format(learned=0, total=1)
    expect(other.locator("[data-tally]")).to_have_text(tally)


def test_two_tabs_add_to_each_other(visit, site):
    first = visit(site, PAGE)
    second = visit(site, PAGE, beside=first)
    answer(first, "capital", "Paris")
    answer(second, "share", typed=".34")
    for page in (first, second):
        expect(page.locator("[data-outcome=correct]")).to_have_count(2)
    reload(first)
    expect(first.locator("[data-outcome=correct]")).to_have_count(2)


@pytest.mark.parametrize("fault", ["blocked", "full"])
def test_storage_that_refuses_leaves_the_quiz_working_and_says_so(visit, site, fault):
    page = visit(site, PAGE, before=BLOCKED if fault == "blocked" else "")
    if fault == "full":
        page.evaluate(FILL_STORAGE)
    form = answer(page, "capital", "Paris")
    expect(page.locator("#tl-toast")).to_have_text(WORDS["live_not_saved"])
    has_outcome(form, "correct")


def test_a_folder_without_its_storage_frame_says_that_nothing_is_saved(visit, lab_copy):
    (lab_copy / "progress.html").unlink()
    page = visit(lab_copy, PAGE, excused=NOT_FOUND)
    form = answer(page, "capital", "Paris")
    expect(page.locator("#tl-toast")).to_have_text(WORDS["live_not_saved"])
    has_outcome(form, "correct")


@pytest.mark.parametrize(
    ("site", "damage"),
    [("folder", "{"), ("http", "null"), ("folder", '{"version": 1, "time": 1, "response": 7}')],
    indirect=["site"],
)
def test_a_damaged_entry_is_skipped_and_the_rest_kept(visit, site, damage):
    page = visit(site, PAGE)
    answer(page, "capital", "Paris")
    answer(page, "share", typed="0.34")
    stored(page)
    key = page.wait_for_function("Object.keys(localStorage).find((x) => x.includes('share'))")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, damage])
    reload(page)
    expect(page.locator("[data-outcome]")).to_have_id("capital")
    page.click(".bearings a")
    expect(page.locator(".transfer [role=status]")).to_have_text(WORDS["live_unreadable"])
