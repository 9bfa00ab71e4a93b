"""The lessons that a new author starts from run live."""

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT, build, theorylab, write_files
from tests.docs.manual import examples
from tests.pages import page as parsed
from tests.reader import Experiment


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A new course, with the lessons that the tutorial adds to it."""
    root = tmp_path_factory.mktemp("tutorial")
    assert theorylab("new", root / "course").returncode == 0
    write_files(root / "course/content", examples(PROJECT / "docs/guide/tutorial.md"))
    return build(root / "course", root / "site", "--strict")


def test_the_tutorial_builds_in_a_new_course(site):
    darts = parsed(site / "en/darts.html")
    assert float(darts.select_one("[name=estimate]")["data-value"]) == pytest.approx(3.14, abs=0.2)
    assert "off by 0.05." in darts.article.text
    assert len(parsed(site / "en/throwing.html").select("[data-cell]")) == 2
    birthdays = parsed(site / "en/birthdays.html")
    assert float(birthdays.select_one("[name=exact]")["data-value"]) == pytest.approx(0.507297234)
    for part in ("[data-experiment] input[type=number]", ".figure svg", ".question"):
        assert birthdays.select(part)


@pytest.mark.parametrize("lesson", ["birthdays", "darts"])
def test_the_experiment_answers_a_change_and_the_quiz_marks(visit, site, lesson):
    page = visit(site, "index.html")
    page.locator(f"[data-unit={lesson}] a").first.click()

    experiment = Experiment(page)
    before = experiment.readouts()
    experiment.form.get_by_role("slider").first.press("End")
    assert experiment.readouts() != before

    question = page.locator(".question:has([type=radio])").first
    right = question.locator("[data-option][data-right]").get_attribute("data-option")
    question.locator(f"[value='{right}']").check()
    question.locator("button").first.click()
    expect(question).to_have_attribute("data-outcome", "correct")
