"""What the reader changes and what it does are on screen together, all through the course."""

import re

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT
from tests.reader import SAVE_DATA, Experiment

PHONE, LAPTOP = {"width": 390, "height": 720}, {"width": 1366, "height": 650}
# The names of those elements of which some part is off the screen or under something else.
HIDDEN = """(elements) => elements.filter((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    // The clear layer that holds draggable points hides nothing.
    const top = (at) => document.elementsFromPoint(x + width / 2, at).find(
        (found) => !found.closest("[data-handles]"));
    return [y + 2, y + height / 2, y + height - 2].some((at) => !element.contains(top(at) ?? null));
}).map((element) => element.name || element.className)"""
LEAD = ".result-lead :is(.readout, [role=img])"


def pages_with(block):
    return [
        "{1}/{0}.html".format(*file.name.split("."))
        for file in sorted(PROJECT.glob("content/*.*.md"))
        if re.search(rf"^:+ {block} ", file.read_text(encoding="utf-8"), re.MULTILINE)
    ]


def screens_for(path):
    """Every lesson meets both: the flagship in each language, the others one in each."""
    if "pac-bayes" in path:
        return [PHONE, LAPTOP]
    return [[PHONE, LAPTOP][path.startswith("ko/") == (len(path) % 2 == 1)]]


def assert_in_view(*locators):
    for locator in locators:
        assert locator.count() > 0
        assert locator.evaluate_all(HIDDEN) == [], locator


@pytest.mark.parametrize("path", pages_with("stepper"))
def test_a_step_shows_its_words_with_all_that_it_points_at(visit, course, path):
    page = visit(course, path, before=SAVE_DATA, reduced_motion="reduce")
    for screen in screens_for(path):
        page.set_viewport_size(screen)
        for stepper in page.locator("[data-stepper]").all():
            moves = stepper.locator(".step").count() - 1
            for by in [1] * moves + [-1] * moves:
                stepper.locator(f"[data-move='{by}']").click()
                step = stepper.locator(".step.current")
                assert_in_view(step, stepper.locator("[data-move]"))
                for part in step.get_attribute("data-parts").split():
                    named = f"[data-part='{part}']"
                    holders = stepper.locator(f".result > :is({named}, :has({named}))")
                    assert len(holders.evaluate_all(HIDDEN)) < holders.count(), (screen, part)


@pytest.mark.parametrize("path", pages_with("experiment"))
def test_the_lead_is_in_view_with_each_prompt_and_control(visit, course, path):
    page = visit(course, path, reduced_motion="reduce")
    for screen in screens_for(path):
        page.set_viewport_size(screen)
        for form in page.locator("form[data-experiment]").all():
            experiment = Experiment(page, form.get_attribute("data-experiment"))
            for prompt in form.locator(".prompt").all():
                prompt.locator("[data-try]").click()
                experiment.readouts()
                assert_in_view(prompt, form.locator(LEAD))
            for control in form.locator(".control:not([hidden])").all():
                control.evaluate("(x) => x.scrollIntoView({ block: 'nearest' })")
                assert_in_view(control, form.locator(LEAD))
            for result in form.locator(".result-rest > *").all():
                result.evaluate("(x) => x.scrollIntoView({ block: 'center' })")
                assert_in_view(result)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_notice_and_an_error_neither_cover_nor_move_the_control(visit, course, screen):
    page = visit(course, "en/pac-bayes.html", viewport=screen, has_touch=True)
    experiment = Experiment(page).reaches("ready")
    page.wait_for_selector("html:not(.skipping)")  # Until then, blocks are taking their height.
    slider = experiment.beside("tilt", "[type=range]")
    slider.evaluate("(x) => x.scrollIntoView({ block: 'end' })")
    box, seed = slider.bounding_box(), experiment.control("seed").input_value()
    for along in (0.9, 0.2):
        page.touchscreen.tap(box["x"] + box["width"] * along, box["y"] + box["height"] / 2)
        experiment.readouts()
        expect(experiment.form.locator(".fixed-notice")).to_be_visible()
        assert slider.bounding_box() == box
        assert_in_view(slider, experiment.form.locator("output[name=bound]"))
    assert float(experiment.control("tilt").input_value()) < 0
    expect(experiment.control("seed")).to_have_value(seed)

    experiment.set(delta=7).control("delta").press("Enter")
    experiment.beside("delta").evaluate("(x) => x.scrollIntoView({ block: 'end' })")
    assert_in_view(experiment.beside("delta"), experiment.status)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_link_opens_at_its_experiment(visit, course, screen):
    clipboard = "navigator.clipboard.writeText = async (text) => { window.copied = text }"
    page = visit(course, "en/pac-bayes.html", before=clipboard, viewport=screen)
    Experiment(page, "repeat").set(n=77).press("copy-link")
    link = page.evaluate("copied").removeprefix(f"{course.as_uri()}/")
    for path in (link, link.partition("#")[0]):
        other = Experiment(visit(course, path, viewport=screen), "repeat")
        other.readouts()
        expect(other.control("n")).to_have_value("77")
        assert_in_view(other.control("n"), other.form.locator(LEAD))
