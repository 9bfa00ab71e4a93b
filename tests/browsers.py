"""Three real browsers behind one small interface."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.errors import JavascriptException as MarionetteScriptError
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.common import JavascriptException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120
"""In seconds. Only a failing test waits this long."""

# Optimising Python's WebAssembly takes more processor time than most tests spend in Python.
CHROMIUM_FLAGS = ["--js-flags=--wasm-tiering-budget=1000000000"]
FIREFOX_PREFS = {"javascript.options.wasm_optimizingjit": False}
WEBKIT_ENVIRONMENT = {"JSC_useOMGJIT": "0"}

# WebKitGTK keeps its console from a driver, so there errors are seen only once a page has loaded.
_NOTES = """
    window.errors ??= [];
    window.onerror = console.error = (message) => void window.errors.push(String(message));
    window.onunhandledrejection = ({ reason }) => window.errors.push(String(reason));
    return [window.errors.splice(0), performance.getEntriesByType("resource").map((x) => x.name)];
"""


class Chromium:
    """A Playwright page, with what reached its console (from workers too) and was requested."""

    def __init__(self, page):
        self.page = page
        self.console = []
        self.requests = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", lambda message: self.console.append(message.text))
        page.on("pageerror", lambda error: self.console.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, url):
        self.page.goto(url)

    def reload(self):
        self.page.reload()

    def evaluate(self, expression, argument=None):
        return self.page.evaluate(f"async (argument) => {expression}", argument)

    def click(self, selector):
        self.page.locator(selector).first.click()

    def type(self, selector, text):
        field = self.page.locator(selector).first
        field.clear()
        field.press_sequentially(text)

    def wait_for(self, selector):
        self.page.locator(selector).first.wait_for(state="attached")
        self.page.wait_for_load_state()


class WebDriver:
    """The same for Selenium's driver or a FirefoxDriver. `log` is where it reports errors."""

    def __init__(self, driver, log=None):
        self.driver = driver
        self._log = log
        self._errors = []
        self._requests = []
        driver.set_script_timeout(PATIENCE)
        driver.set_window_size(1280, 900)

    @property
    def console(self):
        self._take_notes()
        logged = self._log.read_text(errors="replace") if self._log else ""
        return self._errors + re.findall(r"JavaScript error: (?:file|http|data):.*", logged)

    @property
    def requests(self):
        self._take_notes()
        return self._requests

    def open(self, url):
        self._take_notes()
        self.driver.get(url)
        self._take_notes()

    def reload(self):
        self._take_notes()
        self.driver.refresh()
        self._take_notes()

    def evaluate(self, expression, argument=None):
        script = f"""const [text, done] = arguments, argument = JSON.parse(text);
            (async () => {expression})().then(JSON.stringify, String).then(done)"""
        return json.loads(self.driver.execute_async_script(script, json.dumps(argument)) or "null")

    def click(self, selector):
        self._take_notes()
        self._centred(selector).click()

    def type(self, selector, text):
        field = self._centred(selector)
        field.clear()
        field.send_keys(text)

    def wait_for(self, selector):
        # A script fails if it meets a page that is being left.
        failures = [JavascriptException, MarionetteScriptError]
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, failures)
        script = "return document.readyState === 'complete' && document.querySelector(arguments[0])"
        wait.until(lambda driver: driver.execute_script(script, selector), selector)
        self._take_notes()

    def _centred(self, selector):
        element = self.driver.find_element(By.CSS_SELECTOR, selector)
        script = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })"
        self.driver.execute_script(script, element)
        return element

    def _take_notes(self):
        errors, requests = self.driver.execute_script(_NOTES)
        self._errors += errors
        self._requests += requests


class FirefoxDriver:
    """Firefox's own protocol, under Selenium's names. Selenium would need geckodriver."""

    def __init__(self, marionette):
        self._marionette = marionette
        self.get = marionette.navigate
        self.refresh = marionette.refresh
        self.find_element = marionette.find_element

    def set_script_timeout(self, seconds):
        self._marionette.timeout.script = seconds

    def set_window_size(self, width, height):
        self._marionette.set_window_rect(width=width, height=height)

    # With no sandbox, a script sees the page's own globals.
    def execute_script(self, script, *arguments):
        return self._marionette.execute_script(script, arguments, sandbox=None)

    def execute_async_script(self, script, *arguments):
        return self._marionette.execute_async_script(script, arguments, sandbox=None)


def program(name):
    path = shutil.which(name)
    assert path, f"the tests need {name} on PATH; tests/run.sh installs it"
    return path


@contextmanager
def chromium_process():
    """Playwright allows one at a time. The full browser would draw a window for every reader."""
    shell = program("chromium-headless-shell")
    flags = [*CHROMIUM_FLAGS, "--font-render-hinting=none"]  # As the full browser sets text.
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shell, args=flags) as browser,
    ):
        yield browser


@contextmanager
def chromium():
    with chromium_process() as browser:
        yield Chromium(browser.new_page())


@contextmanager
def firefox(**preferences):
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "firefox.log"
        marionette = Marionette(
            app="fxdesktop",
            bin=os.path.realpath(shutil.which("firefox-esr") or program("firefox")),
            port=0,
            headless=True,
            workspace=folder,
            gecko_log=str(log),
            # As readers have it; the driver would turn it off.
            prefs={"security.fileuri.strict_origin_policy": True, **FIREFOX_PREFS, **preferences},
        )
        try:
            marionette.start_session()
            yield WebDriver(FirefoxDriver(marionette), log)
        finally:
            marionette.cleanup()


@contextmanager
def webkit():
    with _screen() as display:
        environment = os.environ | {"DISPLAY": display, **WEBKIT_ENVIRONMENT}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield WebDriver(driver)


@contextmanager
def _screen():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
