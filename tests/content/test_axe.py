"""axe-core on every page. A lesson's two languages take the colour schemes in opposite orders."""

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT
from tests.reader import COURSE_PAGES, PHONE, SAVE_DATA, Experiment

AXE = PROJECT / "site_templates/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => {
    const rules = { "target-size": { enabled: true } };
    const options = { rules, iframes: false, preload: false, resultTypes: ["violations"] };
    const { violations } = await axe.run(options);
    return violations.map(({ id, nodes: [x] }) => `${id}: ${x.target} ${x.failureSummary}`);
}"""
# Lecture view hides the rest of the page, with its landmarks and title.
WHOLE_PAGE = ("landmark-one-main", "page-has-heading-one", "region")
USE_EVERYTHING = """() => {
    const all = (selector) => document.querySelectorAll(selector);
    for (const input of all(".question input[type=text]")) input.value = "1";
    for (const selector of ["[data-move='1']", ".option:first-of-type input", ".question .primary",
                            "[data-learned]", ".prompt:last-child [data-try]"]) {
        for (const target of all(selector)) target.click();
    }
    for (const details of all("details")) details.open = true;
}"""


def assert_accessible(page, scheme):
    page.emulate_media(color_scheme=scheme)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(VIOLATIONS) == []


def use_everything(page):
    page.evaluate(USE_EVERYTHING)
    for form in page.locator("form[data-experiment]").all():
        Experiment(page, form.get_attribute("data-experiment")).reaches("ready")
    for box in page.get_by_role("searchbox").all():
        box.fill("PAC")
        expect(page.locator(".hits mark").first).to_be_visible()
    # Whatever has scrolled halfway under the masthead would count as too small a target.
    page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")


@pytest.mark.parametrize("path", COURSE_PAGES)
def test_a_page_of_the_course_in_use(visit, course, path):
    first, second = ("light", "dark") if path.startswith("en/") else ("dark", "light")
    page = visit(course, path, before=SAVE_DATA, reduced_motion="reduce")
    # A page in use shows all that it showed before, but for states that every page has alike.
    if "pac-bayes" in path or "index" in path:
        assert_accessible(page, first)
    use_everything(page)
    assert_accessible(page, second)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_control_chart_and_warning_on_a_phone(visit, lab, scheme):
    page = visit(lab, "en/controls.html", before=SAVE_DATA, reduced_motion="reduce", **PHONE)
    Experiment(page).set(guess=0.1, count=0).reaches("error")
    assert_accessible(page, scheme)


@pytest.mark.parametrize("name", ["points", "texts", "runs", "checklists"])
def test_points_texts_files_and_long_runs_also_in_lecture_view(visit, inputs, name):
    page = visit(inputs, f"en/{name}.html", before=SAVE_DATA, reduced_motion="reduce")
    assert_accessible(page, "light")
    page.locator(".lecture-button").first.click()
    assert [x for x in page.evaluate(VIOLATIONS) if not x.startswith(WHOLE_PAGE)] == []


def test_a_single_file_and_the_storage_frame(visit, course, single_files):
    assert_accessible(visit(single_files, "en/risk-and-sampling.html", before=SAVE_DATA), "light")
    assert_accessible(visit(course, "progress.html"), "light")


def test_nothing_moves_for_a_reader_who_asks_for_reduced_motion(visit, course):
    page = visit(course, "en/pac-bayes.html", before=SAVE_DATA, reduced_motion="reduce")
    use_everything(page)
    moving = """(all) => all.filter((element) => {
        const style = getComputedStyle(element);
        const times = `${style.transitionDuration},${style.animationDuration}`.split(",");
        return style.scrollBehavior === "smooth" || times.some((time) => parseFloat(time) > 0.01);
    }).map((element) => element.outerHTML.slice(0, 80))"""
    assert page.locator("css=*").evaluate_all(moving) == []
