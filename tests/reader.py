"""What a reader does on a page, and what no page may do."""

import re

import yaml
from playwright.sync_api import expect

from tests.command import PROJECT

LAB = PROJECT / "tests/courses/lab"
INPUTS = PROJECT / "tests/courses/inputs"
WORDS = yaml.safe_load((PROJECT / "site_templates/strings/en.yml").read_text(encoding="utf-8"))
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}
COURSE_PAGES = [
    "index.html",
    *sorted("{1}/{0}.html".format(*x.name.split(".")) for x in PROJECT.glob("content/*.*.md")),
]
NOT_FOUND = "Failed to load resource"
FILL_STORAGE = """() => {
    for (let size = 2 ** 23, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
    }
}"""
_DRAG = """async (slider, positions) => {
    for (slider.value of positions) {
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((done) => new MutationObserver((_, observer) => {
            if (slider.form.matches("[data-state=ready]")) done(observer.disconnect());
        }).observe(slider.form, { attributes: true }));
    }
}"""


def assert_clean(browser, root, excused=None):
    said = [x for x in browser.console if not (excused and re.search(excused, x))]
    assert not said, said
    assert [x for x in browser.requests if not x.startswith((root, "data:", "blob:"))] == []


def requests_of(page):
    """A list that fills with the addresses that the page asks for from now on."""
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    return addresses


def press(within, action):
    within.locator(f"[data-action={action}]:visible").first.click()


def downloaded(button):
    with button.page.expect_download() as download:
        button.click()
    return download.value


def answer(page, question, *options, typed=None):
    form = page.locator(f"form#{question}")
    for option in options:
        form.get_by_label(option, exact=True).check()
    if typed is not None:
        form.locator("[name=response]").fill(typed)
    form.locator("button:not([type=button])").click()
    return form


def stored(page):
    """Waits until storage has been read, or has taken what was sent to it so far."""
    page.evaluate("""() => new Promise((done) => {
        const frame = document.querySelector("iframe");
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => setTimeout(done);
        if (frame) frame.contentWindow.postMessage({ prefix: "", changes: {} }, "*", [port2]);
        else done();
    })""")


class Experiment:
    def __init__(self, page, name=None):
        selector = f"form[data-experiment={name}]" if name else "form[data-experiment]"
        self.page = page
        self.form = page.locator(selector).first
        self.status = self.form.locator(".status-text")

    def control(self, name):
        return self.form.locator(f"fieldset [name={name}]")

    def beside(self, name, selector=""):
        return self.form.locator(f".control:has([name={name}]) {selector}")

    def set(self, **values):
        for name, value in values.items():
            control = self.control(name)
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("(control) => control.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(str(value))
        return self

    def drag(self, name, positions):
        """Each tick of the slider follows the answer to the last, however slow the machine is."""
        self.beside(name, "[type=range]").evaluate(_DRAG, list(positions))

    def press(self, action):
        press(self.form, action)
        return self

    def _wake(self):
        """An experiment after the first of its page runs once it is in view."""
        self.form.evaluate("(x) => x.matches('[data-state=precomputed]') && x.scrollIntoView()")

    def reaches(self, state):
        self._wake()
        expect(self.form).to_have_attribute("data-state", state)
        return self

    def readouts(self):
        """Waits for Python's answer to the current settings."""
        self._wake()
        expect(self.form).to_have_attribute("data-state", re.compile("ready|error"))
        assert self.form.get_attribute("data-state") == "ready", self.status.text_content()
        assert not self.is_outdated()
        return self.shown()

    def shown(self):
        pairs = "(outputs) => outputs.map((x) => [x.name, x.dataset.value])"
        return dict(self.form.locator("output").evaluate_all(pairs))

    def is_outdated(self):
        return self.form.get_attribute("data-outdated") is not None
