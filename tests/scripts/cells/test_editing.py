"""Editing and running cells."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import PROJECT, build, build_once, write_files
from tests.grade.hand_ins import HOMEWORK
from tests.grade.test_other_tools import LIVE, NBGRADER, RIGHT, as_saved
from tests.published import cell as fenced
from tests.published import exercise
from tests.reader import PHONE, SAVE_DATA, WORDS, downloaded, press, requests_of, stored
from tests.scripts.holding import HOLD_PYTHON, NO_PYTHON

COURSE = PROJECT / "tests/courses/cells"
PAGE = "en/lesson.html"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_once(tmp_path_factory, COURSE, "cells/site", "--strict")


def cells(page):
    return page.locator("[data-cell]").all()


def write(cell, code):
    cell.locator(".cell-code").click()
    cell.get_by_role("textbox").press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def run(cell, code, state="ready"):
    write(cell, code)
    cell.page.keyboard.press("Shift+Enter")
    expect(cell).to_have_attribute("data-state", state)
    return cell.locator("output")


def test_editing_running_and_what_is_kept(visit, site):
    page = visit(site, PAGE)
    first, second, chart, *_ = cells(page)
    expect(run(second, "base + hidden  # 한글")).to_have_text("102")
    write(first, "base = 5")
    expect(second.locator(".cell-status")).to_have_text(WORDS["cell_stale"])
    press(second, "run")
    expect(second.locator("output")).to_have_text("105")
    expect(first.locator("output")).to_be_empty()
    expect(second).not_to_have_attribute("data-stale", "")
    expect(chart).to_have_attribute("data-stale", "")

    press(first, "restore")
    press(second, "add")
    expect(page.locator(".cell-own").get_by_role("textbox")).to_be_focused()
    page.keyboard.type("for i in [1]:\nprint(i + base)")
    stored(page)
    page.reload()
    own = page.locator(".cell-own")
    expect(second.get_by_role("textbox")).to_have_text("base + hidden  # 한글")
    press(page.locator(".cell-tools"), "run-all")
    expect(own.locator("output")).to_have_text("3")
    expect(cells(page)[-1]).to_have_attribute("data-state", "ready")
    expect(page.locator("[data-stale]")).to_have_count(0)
    expect(page.locator("[data-cell] output [data-value='103']")).to_be_visible()
    expect(page.locator("[data-cell] output .katex")).to_have_count(2)
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)

    file = downloaded(page.locator("[data-action=download-notebook]"))
    sources = [x["source"] for x in json.loads(file.path().read_bytes())["cells"]]
    assert sources[0].startswith("# Cells") and r"$x \in \R$" in sources[0]
    at = sources.index("base + hidden  # 한글")
    assert sources[at + 1 : at + 3] == ["for i in [1]:\n    print(i + base)", "Then a chart."]

    listing = visit(site, "en/index.html", beside=page)
    exported = downloaded(listing.locator("[data-action=export]"))
    elsewhere = visit(site, "en/index.html", before=SAVE_DATA)
    elsewhere.set_input_files(".transfer [type=file]", exported.path())
    expect(elsewhere.locator(".transfer [role=status]")).to_contain_text("2")
    elsewhere.click("[data-unit=lesson] a")
    expect(elsewhere.locator(".cell-own")).to_contain_text("print(i + base)")


def add_below(cell, code):
    press(cell, "add")
    editor = cell.page.locator(".cell-own .cm-content:focus")
    expect(editor).to_have_text("")
    editor.fill(code)
    key = editor.evaluate("(x) => x.closest('[data-cell]').dataset.cell")
    return cell.page.locator(f"[data-cell='{key}']")


def test_own_cells_keep_their_order_and_are_removed_in_every_tab(visit, site):
    page = visit(site, PAGE, before=NO_PYTHON)
    first, second, *_ = cells(page)
    c = add_below(second, "c")
    add_below(c, "d")
    a = add_below(second, "a")
    add_below(a, "b")
    add_below(first, "top")
    stored(page)
    other = visit(site, PAGE, beside=page, before=NO_PYTHON)
    expect(other.locator(".cell-own .cell-code")).to_have_text(["top", *"abcd"])
    page.once("dialog", lambda asked: asked.dismiss())
    press(a, "remove")
    page.once("dialog", lambda asked: asked.accept())
    press(c, "remove")
    expect(page.locator(".cell-own").nth(2).locator("[data-action=add]")).to_be_focused()
    stored(page)
    page.reload()
    for tab in (page, other):
        expect(tab.locator(".cell-own .cell-code")).to_have_text(["top", *"abd"])


@pytest.mark.parametrize("under", [-1, 1])
def test_a_long_row_of_own_cells_is_kept(under, visit, site):
    page = visit(site, PAGE, before=NO_PYTHON)
    add = """(under) => {
        for (let n = 0; n < 60; n++)
            [...document.querySelectorAll("[data-cell] [data-action=add]")].at(under).click();
    }"""
    page.evaluate(add, under)
    keys = "(all) => all.map((x) => x.dataset.cell)"
    added = page.locator(".cell-own").evaluate_all(keys)
    stored(page)
    page.reload()
    expect(page.locator(".cell-own")).to_have_count(60)
    assert page.locator(".cell-own").evaluate_all(keys) == added


def test_a_removed_cell_runs_no_more(visit, site):
    page = visit(site, PAGE, before=HOLD_PYTHON)
    page.on("dialog", lambda asked: asked.accept())
    first, later, *_ = page.locator("[data-cell]:not(.cell-own)").all()
    waiting = add_below(first, "import sys; sys.has_run = True")
    press(waiting, "run")
    press(waiting, "remove")
    page.evaluate("allowPython()")
    expect(run(later, "import sys; hasattr(sys, 'has_run')")).to_have_text("False")

    endless = add_below(first, "print('begun')\nwhile True: pass")
    press(later, "run")
    expect(endless.locator("output")).to_have_text("begun")
    press(endless, "remove")
    stopped = f"{WORDS['live_stopped']} {WORDS['cell_restarts']}"
    expect(later.locator(".cell-status")).to_contain_text(stopped)
    expect(run(later, "base + 1")).to_have_text("3")


def test_the_keyboard_can_enter_undo_and_leave(visit, site):
    page = visit(site, PAGE, before=NO_PYTHON)
    cell = cells(page)[1]
    cell.locator("[data-action=edit]").press("Enter")
    editor = cell.get_by_role("textbox")
    expect(editor).to_be_focused()
    page.keyboard.press("Tab")
    expect(cell).to_have_attribute("data-edited", "")
    page.keyboard.press("ControlOrMeta+z")
    expect(cell).not_to_have_attribute("data-edited", "")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.locator("[data-action=run]")).to_be_focused()


def test_trouble_is_explained_and_leaves_the_page_usable(visit, site):
    page = visit(site, PAGE, before="delete WebAssembly.Suspending", **PHONE)
    cell, later = cells(page)[1], cells(page)[4]
    hints = {
        "input": "input()",
        "network": "from urllib.request import urlopen\nurlopen('http://127.0.0.1:9/')",
        "module": "import scipy",
        "memory": "np.empty(2**31 - 100, 'u1'), bytearray(2**31 - 100)",
    }
    for hint, code in hints.items():
        expect(run(cell, code, "error")).to_contain_text(WORDS[f"cell_hint_{hint}"])
    attack = (
        "<img src=x onerror='alert(1)'><a href='javascript:alert(1)'>a</a><svg onload='alert(1)'>"
    )
    code = f'from IPython.display import *\ndisplay(HTML("{attack}"), Markdown("{attack}"))'
    expect(run(cell, code).locator("a")).to_have_count(4)
    assert "alert" not in cell.locator("output").inner_html()

    write(cell, "print('begun')\nwhile True: print('again', base)")
    press(cell, "run")
    expect(cell.locator("output")).to_contain_text(WORDS["cell_flood"])
    expect(cell.locator("[data-action=run]")).to_have_text(WORDS["cell_stop"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    press(cell, "run")
    expect(cell.locator(".cell-status")).to_contain_text(WORDS["cell_restarts"])
    expect(cell.get_by_role("textbox")).to_contain_text("while True")
    expect(run(later, "base")).to_have_text("2")


def test_an_exercise_says_what_failed_and_counts_as_progress(visit, site):
    page = visit(site, PAGE)
    cell = cells(page)[-1]
    expect(page.get_by_text("Divide.")).to_be_hidden()
    for summary in page.locator(".hints summary").all():
        summary.click()
    expect(page.get_by_text("Divide.")).to_be_visible()
    press(cell, "run")
    expect(cell.locator(".failed dd")).to_have_text(["mean([1, 2])", "1.5", "3"])
    expect(cell.locator(".failed p")).to_have_text("Two values.")
    assert_accessible(page, "dark")
    expect(run(cell, "mean = np.mean")).to_contain_text(WORDS["cell_all_passed"])
    expect(cell.locator(".cell-solved")).to_be_visible()
    stored(page)
    score = visit(site, "en/index.html", beside=page).locator("[data-unit=lesson] .unit-progress")
    expect(score).to_have_text(WORDS["live_score"].format(right=1, total=1))


def test_a_readers_version_outlives_the_authors_change(visit, tmp_path):
    source = shutil.copytree(COURSE, tmp_path / "source")
    page = visit(build(source, tmp_path / "site", "--no-execute"), PAGE, before=NO_PYTHON)
    write(cells(page)[1], "base * 1000")
    stored(page)
    text = (source / "lesson.md").read_text("utf-8").replace("base * 21", "base * 22")
    (source / "lesson.md").write_text(text, "utf-8")
    build(source, tmp_path / "site", "--no-execute")
    page.reload()
    cell = cells(page)[1]
    expect(cell.locator(".cell-code")).to_have_text("base * 22")
    cell.get_by_text(WORDS["cell_changed"]).click()
    cell.get_by_role("button", name=WORDS["cell_use_mine"]).click()
    expect(cell.get_by_role("textbox")).to_have_text("base * 1000")
    expect(page.locator(".cell-earlier")).to_have_count(0)


def test_a_verdict_belongs_to_the_code_on_screen(visit, tmp_path):
    task = exercise(
        "import numpy as np\nf = None", "def f(x): return 2 * x", "assert np.isclose(f(2), 4)"
    )
    source = write_files(
        tmp_path / "source",
        {"lesson.md": HOMEWORK + fenced("k = 2") + fenced("0", ":tags: [solution]") + task},
    )
    page = visit(build(source, tmp_path / "site", "--no-execute"), PAGE)
    first, _, own = cells(page)
    solved, right = own.locator(".cell-solved"), "def f(x): return k * x"
    listing = visit(tmp_path / "site", "en/index.html", beside=page).locator(".unit-progress")
    expect(run(own, right)).to_contain_text(WORDS["cell_all_passed"])
    expect(run(own, "# nothing")).to_contain_text("NameError")
    run(own, right)
    expect(listing).to_have_text(WORDS["live_score"].format(right=1, total=1))
    page.add_init_script(NO_PYTHON)
    for edited, wrong, usual in [(own, "def f(x): return 42", right), (first, "k = 3", "k = 2")]:
        write(edited, wrong)
        stored(page)
        page.reload()
        expect(edited).to_have_attribute("data-edited", "")
        expect(solved).to_be_hidden()
        expect(listing).to_be_empty()
        write(edited, usual)
        expect(solved).to_be_visible()


def test_running_cells_again_gives_what_a_new_python_would(visit, tmp_path):
    codes = [
        "import os\nos.mkdir('out')\nos.chdir('out')",
        "values = [1, 2, 99]",
        "values.remove(99)",
        "sum(values)",
    ]
    task = exercise("n = 0", "n = 2", "assert n == 2")
    source = write_files(tmp_path / "source", {"lesson.md": "".join(map(fenced, codes)) + task})
    folder, first, _, total, own = cells(visit(build(source, tmp_path / "site"), PAGE))
    expect(run(total, "sum(values) + 1")).to_have_text("4")
    expect(run(first, "values = [7, 99]; 'tried'")).to_have_text("'tried'")
    press(first, "restore")
    expect(first).not_to_have_attribute("data-edited", "")
    expect(run(total, "sum(values) + 2")).not_to_have_text("4")
    assert total.locator("output").inner_text() == "5"
    expect(run(own, "n = len(values)")).to_contain_text(WORDS["cell_all_passed"])
    expect(folder.locator("output")).to_be_empty()


def test_in_homework_a_students_code_stays_in_its_cell_through_the_teachers_edit(visit, tmp_path):
    released = PROJECT / "tests/released/homework"
    source = shutil.copytree(released / "content", tmp_path / "source")
    page = visit(build(source, tmp_path / "site"), "en/index.html")
    page.set_input_files(".transfer [type=file]", released / "progress.json")
    expect(page.locator("[data-unit] .unit-progress")).to_have_text("4 of 4 right")
    text = (source / "lesson.md").read_text("utf-8").replace("helpres", "helpers")
    build(write_files(source, {"lesson.md": text}), tmp_path / "site")
    page.goto((tmp_path / "site" / PAGE).as_uri())
    helpers, root = cells(page)
    expect(page.locator("[data-outcome=correct]")).to_have_count(3)
    expect(helpers.get_by_role("textbox")).to_contain_text("import math")
    expect(root.locator(".cell-solved")).to_be_visible()
    helpers.get_by_text(WORDS["cell_newer"]).click()
    expect(helpers.locator(".cell-earlier pre")).to_have_text("# Put your helpers here.")
    helpers.get_by_role("button", name=WORDS["cell_keep_mine"]).click()
    expect(page.locator(".cell-earlier")).to_have_count(0)
    press(root, "run")
    expect(root.locator("output")).to_contain_text(WORDS["cell_all_passed"])


def test_other_tools_exercises_are_checked_in_the_page(visit, tmp_path):
    files = {"a.ipynb": as_saved(NBGRADER), "b.qmd": LIVE}
    site = build(write_files(tmp_path / "source", files), tmp_path / "site", "--strict")
    page = visit(site, "en/a.html", **PHONE)
    squares, values, refuses, *_ = cells(page)
    press(values, "run")
    expect(values.locator(".failed")).to_contain_text("NotImplementedError")
    write(squares, RIGHT)
    press(refuses, "run")
    expect(refuses.locator(".cell-solved")).to_contain_text(WORDS["cell_solved"])
    expect(values.locator(".cell-solved")).to_contain_text(WORDS["cell_passes_so_far"])
    expect(values.locator(".cell-points")).to_have_text("2 points")
    values.locator(".cell-code").click()
    expect(values.get_by_role("textbox")).to_have_count(0)
    assert_accessible(page, "dark")
    mean = cells(visit(site, "en/b.html"))[0]
    expect(run(mean, "sum(n) / 10")).to_contain_text(WORDS["cell_all_passed"])


def test_the_editor_is_loaded_only_when_it_is_wanted(visit, site):
    page = visit(site, "en/index.html", before=HOLD_PYTHON)
    requests = requests_of(page)
    page.goto((site / "en/plain.html").as_uri(), wait_until="networkidle")
    assert not any("/cells." in x or "/python-" in x for x in requests)
    page.goto((site / PAGE).as_uri(), wait_until="networkidle")
    assert not any("/editor." in x for x in requests)
    cells(page)[1].click()
    expect(cells(page)[1].get_by_role("textbox")).to_be_visible()
