"""A checklist that the reader confirms, and controls that are about their file."""

import pytest
from playwright.sync_api import expect

from tests.reader import WORDS, Experiment, downloaded


@pytest.fixture
def tally(revisit, inputs):
    return Experiment(revisit(inputs, "en/checklists.html"), "tally").reaches("ready")


def choose(experiment, text):
    file = {"name": "words.txt", "mimeType": "text/plain", "buffer": text.encode()}
    experiment.form.locator("[type=file]").set_input_files(file)


def says(experiment, text):
    expect(experiment.form.locator("output").first).to_have_text(text)
    experiment.reaches("ready")


def confirm(experiment):
    experiment.form.get_by_label(WORDS["input_confirm"]).check()


def test_the_reader_confirms_their_own_ticks_and_another_tick_withdraws_that(tally):
    expect(tally.control("case")).to_be_hidden()
    choose(tally, "<i>one</i> two x")
    says(tally, "not yet")
    lines = tally.form.get_by_role("group", name="Which words count?")
    expect(lines.get_by_label("Too short to count")).not_to_be_checked()
    lines.get_by_label("two").uncheck()
    confirm(tally)
    says(tally, "<i>one</i>")
    expect(tally.control("words")).to_be_focused()
    says(tally.set(times=2), "<i>one</i> <i>one</i>")
    table = downloaded(tally.form.locator("[data-action=download-csv]")).path().read_text("utf-8")
    assert "two,false" in table and "x,false,Too short to count" in table

    lines.get_by_label("two").check()
    says(tally, "not yet")
    expect(tally.control("words")).not_to_be_checked()
    expect(lines.get_by_label("two")).to_be_checked()
    expect(tally.form.locator("a[download]")).to_have_count(0)


def test_nothing_said_of_a_file_outlasts_it(tally):
    choose(tally, "one two")
    says(tally, "not yet")
    confirm(tally)
    says(tally, "one two")
    says(tally.set(case="upper"), "not yet")
    confirm(tally)
    says(tally, "ONE TWO")

    choose(tally, "one two")
    says(tally, "not yet")
    expect(tally.control("case")).to_have_value("kept")
    confirm(tally)
    says(tally, "one two")
    tally.form.locator("textarea:visible").first.fill("one six")
    says(tally, "not yet")

    says(tally.set(case="upper", times=3), "not yet")
    tally.page.wait_for_url("**/*times=3*")
    assert "case" not in tally.page.url
    confirm(tally)
    says(tally, " ".join(["ONE SIX"] * 3))
    tally.page.reload()
    says(tally, "not yet")
    expect(tally.control("case")).to_have_value("upper")
    expect(tally.control("words")).not_to_be_checked()


def test_a_checklist_needs_no_file_and_a_long_one_is_ticked_at_once(tally):
    order = Experiment(tally.page, "order")
    confirm(order)
    says(order, str(list(range(9))))
    order.form.get_by_role("button", name=WORDS["input_confirm_none"]).click()
    says(order, "None")
    order.form.get_by_label("dish 4").check()
    confirm(order)
    says(order, "[4]")
    says(order.press("reset"), "None")


def test_the_ticks_stay_when_only_a_fact_changes(visit, inputs):
    order = Experiment(visit(inputs, "en/checklists.html"), "order").reaches("ready")
    order.form.get_by_label("dish 0").uncheck()
    order.set(table=7)
    expect(order.form.locator(".checklist-facts")).to_contain_text("7")
    expect(order.form.get_by_label("dish 0")).not_to_be_checked()
