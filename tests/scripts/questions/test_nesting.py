"""Cells, steppers and charts inside a question, which must not disturb it, or it them."""

import pytest
from playwright.sync_api import expect

from tests.published import attempted, built, cell
from tests.reader import WORDS
from tests.scripts.holding import NO_PYTHON

PYTHON = "from pycore.lab import Bars\ndef bars(): return {'x': Bars(['a'], {'b': [1]})}"


def stepper(name, first="One."):
    steps = f"::: step A\n{first}\n:::\n::: step B\nTwo.\n:::"
    return f"::: stepper bars {{#{name}}}\n{steps}\n:::\n"


LESSON = f"""::: question {{#code answer=2 attempts=2}}
{cell("x = 1")}
::: dropdown Hint
{stepper("hint")}
:::

::: solution
{stepper("solved")}
:::
:::

::: question {{#chart}}
- [x] A

  ::: figure bars
  :::
- [ ] B
:::

{stepper("outer", stepper("inner"))}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"a.md": LESSON, "a.py": PYTHON}
    return built(tmp_path_factory.mktemp("nesting"), files, "--no-execute").site


@pytest.fixture
def page(visit, site):
    return visit(site, "en/a.html", before=NO_PYTHON)


def moves_on(page, name):
    count = page.locator(f"#{name} .stepper-count").first
    expect(count).to_have_text("1 / 2")
    page.locator(f"#{name} [data-move='1']").first.click()
    expect(count).to_have_text("2 / 2")


def test_the_verdict_is_announced_and_outlasts_typing_in_a_cell(page):
    page.fill("#code [name=response]", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#code > [role=status]")).to_contain_text(WORDS["live_correct"])
    page.wait_for_function("document.querySelector('[data-action=edit]').onclick")
    page.click("#code .cell-code")
    page.locator(".cm-content").press_sequentially("0")
    expect(page.locator("#code")).to_have_attribute("data-outcome", "correct")
    expect(page.locator("[data-unchecked]")).to_have_count(0)
    for _ in ("at once", "after a reload"):
        expect(page.locator(".feedback #solved")).to_be_visible()
        moves_on(page, "solved")
        page.reload()


def test_a_stepper_in_a_step_has_its_own_steps(page):
    moves_on(page, "inner")
    moves_on(page, "outer")


def test_a_chart_fills_its_option(page):
    option, chart = (page.locator(x).first.bounding_box() for x in (".option", ".option .figure"))
    assert chart["width"] > 0.8 * option["width"]


def test_radio_buttons_in_a_question_are_refused(tmp_path):
    code = cell("import ipywidgets\nipywidgets.RadioButtons(options=['a', 'b'])")
    site = attempted(tmp_path, {"a.md": f"::: question {{#q answer=2}}\n{code}:::\n\n{code}"})
    cause = "radio or toggle buttons cannot be inside this question; put the cell before it"
    assert [x.partition(": ")[2] for x in site.problems] == [cause]


def test_a_seeded_questions_hint_stays_open_in_a_translation(visit, tmp_path):
    lesson = "::: question {#q seeded=draw answer=n}\n{{ n }}?\n\n::: hints\n1. Copy it.\n:::\n:::"
    files = {"a.md": lesson, "a.ko.md": lesson, "a.py": "def draw(seed): return {'n': seed}"}
    page = visit(built(tmp_path, files).site, "en/a.html")
    page.click("[data-ready] .hints summary")
    page.locator("[data-translation]").first.click()
    expect(page.locator(":root[lang=ko] [data-ready] .hint")).to_be_visible()
    expect(page.locator(".explanations")).to_be_hidden()
