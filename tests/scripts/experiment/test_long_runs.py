"""Experiments that yield their results, and those that wait for a button."""

import pytest
from playwright.sync_api import expect

from tests.reader import SAVE_DATA, WORDS, Experiment, downloaded

PAGE = "en/runs.html"
RECORD = """(form) => {
    window.seen = [];
    const output = form.querySelector("output[name=i]");
    new MutationObserver(() => seen.push([+output.dataset.value, form.getAttribute("data-state")]))
        .observe(output, { attributeFilter: ["data-value"] });
}"""


@pytest.fixture
def count(revisit, inputs):
    return Experiment(revisit(inputs, PAGE), "count").reaches("ready")


def test_the_page_holds_the_last_result_beforehand(visit, inputs):
    page = visit(inputs, PAGE, before=SAVE_DATA)
    assert Experiment(page, "count").shown() == {"i": "3", "of": "3", "runs": "1"}
    expect(page.locator(".figure [data-part=i] [data-value]")).to_have_text("5")


def test_each_result_is_drawn_also_after_a_late_import_and_a_failure_is_told(count):
    count.form.evaluate(RECORD)
    assert count.set(upto=20).readouts()["i"] == "20"
    assert count.page.evaluate("seen") == [[i, "running"] for i in range(1, 21)]
    expect(count.form.locator(".run")).to_contain_text("20 / 20")
    assert count.set(midway="import").readouts()["i"] == "20"
    count.set(midway="raise").reaches("error")
    expect(count.status).to_contain_text("ValueError: midway (runs.py:")


def test_a_run_is_paused_resumed_stopped_and_abandoned_in_one_python(count):
    def goes_past(step):
        reached = "([x, step]) => +x.querySelector('output[name=i]').dataset.value > step"
        count.page.wait_for_function(reached, arg=[count.form.element_handle(), step])

    runs = int(count.readouts()["runs"])
    count.set(upto=1_000_000)
    goes_past(5)
    assert not count.is_outdated()
    assert 0 < count.form.locator("progress").evaluate("(bar) => bar.position") < 1
    paused = count.press("pause").reaches("paused").shown()
    # Python is free meanwhile.
    other = Experiment(count.page, "costly").set(n=5).press("run")
    assert other.readouts()["square"] == "25"
    assert count.shown() == paused

    count.press("resume").reaches("running")
    goes_past(int(paused["i"]) + 3)
    stopped = count.press("stop").reaches("error").shown()
    expect(count.status).to_have_text(WORDS["live_stopped"])
    assert other.set(n=6).press("run").readouts()["square"] == "36"
    assert count.shown() == stopped

    count.press("run").reaches("running")
    expect(count.form.locator("output[name=runs]")).to_have_text(str(runs + 2))
    assert count.set(upto=4).readouts() == {"i": "4", "of": "4", "runs": str(runs + 3)}


def test_a_download_waits_for_the_end_of_a_run_or_says_how_far_it_came(count):
    def rows():
        file = downloaded(count.form.locator("[data-action=download-csv]")).path()
        return dict(x.split(",")[:2] for x in file.read_text("utf-8-sig").splitlines())

    count.set(upto=150)
    expect(count.form.locator("output[name=of]")).to_have_text("150")
    whole = rows()
    assert whole["i"] == "150" and WORDS["input_run_progress"] not in whole
    count.set(upto=1_000_000)
    expect(count.form.locator("output[name=of]")).to_have_text("1,000,000")
    step = count.press("stop").reaches("error").shown()["i"]
    assert rows()[WORDS["input_run_progress"]].startswith(f'"{step} / 1')


def test_a_costly_experiment_waits_for_its_button_or_a_prompt(visit, inputs):
    page = visit(inputs, f"{PAGE}?costly.n=7")
    Experiment(page, "count").reaches("ready")
    costly = Experiment(page, "costly").set(n=8).reaches("precomputed")
    expect(costly.status).to_contain_text(WORDS["input_run_waiting"])
    assert costly.is_outdated()
    assert costly.shown()["square"] == "4"
    assert costly.press("run").readouts() == {"square": "64", "live": "true"}
    costly.form.locator("[data-try]").click()
    assert costly.readouts()["square"] == "9"
    costly.form.get_by_role("button", name="Play: n").click()
    expect(costly.form.locator("output[name=square]")).to_have_text("100")
