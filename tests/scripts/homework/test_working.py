"""Students who share a browser, and written answers."""

import json

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build, write_files
from tests.reader import FILL_STORAGE, PHONE, WORDS, answer, downloaded, press, stored
from tests.scripts.holding import NO_PYTHON
from tests.servers import served

PAGE = "en/a.html"
LESSON = r"""---
homework: true
answers: false
due: 2020-03-05 17:00+09:00
macros: {R: '\mathbb{R}'}
---
# Week 1

::: question {#q answer=4}
Two and two?
:::

::: question {#why written points=3}
Why?
:::
"""
OPEN_LESSON = """---
homework: true
---
::: experiment count
:::

::: question {#q answer=4}
Two and two?
:::
"""
PRACTICE = """::: question {#pick attempts=2}
Pick.

- [ ] One
- [ ] Two
- [x] Three
:::

::: question {#say seeded=draw variants=3 answer="n"}
Say <b class="n">{{ n }}</b>.
:::

::: question {#explain seeded=draw variants=3 written}
Explain <b class="n">{{ n }}</b>.
:::
"""
COUNT = "from pycore.lab import File\ndef count(table: File | None = None): return {'n': 1}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("working")
    files = {"a.md": LESSON, "b.md": OPEN_LESSON, "b.py": COUNT}
    files |= {"c.md": PRACTICE, "c.py": "def draw(seed): return {'n': seed + 1}"}
    return build(write_files(folder / "source", files), folder / "site")


@pytest.fixture
def visit(visit):
    """Waits until the page knows who is working. It would ask whose an earlier answer is."""

    def ready(*place, **options):
        page = visit(*place, **options)
        if page.locator(".working-as").count():
            expect(page.locator(".working-as")).not_to_be_empty()
        return page

    return ready


def hand_in(page, name):
    page.fill("[name=student]", name)
    file = json.loads(downloaded(page.locator(".hand-in button")).path().read_bytes())
    stored(page)
    return file["name"], [x["response"][0] for x in file["entries"].values()]


def choose(page, words, *, reloads=True):
    button = page.get_by_role("dialog").get_by_role("button", name=words)
    if not reloads:
        button.click()
        return
    with page.expect_navigation():
        button.click()
    expect(page.locator(".working-as")).not_to_be_empty()


def test_the_second_student_is_asked_and_each_keeps_their_own_work(visit, site):
    first = visit(site, PAGE, **PHONE)
    answer(first, "q", typed="1")
    assert hand_in(first, "Kim") == ("Kim", ["1"])
    first.reload()
    expect(first.locator(".working-as")).to_have_text("Working as Kim.")
    expect(first.get_by_role("dialog")).to_be_hidden()

    page = visit(site, PAGE, beside=first)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("The work in this browser is by Kim.")
    page.keyboard.press("Escape")
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)
    dialog.get_by_label(WORDS["student_name"]).fill("Lee")
    choose(page, WORDS["who_begin"])
    expect(page.locator("#q input")).to_have_value("")
    expect(first.get_by_role("dialog")).to_contain_text("is by Lee")
    answer(page, "q", typed="2")
    assert hand_in(page, "Lee") == ("Lee", ["2"])

    choose(first, "I am Kim")
    assert hand_in(first, "Kim") == ("Kim", ["1"])


def test_another_name_on_the_form_takes_no_work_with_it_unless_it_is_a_correction(visit, site):
    page = visit(site, PAGE)
    answer(page, "q", typed="1")
    hand_in(page, "Kmi")
    page.fill("[name=student]", "Kim")
    page.click(".hand-in button")
    choose(page, "Correct my name to Kim", reloads=False)
    assert hand_in(page, "Kim") == ("Kim", ["1"])
    page.fill("[name=student]", "Lee")
    page.click(".hand-in button")
    choose(page, WORDS["who_begin"])
    assert hand_in(page, "Lee") == ("Lee", [])


def test_work_with_no_name_is_asked_about_until_the_computer_is_called_ones_own(visit, site):
    first = visit(site, PAGE)
    answer(first, "q", typed="1")
    stored(first)
    page = visit(site, PAGE, beside=first)
    page.get_by_label(WORDS["who_own_computer"]).check()
    choose(page, WORDS["live_it_is_mine"], reloads=False)
    again = visit(site, PAGE, beside=first)
    expect(again.locator(".working-as")).not_to_be_empty()
    expect(again.get_by_role("dialog")).to_be_hidden()


def after_nameless_work(visit, site, name):
    """The tab of a student who answered 1 and gave no name, and the tab of the next student."""
    first = visit(site, PAGE)
    answer(first, "q", typed="1")
    stored(first)
    page = visit(site, PAGE, beside=first)
    page.get_by_role("dialog").get_by_label(WORDS["student_name"]).fill(name)
    choose(page, WORDS["who_begin"])
    return first, page


def test_work_with_no_name_that_was_put_away_can_be_opened_again(visit, site):
    _, page = after_nameless_work(visit, site, "Lee")
    answer(page, "q", typed="2")
    for words, typed in [(WORDS["live_nameless_work"], "1"), ("I am Lee", "2")]:
        press(page, "who")
        choose(page, words)
        expect(page.locator("#q input")).to_have_value(typed)
        expect(page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("is_named", [True, False])
def test_another_students_file_is_opened_apart(is_named, visit, site):
    theirs = visit(site, PAGE)
    theirs.fill("#why textarea", "Theirs")
    theirs.fill("[name=student]", "Lee")
    file = downloaded(theirs.locator(".hand-in button")).path()
    page = visit(site, PAGE)
    answer(page, "q", typed="1")
    hand_in(page, "Kim") if is_named else stored(page)
    page.goto(page.url.replace("a.html", "index.html"))
    page.set_input_files(".transfer [type=file]", file)
    expect(page.locator(".transfer [role=status]")).to_have_text(
        WORDS["live_imported"].format(count=1)
    )
    page.click("[data-unit] a")
    expect(page.locator("[name=student]")).to_have_value("Lee")
    assert hand_in(page, "Lee") == ("Lee", ["Theirs"])


def nameless_file(visit, site, typed):
    page = visit(site, PAGE)
    answer(page, "q", typed=typed)
    stored(page)
    page.goto(page.url.replace("a.html", "index.html"))
    return downloaded(page.locator("[data-action=export]")).path()


@pytest.mark.parametrize("is_own", [True, False])
@pytest.mark.parametrize("name", ["Kim", ""])
def test_a_file_with_no_name_replaces_no_homework_unasked(name, is_own, visit, site):
    page = visit(site, PAGE)
    answer(page, "q", typed="1")
    hand_in(page, name) if name else stored(page)
    page.on("dialog", lambda asked: asked.accept() if is_own else asked.dismiss())
    file = nameless_file(visit, site, "2")
    page.goto(page.url.replace("a.html", "index.html"))
    page.set_input_files(".transfer [type=file]", file)
    expect(page.locator(".transfer [role=status]")).not_to_be_empty()
    page.click("[data-unit] a")
    expect(page.locator("#q input")).to_have_value("2" if name or is_own else "1")
    if name and not is_own:
        press(page, "who")
        choose(page, "I am Kim")
        expect(page.locator("#q input")).to_have_value("1")


def test_a_file_with_no_name_stays_apart_from_other_work_with_none(visit, site):
    first, page = after_nameless_work(visit, site, "Kim")
    first.close()
    page.on("dialog", lambda asked: asked.dismiss())
    page.goto(page.url.replace("a.html", "index.html"))
    page.set_input_files(".transfer [type=file]", nameless_file(visit, site, "2"))
    expect(page.locator(".transfer [role=status]")).not_to_be_empty()
    page.click("[data-unit] a")
    expect(page.locator("#q input")).to_have_value("2")
    press(page, "who")
    choose(page, WORDS["live_nameless_work"])
    expect(page.locator("#q input")).to_have_value("1")


def test_a_single_file_shows_nothing_of_the_last_student_after_an_import(visit, tmp_path):
    source = write_files(tmp_path / "source", {"a.md": LESSON.replace("answers: false\n", "")})
    site = build(source, tmp_path / "site", "--single-file")
    theirs, page = visit(site, PAGE), visit(site, PAGE)
    theirs.fill("[name=student]", "Lee")
    file = downloaded(theirs.locator(".hand-in button")).path()
    hand_in(page, "Kim")
    page.fill("#q input", "77")
    with page.expect_navigation():
        page.set_input_files(".transfer [type=file]", file)
    expect(page.locator(".working-as")).to_have_text("Working as Lee.")
    expect(page.locator("#q input")).to_have_value("")


def test_a_written_answer_is_saved_as_it_is_typed_and_shown_with_its_maths(visit, site):
    page = visit(site, PAGE, timezone_id="Europe/London", **PHONE)
    expect(page.locator(".due")).to_contain_text("8:00")
    expect(page.locator(".due b")).to_have_text(WORDS["overdue"])
    text = "As $x \\in \\R$ and a <b, **so**\n<img src=x onerror=alert(1)> "
    page.locator("#why textarea").press_sequentially(text)
    stored(page)
    page.reload()
    expect(page.locator("#why textarea")).to_have_value(text)
    preview = page.locator("#why .written-preview")
    expect(preview.locator(".katex .mathbb")).to_have_text("R")
    expect(preview.locator("strong")).to_have_text("so")
    expect(preview).to_contain_text("a <b, so<img src=x onerror=alert(1)>")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert_accessible(page, "dark")
    page.fill("#why textarea", "")
    expect(page.locator(".hand-in-count")).to_have_text("0 of 2 answered")


def test_a_seeded_written_answer_keeps_its_variant_and_its_preview(visit, site):
    page = visit(site, "en/c.html")
    page.wait_for_selector("[data-ready] #explain")
    number = page.inner_text("#explain .n")
    page.fill("#explain textarea", "It is **odd**.")
    expect(page.locator("#explain .written-preview strong")).to_have_text("odd")
    stored(page)
    page.reload()
    expect(page.locator("#explain .written-preview strong")).to_have_text("odd")
    expect(page.locator("#explain .n")).to_have_text(number)


def test_clearing_a_practice_answer_keeps_the_one_that_counts(visit, site):
    page = visit(site, "en/c.html")
    page.wait_for_selector("[data-ready] #say")
    number = page.inner_text("#say .n")
    form = answer(page, "say", typed=number)
    press(form, "another")
    expect(answer(page, "say", typed=number)).to_have_attribute("data-outcome", "incorrect")
    press(form, "clear")
    expect(form.locator("input")).to_have_value("")
    press(form, "mine")
    expect(form.locator("input")).to_have_value(number)
    expect(form).to_have_attribute("data-outcome", "correct")


@pytest.mark.parametrize(("last", "outcome"), [("Two", "incorrect"), ("Three", "correct")])
def test_a_choice_locks_at_its_last_attempt(last, outcome, visit, site):
    page = visit(site, "en/c.html")
    for _ in range(2):
        form = answer(page, "pick", "One")
    expect(form.locator(".attempts")).to_have_text("Attempts left: 1 of 2")
    form.get_by_label(last).check()
    form.get_by_label(last).press("Enter")
    expect(form.locator(".primary")).to_be_focused()
    stored(page)
    page.reload()
    expect(form).to_have_attribute("data-outcome", outcome)
    expect(form.get_by_label(last)).to_be_checked()
    expect(form.locator("input:enabled")).to_have_count(0)


def test_what_the_field_shows_is_handed_in_though_it_was_never_left(visit, site):
    page = visit(site, PAGE)
    answer(page, "q", typed="6")
    page.press("#q input", "End")
    page.keyboard.type(" / 7 ")
    expect(page.locator("#q input")).to_have_value("6 / 7 ")
    stored(page)
    page.reload()
    expect(page.locator("#q input")).to_have_value("6 / 7")
    assert hand_in(page, "Kim") == ("Kim", ["6 / 7"])


def take_over(page, name, *, reloads=True):
    press(page, "who")
    page.get_by_role("dialog").get_by_label(WORDS["student_name"]).fill(name)
    choose(page, WORDS["who_begin"], reloads=reloads)


def test_unsaved_work_survives_giving_a_name_but_is_not_the_next_students(visit, site):
    page = visit(site, "en/b.html", before=NO_PYTHON)
    fields = page.locator("#q input, .control-file textarea").all()
    for field in fields:
        field.fill("11")
    take_over(page, "Kim", reloads=False)
    stored(page)
    page.reload()
    for field in fields:
        expect(field).to_have_value("11")
    take_over(page, "Lee")
    assert [field.input_value() for field in fields] == ["", ""]

    page.fill("#q input", "12")
    other = visit(site, PAGE, beside=page)
    other.get_by_role("dialog").get_by_label(WORDS["student_name"]).fill("Park")
    choose(other, WORDS["who_begin"])
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("Park")
    expect(page.locator("#q input")).to_have_value("")


def test_a_tab_that_was_left_open_shows_the_next_student_nothing_of_the_last(visit, site):
    page = visit(site, "en/b.html", before=NO_PYTHON)
    take_over(page, "Kim", reloads=False)
    fields = page.locator("#q input, .control-file textarea").all()
    for field in fields:
        field.fill("11")
    stored(page)
    other = visit(site, PAGE, beside=page)
    other.get_by_role("dialog").get_by_label(WORDS["student_name"]).fill("Lee")
    choose(other, WORDS["who_begin"])
    choose(page, "I am Lee", reloads=False)
    for field in fields:
        expect(field).to_have_value("")
    expect(page.locator(".working-as")).to_have_text("Working as Lee.")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_tab_that_is_still_asking_names_the_student_who_has_taken_over(visit, site):
    page = visit(site, PAGE)
    take_over(page, "Kim", reloads=False)
    stored(page)
    asking = visit(site, PAGE, beside=page)
    mine = asking.get_by_role("dialog").locator("[data-action=mine]")
    expect(mine).to_have_text("I am Kim")
    take_over(page, "Lee")
    expect(mine).to_have_text("I am Lee")


@pytest.mark.parametrize("has_answered", [True, False])
def test_a_switch_that_does_not_fit_in_storage_changes_nothing(has_answered, visit, site):
    with served(site) as host:
        page = visit(host, "en/b.html", before=NO_PYTHON)
        answer(page, "q", typed="1")
        take_over(page, "Kim", reloads=False)
        take_over(page, "Lee")
        if has_answered:
            answer(page, "q", typed="2")
        page.fill(".control-file textarea", "12")
        page.evaluate(FILL_STORAGE)
        before = page.evaluate("({ ...localStorage })")
        press(page, "who")
        choose(page, "I am Kim", reloads=False)
        expect(page.get_by_text(WORDS["live_not_saved"])).to_be_visible()
        assert page.evaluate("({ ...localStorage })") == before
        page.reload()
        expect(page.locator(".working-as")).to_contain_text("Lee")
        expect(page.locator(".control-file textarea")).to_have_value("12")


def test_a_question_shown_alone_can_ask_who_is_working(visit, site):
    first = visit(site, f"{PAGE}?only=q", **PHONE)
    answer(first, "q", typed="1")
    stored(first)
    second = visit(site, f"{PAGE}?only=q", beside=first)
    choose(second, WORDS["live_it_is_mine"], reloads=False)
    expect(second.locator("#q input")).to_have_value("1")
    second.fill("#q input", "4")
    expect(second.locator("#why")).to_be_hidden()
    assert hand_in(second, "Kim") == ("Kim", ["4"])
