"""The lessons that a new author starts from run live."""

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT, build, theorylab, write_files
from tests.docs.manual import examples
from tests.reader import Experiment


def starter(folder):
    assert theorylab("new", folder).returncode == 0


def tutorial(folder):
    write_files(folder, examples(PROJECT / "docs/guide/tutorial.md"))


@pytest.mark.parametrize("write", [starter, tutorial])
def test_the_experiment_answers_a_change_and_the_quiz_marks(visit, tmp_path, write):
    write(tmp_path / "course")
    page = visit(build(tmp_path / "course", tmp_path / "site"), "index.html")
    page.locator("[data-unit] a").first.click()
    experiment = Experiment(page)
    before = experiment.readouts()
    experiment.form.get_by_role("slider").first.press("End")
    assert experiment.readouts() != before

    question = page.locator(".question:has([type=radio])").first
    right = question.locator("[data-option][data-right]").get_attribute("data-option")
    question.locator(f"[value='{right}']").check()
    question.locator("button").first.click()
    expect(question).to_have_attribute("data-outcome", "correct")
