from playwright.sync_api import expect

from tests.reader import WORDS, Experiment, answer

RECORD_SPEECH = """() => {
    window.spoken = [];
    const live = "[role=status], [role=alert], [aria-live=polite], output:not([aria-live=off])";
    new MutationObserver((changes) => {
        const regions = new Set(changes.map(({ target }) => target.closest?.(live)));
        for (const region of regions) if (region?.textContent) spoken.push(region.textContent);
    }).observe(document.body, { childList: true, subtree: true });
}"""
FOCUS_IS_VISIBLE = """() => {
    const focused = document.activeElement;
    const ringed = [focused, focused.closest("label")].some(
        (x) => x && getComputedStyle(x).outlineStyle !== "none");
    return ringed && [...focused.getClientRects()].some(({ x, y, width, height }) => {
        const top = Math.max(y, 0), bottom = Math.min(y + height, innerHeight);
        return focused.contains(document.elementFromPoint(x + width / 2, (top + bottom) / 2));
    });
}"""


def tab_to(page, selector):
    """Every stop on the way must show its focus, and not be covered."""
    for _ in range(300):
        page.keyboard.press("Tab")
        focused = page.evaluate("document.activeElement.outerHTML.slice(0, 200)")
        assert page.evaluate(FOCUS_IS_VISIBLE), focused
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"the keyboard never reaches {selector}")


def test_the_lesson_can_be_studied_with_the_keyboard_alone(visit, course):
    page = visit(course, "en/pac-bayes.html", reduced_motion="reduce")
    keys = page.keyboard
    keys.press("Tab")
    expect(page.get_by_text(WORDS["skip"])).to_be_focused()
    keys.press("Enter")
    expect(page.locator("main")).to_be_focused()

    tab_to(page, "[data-move='1']")
    for key in ("Enter", "Space", "ArrowRight", "ArrowRight"):
        keys.press(key)
    expect(page.locator(".stepper-count")).to_have_text("4 / 4")

    tab_to(page, "[type=range]")
    keys.press("End")
    experiment = Experiment(page)
    expect(experiment.control("n")).to_have_value("100000")
    tab_to(page, "[data-fold] > summary")
    keys.press("Enter")
    experiment.form.locator("[data-action=reset]").dispatch_event("click")
    experiment.readouts()
    expect(experiment.form.locator("[data-fold][open] > summary")).to_be_focused()

    tab_to(page, "#prior-after-data input")
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(page.locator("#prior-after-data")).to_have_attribute("data-outcome", "correct")
    tab_to(page, "[data-learned]")
    keys.press("Space")
    expect(page.locator("[data-learned]")).to_be_checked()


def test_a_result_is_announced_once_after_many_ticks_and_so_is_feedback(visit, lab):
    page = visit(lab, "en/controls.html")
    page.evaluate(RECORD_SPEECH)
    moody = Experiment(page, "moody").reaches("ready")
    moody.drag("dataset", range(2, 12))
    page.wait_for_function("spoken.length > 0")
    answer(page, "one", typed="1")
    assert page.evaluate("spoken") == ["double: 22", WORDS["live_correct"]]
