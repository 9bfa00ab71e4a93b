"""The reader's whole way through the flagship lesson, in three browsers and from three places."""

import math
import shutil
from contextlib import ExitStack
from urllib.parse import quote

import numpy as np
import pytest

from tests import browsers
from tests.reader import assert_clean
from tests.servers import served

EXPERIMENT = "form[data-experiment=explore]"
CHOICE, NUMBER = "#prior-after-data", "#uniform-gibbs-risk"


def expected(n, beta, noise=0.1, delta=0.05, seed=33):
    """The lesson's formulas, written without pycore."""
    cells = [(x, label) for x in range(5) for label in (0, 1)]
    chances = [(1 - noise if label == (x >= 2) else noise) / 5 for x, label in cells]
    counts = np.random.RandomState(np.random.PCG64(seed)).multinomial(n, chances)
    risks = np.array([[label != (x >= t) for x, label in cells] for t in range(6)]) @ counts / n
    q = np.exp(-beta * risks) / np.exp(-beta * risks).sum()
    kl = q @ np.log(6 * q)
    penalty = min((kl + math.log(8 / delta)) / 2**i + 2**i / (8 * n) for i in range(8))
    truth = q @ [noise + (1 - 2 * noise) * abs(t - 2) / 5 for t in range(6)]
    return {"kl": kl, "bound": q @ risks + penalty, "population_risk": truth}


def assert_answers(browser, **settings):
    browser.wait_for(f"{EXPERIMENT}[data-state=ready]")
    read = "Number(document.querySelector(argument).dataset.value)"
    for name, value in expected(**settings).items():
        shown = browser.evaluate(read, f"{EXPERIMENT} output[name={name}]")
        assert shown == pytest.approx(value, rel=1e-9), name


def text(browser, selector):
    return browser.evaluate("document.querySelector(argument).textContent.trim()", selector)


def study(browser):
    browser.wait_for("[data-lesson=pac-bayes]")
    browser.click("[data-move='1']")
    browser.wait_for(".step:nth-child(2).current")
    assert text(browser, ".stepper-count") == "2 / 4"

    browser.type(f"{EXPERIMENT} [name=n]", "500")
    browser.type(f"{EXPERIMENT} [name=beta]", "17.5")
    assert_answers(browser, n=500, beta=17.5)

    browser.click(f"{CHOICE} .option:nth-of-type(2) input")
    browser.click(f"{CHOICE} button")
    browser.type(f"{NUMBER} input", "0,34")
    browser.click(f"{NUMBER} button")
    browser.click("[data-learned]")
    assert_remembered(browser)
    browser.evaluate("""{
        while (!location.search.includes("17.5")) await new Promise(requestAnimationFrame);
    }""")

    browser.reload()
    assert_remembered(browser)
    assert_answers(browser, n=500, beta=17.5)


def assert_remembered(browser):
    browser.wait_for(f"{CHOICE}[data-outcome=correct] .option:nth-of-type(2) :checked")
    browser.wait_for(f"{NUMBER}[data-outcome=correct]")
    browser.wait_for("[data-learned]:checked")


@pytest.mark.parametrize("way", ["folder", "http", "single file"])
@pytest.mark.parametrize("name", ["chromium", "firefox", "webkit"])
def test_the_whole_journey(name, way, course, single_files, tmp_path):
    with ExitStack() as stack:
        root = course.as_uri()
        if way == "http":
            root = f"{stack.enter_context(served(course.parent))}/{quote(course.name)}"
        browser = stack.enter_context(getattr(browsers, name)())
        if way == "single file":
            root = shutil.copy(
                single_files / "ko/pac-bayes.html", tmp_path / "받은 수업.html"
            ).as_uri()
            browser.open(root)
            study(browser)
        else:
            browser.open(f"{root}/index.html")
            browser.click("[data-unit=pac-bayes] a")
            study(browser)
            browser.click(".bearings a[href$='index.html']")
        browser.wait_for("[data-unit=pac-bayes].is-learned")
        assert "2" in text(browser, "[data-unit=pac-bayes] .unit-progress")
        assert browser.evaluate("document.querySelectorAll('.is-learned').length") == 1
        assert_clean(browser, root)


@pytest.mark.parametrize("name", ["chromium", "firefox", "webkit"])
def test_these_tests_would_notice_an_error_and_a_request_outside(name, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "outside.js").write_text("onclick = () => { throw new Error('planted') }")
    (tmp_path / "site/index.html").write_text("<script src='../outside.js'></script><p>Text")
    with served(tmp_path) as host, getattr(browsers, name)() as browser:
        browser.open(f"{host}/site/index.html")
        browser.click("p")
        assert f"{host}/outside.js" in browser.requests
        assert any("planted" in line for line in browser.console)
