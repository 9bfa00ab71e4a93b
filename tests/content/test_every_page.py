"""Every page of the course, used as fully as a reader can.

All the checks of a page share one visit, since starting it takes longer than most of them.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.in_view import HIDDEN, LAPTOP, LEAD, PHONE, assert_in_view
from tests.reader import COURSE_PAGES, SAVE_DATA, Experiment, requests_of

OVERHANG = """async () => {
    const closed = document.querySelectorAll("details:not([open])");
    for (const details of closed) details.open = true;
    await document.fonts.ready;
    const overhang = document.documentElement.scrollWidth - document.documentElement.clientWidth;
    for (const details of closed) details.open = false;
    return overhang;
}"""
NOT_NUMBERS = r"""(form) => [...form.querySelectorAll(".result")].flatMap(
    (result) => result.innerHTML.match(/\b(NaN|nan|undefined|Infinity)\b/g) ?? [])"""
# In one go, so that Python runs once.
RESET_AND_SET = """(form, settings) => {
    form.querySelector("[data-action=reset]").click();
    for (const [name, value] of Object.entries(settings)) {
        const control = form.querySelector(`fieldset [name=${name}]`);
        control[typeof value === "boolean" ? "checked" : "value"] = value;
        control.dispatchEvent(new Event("input", { bubbles: true }));
    }
}"""
SETTINGS = """(form) => Object.fromEntries([...form.querySelectorAll("fieldset [name]")].map(
    (x) => [x.name, x.type === "checkbox" ? x.checked : x.value]))"""
USE_EVERYTHING = """() => {
    const all = (selector) => document.querySelectorAll(selector);
    for (const input of all(".question input[type=text]")) input.value = "1";
    for (const selector of ["[data-move='1']", ".option:first-of-type input", ".question .primary",
                            "[data-learned]", ".prompt:last-child [data-try]"]) {
        for (const target of all(selector)) target.click();
    }
    for (const details of all("details")) details.open = true;
}"""


@pytest.mark.parametrize("path", COURSE_PAGES)
def test_a_page_in_use(visit, course, path):
    page = visit(course, "progress.html", reduced_motion="reduce")
    requests = requests_of(page)
    page.goto((course / path).as_uri())
    experiments = experiments_of(page)
    for experiment in experiments:
        assert_defaults_are_as_built(experiment)
    page.wait_for_selector("html:not(.skipping)")
    tried = {experiment: [settings_of(experiment)] for experiment in experiments}

    assert_nothing_scrolls_sideways(page)
    for screen in screens_for(path):
        page.set_viewport_size(screen)
        for stepper in page.locator("[data-stepper]").all():
            assert_each_step_shows_what_it_points_at(stepper)
        for experiment in experiments:
            tried[experiment] += settings_of_prompts_tried_in_view(experiment)
            assert_controls_and_results_can_be_seen(experiment)

    page.set_viewport_size({"width": 1280, "height": 720})
    use_everything(page)
    assert_accessible(page, "dark" if path.startswith("en/") else "light")

    # A lesson's two languages run the same Python.
    for experiment in experiments if path.startswith("en/") else ():
        assert_sound_at_the_ends_of_every_range(experiment, tried[experiment])
    assert any("python-wasm" in x for x in requests) or not experiments
    assert not any("python-extras" in x for x in requests)


@pytest.mark.parametrize("path", ["index.html", "en/pac-bayes.html", "ko/pac-bayes.html"])
def test_a_page_before_it_is_used(visit, course, path):
    """Any other page shows the same states at first, and all of its own content when in use."""
    page = visit(course, path, before=SAVE_DATA, reduced_motion="reduce")
    assert_accessible(page, "light" if path.startswith("en/") else "dark")


def test_nothing_moves_for_a_reader_who_asks_for_reduced_motion(visit, course):
    page = visit(course, "en/pac-bayes.html", before=SAVE_DATA, reduced_motion="reduce")
    use_everything(page)
    moving = """(all) => all.filter((element) => {
        const style = getComputedStyle(element);
        const times = `${style.transitionDuration},${style.animationDuration}`.split(",");
        return style.scrollBehavior === "smooth" || times.some((time) => parseFloat(time) > 0.01);
    }).map((element) => element.outerHTML.slice(0, 80))"""
    assert page.locator("css=*").evaluate_all(moving) == []


def experiments_of(page):
    forms = page.locator("form[data-experiment]").all()
    return [Experiment(page, form.get_attribute("data-experiment")) for form in forms]


def config_of(experiment):
    return json.loads(experiment.form.locator("> script").text_content())


def settings_of(experiment):
    return {name: str(value) for name, value in experiment.form.evaluate(SETTINGS).items()}


def screens_for(path):
    """Every lesson meets both: the flagship in each language, the others one in each."""
    if "pac-bayes" in path:
        return [PHONE, LAPTOP]
    return [[PHONE, LAPTOP][path.startswith("ko/") == (len(path) % 2 == 1)]]


def use_everything(page):
    page.evaluate(USE_EVERYTHING)
    for experiment in experiments_of(page):
        experiment.reaches("ready")
    for box in page.get_by_role("searchbox").all():
        box.fill("PAC")
        expect(page.locator(".hits mark").first).to_be_visible()
    # Whatever has scrolled halfway under the masthead would count as too small a target.
    page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")


def assert_nothing_scrolls_sideways(page):
    # The smallest phone, and a laptop's window at 200% zoom.
    for width, height in ((320, 568), (640, 400)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERHANG) == 0


def assert_each_step_shows_what_it_points_at(stepper):
    moves = stepper.locator(".step").count() - 1
    for by in [1] * moves + [-1] * moves:
        stepper.locator(f"[data-move='{by}']").click()
        step = stepper.locator(".step.current")
        assert_in_view(step, stepper.locator("[data-move]"))
        for part in step.get_attribute("data-parts").split():
            named = f"[data-part='{part}']"
            holders = stepper.locator(f".result > :is({named}, :has({named}))")
            assert len(holders.evaluate_all(HIDDEN)) < holders.count(), part


def settings_of_prompts_tried_in_view(experiment):
    settings = []
    for prompt in experiment.form.locator(".prompt").all():
        prompt.locator("[data-try]").click()
        settings.append(settings_of(experiment))
        assert_sound(experiment, settings[-1])
        assert_in_view(prompt, experiment.form.locator(LEAD))
    return settings


def assert_controls_and_results_can_be_seen(experiment):
    for control in experiment.form.locator(".control:not([hidden])").all():
        control.evaluate("(x) => x.scrollIntoView({ block: 'nearest' })")
        assert_in_view(control, experiment.form.locator(LEAD))
    for result in experiment.form.locator(".result-rest > *").all():
        result.evaluate("(x) => x.scrollIntoView({ block: 'center' })")
        assert_in_view(result)


def assert_defaults_are_as_built(experiment):
    built = {x["name"]: x.get("value") for x in config_of(experiment)["items"]}
    assert_sound(experiment, "defaults")
    for name, live in experiment.shown().items():
        if isinstance(built[name], float):
            assert float(live) == pytest.approx(built[name], rel=1e-9, abs=1e-12), name


def assert_sound_at_the_ends_of_every_range(experiment, tried):
    """`tried` has the settings that have run already. The first are the defaults."""
    ranges = {
        control["name"]: ends(control)
        for control in config_of(experiment)["controls"]
        if control["kind"] not in ("points", "file", "confirmation")
    }
    corners = [{name: values[end] for name, values in ranges.items()} for end in (0, -1)]
    singles = [{name: value} for name, values in ranges.items() for value in values]
    for settings in singles + corners:
        if tried[0] | {name: str(value) for name, value in settings.items()} not in tried:
            experiment.form.evaluate(RESET_AND_SET, settings)
            assert_sound(experiment, settings)


def ends(control):
    if control["kind"] == "choice":
        return [choice["text"] for choice in control["choices"]]
    return [False, True] if control["kind"] == "toggle" else [control["low"], control["high"]]


def assert_sound(experiment, settings):
    experiment.readouts()
    assert experiment.form.evaluate(NOT_NUMBERS) == [], settings
