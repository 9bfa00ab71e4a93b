"""axe-core on every kind of control, view and page."""

import pytest

from tests.accessibility import VIOLATIONS, assert_accessible
from tests.reader import PHONE, SAVE_DATA, Experiment
from tests.scripts.holding import NO_PYTHON

# Lecture view hides the rest of the page, with its landmarks and title.
WHOLE_PAGE = ("landmark-one-main", "page-has-heading-one", "region")


def test_every_kind_of_control_chart_and_warning_on_a_phone(visit, lab):
    page = visit(lab, "en/controls.html", before=NO_PYTHON, reduced_motion="reduce", **PHONE)
    Experiment(page).set(guess=0.1, count=0).reaches("error")
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)


@pytest.mark.parametrize("name", ["points", "texts", "runs", "checklists"])
def test_points_texts_files_and_long_runs_also_in_lecture_view(visit, inputs, name):
    page = visit(inputs, f"en/{name}.html", before=SAVE_DATA, reduced_motion="reduce")
    assert_accessible(page, "light")
    page.locator(".lecture-button").first.click()
    assert [x for x in page.evaluate(VIOLATIONS) if not x.startswith(WHOLE_PAGE)] == []


def test_a_single_file_and_the_storage_frame(visit, course, single_files):
    assert_accessible(visit(single_files, "en/risk-and-sampling.html", before=SAVE_DATA), "light")
    assert_accessible(visit(course, "progress.html"), "light")
