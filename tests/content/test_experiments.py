"""Every experiment of the course, run in the browser wherever a reader can take it."""

import json
import re

import pytest

from tests.command import PROJECT
from tests.reader import Experiment, requests_of

LESSONS = sorted(
    file.name.removesuffix(".en.md")
    for file in (PROJECT / "content").glob("*.en.md")
    if re.search(r"^:+ experiment ", file.read_text(encoding="utf-8"), re.MULTILINE)
)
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


def ends(control):
    if control["kind"] == "choice":
        return [choice["text"] for choice in control["choices"]]
    return [False, True] if control["kind"] == "toggle" else [control["low"], control["high"]]


def assert_sound(experiment, settings):
    experiment.readouts()
    assert experiment.form.evaluate(NOT_NUMBERS) == [], settings


@pytest.mark.parametrize("slug", LESSONS)
def test_defaults_prompts_and_the_ends_of_every_range(visit, course, slug):
    page = visit(course, "en/index.html")
    requests = requests_of(page)
    page.click(f"[data-unit={slug}] a")
    Experiment(page).reaches("ready")
    for form in page.locator("form[data-experiment]").all():
        experiment = Experiment(page, form.get_attribute("data-experiment"))
        config = json.loads(form.locator("> script").text_content())
        built = {x["name"]: x["value"] for x in config["items"] if x["kind"] == "readout"}
        assert_sound(experiment, "defaults")
        for name, live in experiment.shown().items():
            if isinstance(built[name], float):
                assert float(live) == pytest.approx(built[name], rel=1e-9, abs=1e-12), name

        for button in form.locator("[data-try]").all():
            button.click()
            assert_sound(experiment, button.get_attribute("data-try"))

        ranges = {
            control["name"]: ends(control)
            for control in config["controls"]
            if control["kind"] not in ("points", "file", "confirmation")
        }
        corners = [{name: values[end] for name, values in ranges.items()} for end in (0, -1)]
        singles = [{name: value} for name, values in ranges.items() for value in values]
        for settings in singles + corners:
            form.evaluate(RESET_AND_SET, settings)
            assert_sound(experiment, settings)
    assert any("python-wasm" in address for address in requests)
    assert not any("python-extras" in address for address in requests)
