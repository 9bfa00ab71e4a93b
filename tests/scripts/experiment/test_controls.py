"""From an experiment's controls to its results, its address and its downloads."""

import csv
import time
from urllib.parse import parse_qs, urlencode, urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.reader import PHONE, SAVE_DATA, WORDS, Experiment, downloaded
from tests.scripts.holding import NO_PYTHON

PAGE = "en/controls.html"
MARKUP = '</script><b id="injected">'
CLIPBOARD = "copied = null; navigator.clipboard.writeText = async (text) => { copied = text }"


@pytest.fixture
def experiment(revisit, lab):
    return Experiment(revisit(lab, PAGE, before=CLIPBOARD), "everything")


def test_every_kind_of_control_reaches_python_and_every_kind_of_chart_follows(experiment):
    assert experiment.readouts()["total"] == "3"
    charts = experiment.form.get_by_role("img")
    before = [chart.inner_html() for chart in charts.all()]
    experiment.set(count=4, height=0.123, scale=10, power="2", word=MARKUP, negate=True, seed=7)
    shown = experiment.readouts()
    assert float(shown["total"]) == pytest.approx(-1.23 * 30)
    assert float(shown["draw"]) == np.random.default_rng(7).random()
    expect(experiment.form.locator("output[name=echo]")).to_have_text(MARKUP)
    expect(experiment.page.locator("#injected")).to_have_count(0)
    assert len(before) == 5
    assert all(chart.inner_html() != old for chart, old in zip(charts.all(), before, strict=True))
    expect(experiment.form.locator(".result-table[data-part=table] tbody tr")).to_have_count(4)

    assert experiment.press("reset").readouts()["total"] == "3"
    experiment.form.locator("[data-try]").click()
    assert experiment.readouts()["total"] == "27.5"

    experiment.beside("height", "[type=range]").press("ArrowRight")
    expect(experiment.control("height")).to_have_value("0.75")
    experiment.beside("scale", "[type=range]").press("End")
    assert experiment.readouts()["total"] == "41250"


def test_a_value_out_of_range_is_explained_beside_its_control(experiment):
    experiment.readouts()
    whole = WORDS["live_whole_range"].format(low=1, high=20)
    real = WORDS["live_range"].format(low=-1, high=1)
    wrong = [("count", 21, whole), ("count", 2.5, whole), ("count", "", whole), ("height", 2, real)]
    for name, value, message in wrong:
        experiment.set(**{name: value}).control(name).press("Enter")
        experiment.reaches("error")
        expect(experiment.beside(name, ".control-message")).to_have_text(message)
        expect(experiment.control(name)).to_have_attribute("aria-invalid", "true")
        assert experiment.is_outdated()
        assert experiment.set(**{name: 1}).readouts()
        expect(experiment.beside(name, ".control-message")).to_be_empty()


def test_a_wrong_value_is_explained_without_enter_once_the_typing_stops(experiment):
    experiment.set(count="").reaches("error")
    message = WORDS["live_whole_range"].format(low=1, high=20)
    expect(experiment.beside("count", ".control-message")).to_have_text(message)


def test_arrow_keys_in_a_real_field_follow_its_slider(experiment):
    field = experiment.set(scale=0.05).control("scale")
    for key, value in [("Down", "0.04"), ("Up", "0.05"), ("Up", "0.06")]:
        field.press(f"Arrow{key}")
        expect(field).to_have_value(value)
    assert experiment.readouts()["total"] == "0.18"
    experiment.set(scale=1000).control("scale").press("ArrowUp")
    expect(field).to_have_value("1000")


def test_the_downloads_hold_the_current_results(experiment):
    experiment.set(count=2, height=-0.25, word="=1+1").readouts()
    table = downloaded(experiment.form.locator("[data-action=download-csv]"))
    assert table.suggested_filename == "everything.csv"
    lines = table.path().read_text(encoding="utf-8-sig").splitlines()
    rows = [row[:2] for row in csv.reader(lines)]
    for row in (["count", "2"], ["total", "-0.75"], ["2", "-0.5"], ["echo", "'=1+1"]):
        assert row in rows

    for name in ("bars", "stacked", "lines", "scatter", "histogram"):
        picture = downloaded(experiment.form.locator(f"[data-download-chart={name}]"))
        assert picture.suggested_filename == f"everything-{name}.svg"
        root = ElementTree.parse(picture.path()).getroot()
        assert root.findtext("{http://www.w3.org/2000/svg}title") == name
        if name == "bars":
            assert "−0.500" in root.findtext("{http://www.w3.org/2000/svg}desc")


@pytest.mark.parametrize("action", ["copy-link", "download-csv"])
def test_nothing_is_shared_while_a_setting_is_wrong(experiment, action):
    page, downloads = experiment.page, []
    page.on("download", lambda download: downloads.append(download))
    experiment.set(count=0, scale=77).press(action)
    expect(page.locator("#tl-toast")).to_have_text(WORDS["live_not_shared"])
    expect(experiment.control("count")).to_be_focused()
    page.wait_for_url("**?everything.scale=77")
    assert (page.evaluate("copied"), downloads) == (None, [])


def test_the_address_carries_the_settings_to_another_reader(visit, lab, experiment):
    shown = experiment.set(count=7, word=MARKUP, negate=True).readouts()
    experiment.page.wait_for_url("**negate=true*")
    query = urlsplit(experiment.page.url).query
    assert parse_qs(query) == {
        "everything.count": ["7"],
        "everything.word": [MARKUP],
        "everything.negate": ["true"],
    }
    assert Experiment(visit(lab, f"{PAGE}?{query}", before=SAVE_DATA)).readouts() == shown
    experiment.press("reset")
    experiment.page.wait_for_url("**/controls.html")


def test_a_number_on_its_way_to_being_valid_is_no_error(visit, lab):
    page = visit(lab, PAGE)
    experiment = Experiment(page).reaches("ready")
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    field = experiment.control("scale")
    field.select_text()
    for key in "0.01":
        page.keyboard.press(key)
        page.clock.run_for(600)
        assert experiment.form.get_attribute("data-state") != "error"
        assert field.get_attribute("aria-invalid") is None
    assert experiment.readouts()["total"] == "0.03"

    below = experiment.control("seed")
    place = below.bounding_box()
    field.fill("0")
    field.press("Enter")
    experiment.reaches("error")
    assert below.bounding_box() == place


def test_a_long_value_is_shown_whole(visit, lab):
    experiment = Experiment(visit(lab, PAGE, before=NO_PYTHON, **PHONE))
    for name, value in [("seed", 2147483647), ("height", -0.12345678901234), ("count", 123456789)]:
        field = experiment.set(**{name: value}).control(name)
        assert field.evaluate("(x) => x.scrollWidth <= x.clientWidth"), name


def test_what_is_wrong_in_an_address_is_named_and_left_out(visit, lab):
    wrong = {
        "count": "1e9",
        "height": "NaN",
        "scale": "0x10",
        "power": "__import__('os')",
        "word": "<img id=injected src=x>",
        "negate": "maybe",
        "seed": "-1",
    }
    settings = wrong | {"guess": "0.25", "__proto__": "1", "unknown": "1"}
    query = urlencode({f"everything.{name}": value for name, value in settings.items()})
    experiment = Experiment(visit(lab, f"{PAGE}?{query}&%E0%A4%A=%#%E0"))
    assert experiment.readouts()["total"] == "3"
    expect(experiment.control("guess")).to_have_value("0.25")
    for name in wrong:
        expect(experiment.beside(name, ".control-message")).to_have_text(WORDS["live_bad_link"])
    expect(experiment.page.locator("#injected")).to_have_count(0)


def test_the_language_switch_keeps_settings_changed_a_moment_ago(visit, course):
    page = visit(course, "ko/pac-bayes.html", before=NO_PYTHON)
    page.evaluate("""() => {
        const field = document.querySelector("[name=n]");
        for (field.value of ["6", "64"]) field.dispatchEvent(new Event("input", { bubbles: true }));
        document.querySelector("[data-translation]").click();
    }""")
    page.wait_for_url("**/en/pac-bayes.html*")
    assert urlsplit(page.url).query == "explore.n=64"


def test_going_back_within_the_page_keeps_the_settings_in_the_address(visit, course):
    page = visit(course, "en/pac-bayes.html", before=NO_PYTHON)
    page.click(".section-bar [href='#experiment']")
    Experiment(page).set(n=64)
    page.wait_for_url("**explore.n=64#experiment")
    page.go_back()
    page.wait_for_url("**explore.n=64")


def test_a_download_waits_for_the_answer_to_the_settings_on_screen(visit, lab):
    experiment = Experiment(visit(lab, PAGE, before=SAVE_DATA)).set(count=2)
    table = downloaded(experiment.form.locator("[data-action=download-csv]"))
    rows = [row[:2] for row in csv.reader(table.path().read_text("utf-8-sig").splitlines())]
    assert ["count", "2"] in rows
    assert ["total", "1.5"] in rows
