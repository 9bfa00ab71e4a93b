"""What a reader has entered survives a reload, a change of language, and a slip of the thumb."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.command import build_once, write_files
from tests.courses.book import FILLER
from tests.in_view import LAPTOP, PHONE, assert_in_view
from tests.reader import SAVE_DATA, WORDS, Experiment, answer, press, stored
from tests.scripts.cells.test_editing import write
from tests.scripts.holding import NO_PYTHON
from tests.servers import served

PYTHON = """from typing import Annotated
from pycore.lab import File, Fixed, Lines, Range, Seed, Text

def walk(
    table: File | None = None,
    poem: Annotated[str, Text(lines=2, most=9000)] = "",
    a: Annotated[int, Range(-5, 5)] = 1,
    b: Annotated[int, Range(-5, 5)] = 1,
    level: Annotated[int, Range(0, 9), Fixed] = 1,
    seed: Seed = 0,
):
    charts = {name: Lines([0, 1], {name: [0, a]}) for name in ("first", "second", "third")}
    charts |= {"fourth": charts["first"]} if b == 5 else {}
    return {"file": table.text if table else "none", **charts}
"""
LESSON = f"""# Lesson

{FILLER}

::::: experiment walk
:::: try Steeper {{a=4}}
WORDS

::: solution
It rises.
:::
::::
:::: try Flat {{a=0}}
WORDS
::::
:::::

::: dropdown WORDS
A hint.
:::

::: question {{#pick}}
Which?

- [ ] ONE
- [x] TWO
:::

::: question {{#type answer=4}}
Twice two?
:::

```{{code-cell}} python
print(1)
```

{FILLER}
"""
ENGLISH = {"WORDS": "A long question to read. " * 9, "ONE": "One", "TWO": "Two"}
KOREAN = {"WORDS": "짧은 질문입니다.", "ONE": "하나", "TWO": "둘"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"lesson.py": PYTHON}
    for name, words in (("lesson.md", ENGLISH), ("lesson.ko.md", KOREAN)):
        files[name] = re.sub("|".join(words), lambda x, words=words: words[x[0]], LESSON)
    return build_once(tmp_path_factory, write_files(tmp_path_factory.mktemp("lost"), files), "lost")


def switch(page):
    with page.expect_navigation():
        page.locator("[data-translation]").evaluate("(link) => link.click()")


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_switching_language_inside_an_experiment_keeps_the_place(visit, site, screen):
    page = visit(site, "en/lesson.html?walk.a=2", before=NO_PYTHON, viewport=screen)
    for part in (".panel [name=b]", ".prompt:last-child", "[data-part=third].chart"):
        page.locator(part).evaluate("(x) => x.scrollIntoView({ block: 'center' })")
        before = page.locator(part).bounding_box()["y"]
        switch(page)
        page.wait_for_url(lambda url: "tl-place" not in url)
        assert page.locator(part).bounding_box()["y"] == pytest.approx(before, abs=80), part


def test_unchecked_answers_survive_and_stay_unchecked(visit, site):
    page = visit(site, "en/lesson.html", before=SAVE_DATA)
    answer(page, "type", typed="4")
    page.fill("#type [name=response]", "3.")
    page.get_by_label("Two", exact=True).check()
    stored(page)
    for leave, option in ((page.reload, "Two"), (lambda: switch(page), "둘")):
        leave()
        expect(page.locator("#type [name=response]")).to_have_value("3.")
        expect(page.get_by_label(option, exact=True)).to_be_checked()
        expect(page.locator("[data-outcome]")).to_have_count(0)
    answer(page, "pick")
    stored(page)
    page.reload()
    expect(page.locator("#pick")).to_have_attribute("data-outcome", "correct")


def test_the_readers_file_and_texts_survive_prompts_reloads_and_languages(visit, site):
    page = visit(site, "en/lesson.html", viewport={"width": 1920, "height": 1080})
    walk = Experiment(page).reaches("ready")
    walk.form.get_by_label(WORDS["input_file_paste"]).fill("1,2")
    expect(walk.form.locator("output[name=file]")).to_have_text("1,2")
    walk.form.locator(".lecture-button").click()
    assert_in_view(page.get_by_text(WORDS["lecture_keys"]))
    for a in ("1", "4", "4", "1", "0"):
        page.keyboard.press("PageDown")
        expect(walk.control("a")).to_have_value(a)
        assert walk.readouts()["file"] == "1,2"
    page.keyboard.press("Escape")

    walk.set(poem="long " * 1000, b=-7).control("b").press("Enter")
    for leave in (page.reload, lambda: switch(page)):
        leave()
        expect(walk.control("poem")).to_have_value("long " * 1000)
        expect(walk.control("b")).to_have_value("-7")
        expect(walk.control("b")).to_have_attribute("aria-invalid", "true")
    assert walk.set(b=2).readouts()["file"] == "1,2"
    walk.press("reset")
    page.reload()
    assert walk.readouts()["file"] == "none"


def test_a_file_that_is_too_large_to_keep_is_not_dropped_without_asking(visit, site):
    page = visit(site, "en/lesson.html", before=NO_PYTHON)
    page.click("h1")  # A browser asks only a reader who has used the page.
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": b"1,2\n" * 2_000_000}
    page.set_input_files("[type=file]", file)
    expect(page.locator(".file-name")).to_have_text("large.csv")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


@pytest.mark.parametrize(
    ("box", "restore", "undo"),
    [
        ("[data-cell]", "restore", "undo-restore"),
        (".takeaways .cell", "restore-source", "undo_restore-source"),
    ],
)
def test_restoring_the_original_can_be_undone_even_after_a_reload(visit, site, box, restore, undo):
    page = visit(
        site, "en/lesson.html", before=NO_PYTHON, viewport=PHONE, has_touch=True, is_mobile=True
    )
    cell = page.locator(box)
    page.click(".takeaways summary")
    cell.locator(".cell-code").click()
    cell.get_by_role("textbox").press("ControlOrMeta+a")
    page.keyboard.insert_text("mine = 1")
    expect(cell.locator(f"[data-action={undo}]")).to_be_hidden()
    ours = cell.locator(f"[data-action={restore}]").bounding_box()
    for other in cell.locator(f".cell-bar button:visible:not([data-action={restore}])").all():
        theirs = other.bounding_box()
        apart = [
            max(x[at] - y[at] - y[size] for x, y in ((ours, theirs), (theirs, ours)))
            for at, size in (("x", "width"), ("y", "height"))
        ]
        assert max(apart) >= 7.9
    press(cell, restore)
    expect(cell).not_to_contain_text("mine")
    stored(page)
    page.reload()
    page.locator(".takeaways summary").click()
    press(cell, undo)
    expect(cell.get_by_role("textbox")).to_have_text("mine = 1")
    expect(cell.locator(f"[data-action={undo}]")).to_be_hidden()


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_an_experiment_opens_with_its_controls_and_shows_what_went_wrong(visit, site, screen):
    page = visit(site, "en/lesson.html", viewport=screen)
    walk = Experiment(page).reaches("ready")
    page.wait_for_selector("html:not(.skipping)")
    walk.form.evaluate("(x) => x.scrollIntoView()")
    assert_in_view(walk.form.locator(".result-lead [role=img]"), walk.beside("table", "> label"))

    field, message = walk.control("b"), walk.beside("b", ".control-message")
    field.fill("-9")
    field.evaluate("(x) => scrollBy(0, x.getBoundingClientRect().top - 100)")
    expect(message).to_contain_text("-5")
    assert_in_view(field, walk.beside("b"))
    field.press("Tab")
    slider = walk.beside("b", "[type=range]").bounding_box()
    assert message.bounding_box()["y"] >= slider["y"] + slider["height"]

    walk.set(b=1).readouts()
    walk.beside("level").evaluate("(x) => x.scrollIntoView({ block: 'end' })")
    walk.set(level=5).readouts()
    assert_in_view(walk.form.locator(".fixed-notice"), walk.control("level"))


def test_switching_language_opens_the_same_fold_and_no_answer(visit, site):
    page = visit(site, "en/lesson.html")
    Experiment(page).set(b=5).readouts()
    page.click(".block-dropdown summary")
    switch(page)
    page.wait_for_url(lambda url: "tl-place" not in url)
    expect(page.locator(".prose details[open]")).to_contain_text(["A hint."])
    expect(page.locator(".prose details[open]")).to_have_count(1)


def test_erased_code_can_be_brought_back_in_a_translation(visit, site):
    page = visit(site, "en/lesson.html", before=NO_PYTHON)
    write(page.locator("[data-cell]"), "mine = 1")
    press(page.locator("[data-cell]"), "restore")
    stored(page)
    switch(page)
    press(page.locator("[data-cell]"), "undo-restore")
    expect(page.locator("[data-cell]").get_by_role("textbox")).to_have_text("mine = 1")


def test_two_courses_on_one_host_share_no_unsaved_work(visit, site, tmp_path):
    for term in ("spring", "autumn"):
        shutil.copytree(site, tmp_path / term)
    with served(tmp_path) as root:
        page = visit(root, "spring/en/lesson.html", before=SAVE_DATA)
        page.fill("#type [name=response]", "5")
        for term, kept in (("autumn", ""), ("spring", "5")):
            page.goto(f"{root}/{term}/en/lesson.html")
            expect(page.locator("#type [name=response]")).to_have_value(kept)
