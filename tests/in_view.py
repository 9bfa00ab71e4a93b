"""Checks that the reader can see an element."""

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


def assert_in_view(*locators):
    for locator in locators:
        assert locator.count() > 0
        assert locator.evaluate_all(HIDDEN) == [], locator
