import pytest
from playwright.sync_api import expect

from tests.reader import COURSE_PAGES, PHONE, SAVE_DATA, Experiment

OVERHANG = """async () => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    await document.fonts.ready;
    return document.documentElement.scrollWidth - document.documentElement.clientWidth;
}"""
IS_UNCOVERED = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [0.05, 0.5, 0.95].every((part) =>
        element.contains(document.elementFromPoint(x + width / 2, y + height * part)));
}"""


@pytest.mark.parametrize("path", COURSE_PAGES)
def test_no_page_scrolls_sideways(visit, course, path):
    page = visit(course, path, before=SAVE_DATA, viewport=PHONE["viewport"])
    assert page.evaluate(OVERHANG) == 0
    # A laptop's window at 200% zoom.
    page.set_viewport_size({"width": 640, "height": 400})
    assert page.evaluate(OVERHANG) == 0


def test_on_a_phone_the_chart_stays_in_view_while_any_slider_moves(visit, course):
    page = visit(course, "ko/pac-bayes.html", reduced_motion="reduce", **PHONE)
    experiment = Experiment(page).reaches("ready")
    chart = experiment.form.locator(".result-lead").get_by_role("img")
    sliders = experiment.form.get_by_role("slider").all()
    assert len(sliders) == 5
    for slider in sliders:
        before = chart.get_attribute("aria-label")
        slider.evaluate("(slider) => slider.scrollIntoView({ block: 'end' })")
        box = slider.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] * 0.7, box["y"] + box["height"] / 2)
        expect(chart).not_to_have_attribute("aria-label", before)
        experiment.readouts()
        assert chart.evaluate(IS_UNCOVERED)
        assert slider.evaluate(IS_UNCOVERED)
