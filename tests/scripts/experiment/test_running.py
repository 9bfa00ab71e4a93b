"""When Python starts, and what the reader sees while it is slow, stuck or wrong."""

import pytest
from playwright.sync_api import expect

from tests.reader import SAVE_DATA, WORDS, Experiment, answer, requests_of

PAGE = "en/controls.html"
RECORD_CURRENT_RESULTS = """(form) => {
    window.claims = [];
    const value = (selector) => form.querySelector(selector);
    window.recorder = new MutationObserver(() => {
        if (form.matches("[data-outdated]:not([data-state=ready])")) return;
        claims.push([value("[name=dataset]").value, value("[name=double]").dataset.value]);
    });
    recorder.observe(form, { attributes: true, childList: true, subtree: true });
}"""


@pytest.fixture
def moody(revisit, lab):
    return Experiment(revisit(lab, PAGE), "moody").reaches("ready")


def test_the_newest_settings_win_and_older_results_are_never_shown_as_current(moody):
    moody.form.evaluate(RECORD_CURRENT_RESULTS)
    moody.set(action="dawdle")
    for number in range(2, 30):
        moody.set(dataset=number)
    assert moody.readouts() == {"double": "58"}
    claims = moody.page.evaluate("recorder.disconnect(), claims")
    assert claims[-1] == ["29", "58"]
    assert all(int(double) == 2 * int(number) for number, double in claims)


def test_an_endless_loop_can_be_stopped_and_the_page_recovers(moody):
    moody.set(action="loop")
    expect(moody.status).to_have_text(WORDS["live_running"])
    expect(answer(moody.page, "one", typed="1")).to_have_attribute("data-outcome", "correct")
    moody.press("stop").reaches("error")
    expect(moody.status).to_contain_text(WORDS["live_stopped"])
    assert moody.is_outdated()
    assert moody.set(action="answer", dataset=4).readouts() == {"double": "8"}


def test_new_settings_end_an_endless_loop_by_themselves(moody):
    moody.set(action="loop")
    expect(moody.status).to_have_text(WORDS["live_running"])
    assert moody.set(dataset=4, action="answer").readouts() == {"double": "8"}


def test_an_experiment_that_waits_behind_an_endless_loop_can_end_it(moody):
    moody.set(action="loop")
    other = Experiment(moody.page, "everything").set(count=1)
    assert other.press("stop").readouts()["total"] == "0.5"
    moody.reaches("error")


def test_an_exception_is_shown_as_text_and_a_late_import_works(moody):
    moody.set(action="raise").reaches("error")
    expect(moody.status).to_contain_text("ValueError: <b>no</b> (controls.py:")
    assert moody.set(action="import", dataset=6).readouts() == {"double": "12"}


def test_a_thousand_runs_do_not_grow_the_page(moody):
    devtools = moody.page.context.new_cdp_session(moody.page)

    def size_after(runs):
        moody.drag("dataset", [2 + run % 50 for run in range(runs)])
        devtools.send("HeapProfiler.collectGarbage")
        nodes = devtools.send("Memory.getDOMCounters")["nodes"]
        return nodes, devtools.send("Runtime.getHeapUsage")["usedSize"]

    nodes, heap = size_after(200)
    later_nodes, later_heap = size_after(1000)
    assert later_nodes < nodes + 100
    assert later_heap < heap + 1_000_000


def test_a_reader_who_saves_data_gets_python_only_on_a_change(visit, lab):
    page = visit(lab, "index.html", before=SAVE_DATA)
    requests = requests_of(page)
    page.goto((lab / PAGE).as_uri(), wait_until="networkidle")
    moody = Experiment(page, "moody").reaches("precomputed")
    assert moody.shown() == {"double": "2"}
    assert not any("python-" in address for address in requests)
    assert moody.set(dataset=3).readouts() == {"double": "6"}


def test_a_page_without_an_experiment_loads_no_python(visit, lab):
    page = visit(lab, "index.html")
    requests = requests_of(page)
    page.goto((lab / "en/quiz.html").as_uri(), wait_until="networkidle")
    scripts = [x.rpartition("/")[2].partition(".")[0] for x in requests if x.endswith(".js")]
    assert scripts == ["page", "course"]
