"""Editing the source under an experiment."""

import shutil

from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build
from tests.reader import LAB, WORDS, press, stored
from tests.scripts.cells.test_editing import write
from tests.scripts.holding import NO_PYTHON

PAGE = "en/controls.html"
SOURCE = (LAB / "controls.py").read_text("utf-8")
EDITED = SOURCE.replace('"total": ys.sum()', '"total": 1000 + count')


def opened(page):
    form = page.locator("form[data-experiment]").first
    form.get_by_text(WORDS["source"], exact=True).click()
    return form, form.locator(".cell"), form.locator("output[name=total]")


def test_the_same_controls_drive_the_edited_function(visit, lab):
    page = visit(lab, PAGE)
    form, listing, total = opened(page)
    write(listing, EDITED)
    expect(listing.locator(".cell-status")).to_have_text(WORDS["cell_source_waiting"])
    page.keyboard.press("Shift+Enter")
    expect(total).to_have_attribute("data-value", "1003")
    expect(form).to_contain_text(WORDS["cell_source_in_use"])
    form.locator("[name=count]").fill("7")
    expect(total).to_have_attribute("data-value", "1007")
    assert_accessible(page, "light")

    write(listing, "import math\nmath.oops")
    press(listing, "run-source")
    expect(form.locator(".status-text")).to_contain_text("controls.py:2")
    press(listing, "restore-source")
    expect(total).to_have_attribute("data-value", "14")
    expect(form).not_to_contain_text(WORDS["cell_source_in_use"])


def test_an_edit_is_kept_but_not_run_unasked(visit, lab_copy, tmp_path):
    earlier = visit(lab_copy, PAGE, before=NO_PYTHON)
    write(opened(earlier)[1], EDITED)
    stored(earlier)
    source = shutil.copytree(LAB, tmp_path / "source")
    (source / "controls.py").write_text(f"{SOURCE}\n# Newer.\n", "utf-8")
    page = visit(build(source, lab_copy), PAGE, beside=earlier)
    form, listing, total = opened(page)
    expect(listing.locator(".cell-status")).to_have_text(WORDS["cell_source_changed"])
    expect(form).to_have_attribute("data-state", "ready")
    expect(total).to_have_attribute("data-value", "3")
    press(listing, "run-source")
    expect(total).to_have_attribute("data-value", "1003")
    press(listing, "restore-source")
    expect(total).to_have_attribute("data-value", "3")
    expect(listing.locator(".cell-status")).to_be_empty()
