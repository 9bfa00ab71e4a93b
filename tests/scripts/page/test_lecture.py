"""One button fills a projector's screen with a stepper or an experiment."""

from playwright.sync_api import expect

from tests.command import build, write_files
from tests.in_view import LEAD, assert_in_view
from tests.reader import SAVE_DATA, WORDS, Experiment
from tests.scripts.holding import NO_PYTHON

PROJECTOR = {"width": 1920, "height": 1080}
SMALLEST_TYPE = """(shown) => Math.min(...[...shown.querySelectorAll("span, dt, label, p, td")]
    .filter((x) => x.checkVisibility() && x.textContent.trim() && !x.closest(".katex"))
    .map((x) => parseFloat(getComputedStyle(x).fontSize)))"""


def enter(shown):
    shown.get_by_role("button", name=WORDS["lecture"], exact=True).click()
    shown.page.wait_for_function("document.fullscreenElement")
    assert shown.bounding_box() == {"x": 0, "y": 0, **PROJECTOR}
    plot = shown.locator(".chart-drawing").first.bounding_box()
    assert plot["width"] > 1000
    assert plot["height"] > 500
    assert shown.evaluate(SMALLEST_TYPE) >= 22


def test_a_clicker_drives_a_stepper_and_escape_returns_to_the_place(visit, course):
    page = visit(course, "en/pac-bayes.html", before=SAVE_DATA, viewport=PROJECTOR)
    stepper = page.locator(".stepper")
    stepper.scroll_into_view_if_needed()
    place = stepper.bounding_box()["y"]
    enter(stepper)
    expect(page.locator("h1")).to_be_hidden()
    for key, step in [("PageDown", 2), ("ArrowRight", 3), ("Space", 4), ("PageUp", 3)]:
        page.keyboard.press(key)
        expect(stepper.locator(".stepper-count")).to_have_text(f"{step} / 4")
        assert_in_view(stepper.locator(".step.current, .featured"))
    page.keyboard.press("Escape")
    page.wait_for_function("!document.fullscreenElement")
    expect(stepper.locator(".lecture-button")).to_be_focused()
    assert stepper.bounding_box()["y"] == place


def test_a_clicker_asks_tries_and_explains_each_prompt(visit, course):
    page = visit(course, "en/pac-bayes.html", viewport=PROJECTOR)
    experiment = Experiment(page).reaches("ready")
    enter(experiment.form)
    assert_in_view(experiment.form.locator(f"{LEAD}, .control"))
    prompt = experiment.form.locator(".prompt:visible")
    for beta, is_explained in [("10", False), ("1000", False), ("1000", True), ("10", False)]:
        page.keyboard.press("PageDown")
        expect(experiment.control("beta")).to_have_value(beta)
        expect(prompt.locator("details[open]")).to_have_count(int(is_explained))
        experiment.readouts()
        assert_in_view(prompt, experiment.form.locator(LEAD))
    expect(prompt).to_contain_text("Favour the wrong classifier")
    page.get_by_role("button", name=WORDS["lecture_leave"]).click()
    expect(page.locator("h1")).to_be_visible()


def test_without_prompts_a_clicker_moves_the_first_slider(visit, lab):
    page = visit(lab, "en/controls.html", before=SAVE_DATA, viewport=PROJECTOR)
    moody = Experiment(page, "moody")
    moody.form.locator(".lecture-button").click()
    page.keyboard.press("PageDown")
    assert moody.readouts() == {"double": "12"}


def test_a_space_in_a_cell_is_typed(visit, tmp_path):
    lesson = ":::: stepper bars\n::: step Only\n```{python}\nx = 1\n```\n:::\n::::"
    python = "from pycore.lab import Bars\ndef bars(): return {'x': Bars(['a'], {'b': [1]})}"
    source = write_files(tmp_path / "source", {"a.md": lesson, "a.py": python})
    page = visit(build(source, tmp_path / "site", "--no-execute"), "en/a.html", before=NO_PYTHON)
    page.wait_for_function("document.querySelector('[data-action=edit]').onclick")
    page.click(".lecture-button")
    page.click(".cell-code")
    page.get_by_role("textbox").fill("")
    page.keyboard.type("y = 1 + 2")
    expect(page.get_by_role("textbox")).to_have_text("y = 1 + 2")
