"""Pages whose browser or folder lacks something."""

import shutil

import pytest
from playwright.sync_api import expect

from tests import browsers
from tests.command import build
from tests.reader import LAB, NOT_FOUND, WORDS, Experiment, answer, assert_clean
from tests.servers import served

PAGE = "en/controls.html"


def test_with_scripts_off_everything_can_be_read(visit, course):
    page = visit(course, "en/pac-bayes.html", java_script_enabled=False)
    expect(page.locator(".step:visible")).to_have_count(4)
    expect(page.locator("button:visible, .incomplete-notice:visible")).to_have_count(0)
    expect(page.locator(".katex-html").first).to_be_visible()
    experiment = Experiment(page).reaches("precomputed")
    expect(experiment.form.get_by_role("img").first).to_be_visible()
    expect(experiment.form.locator("output[name=bound]")).to_contain_text("0.")
    expect(experiment.form.get_by_text(WORDS["scripts_off"])).to_be_visible()
    explanation = page.locator("#prior-after-data .explanation[data-right]")
    expect(explanation).to_be_hidden()
    page.click("#prior-after-data summary")
    expect(explanation).to_be_visible()


def test_with_webassembly_off_the_experiment_says_so_and_the_quiz_works(lab):
    with browsers.firefox(**{"javascript.options.wasm": False}) as browser:
        browser.open((lab / PAGE).as_uri())
        browser.wait_for("[data-experiment][data-state=error]")
        status = browser.evaluate("document.querySelector('.status-text').textContent")
        assert status == WORDS["live_no_webassembly"]
        browser.type("#one input", "1")
        browser.click("#one button")
        browser.wait_for("#one[data-outcome=correct]")
        assert_clean(browser, lab.as_uri())


@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_bad_runtime_is_explained_and_a_retry_works_once_it_is_back(visit, lab_copy, fault):
    (file,) = lab_copy.glob("assets/python-wasm.*")
    whole = file.read_bytes()
    file.unlink()
    if fault == "damaged":
        file.write_bytes(whole[: len(whole) // 2])
    page = visit(lab_copy, PAGE, excused=f"{NOT_FOUND}|Invalid or unexpected token")
    moody = Experiment(page, "moody").reaches("error")
    expect(moody.status).to_have_text(WORDS[f"live_{fault}"])
    assert moody.shown() == {"double": "2"}
    expect(answer(page, "one", typed="1")).to_have_attribute("data-outcome", "correct")
    file.write_bytes(whole)
    assert moody.press("retry").readouts() == {"double": "2"}
    assert Experiment(page, "everything").set(count=1).readouts()["total"] == "0.5"


def test_a_page_without_its_neighbours_says_what_to_do(visit, lab, tmp_path):
    (tmp_path / "en").mkdir()
    shutil.copy(lab / PAGE, tmp_path / PAGE)
    page = visit(tmp_path, PAGE, excused=NOT_FOUND)
    expect(page.get_by_role("alert")).to_have_text(WORDS["incomplete"])
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_an_open_page_keeps_its_own_code_when_a_new_version_is_published(visit, lab_copy, tmp_path):
    source = shutil.copytree(LAB, tmp_path / "source")
    code = source / "controls.py"
    code.write_text(code.read_text().replace("2 * dataset", "20 * dataset"))
    with served(lab_copy) as host:
        page = visit(host, PAGE)
        moody = Experiment(page, "moody").reaches("ready")
        build(source, lab_copy)
        assert moody.set(dataset=3).readouts() == {"double": "6"}
        page.wait_for_url("**dataset=3")
        page.reload()
        assert moody.readouts() == {"double": "60"}


def test_an_open_page_offers_a_reload_when_its_runtime_has_been_replaced(visit, lab_copy):
    with served(lab_copy) as host:
        moody = Experiment(visit(host, PAGE, excused=NOT_FOUND), "moody").reaches("ready")
        # What a new release of theorylab does to a site: the same part under another hash.
        (old,) = lab_copy.glob("assets/python-extras.*")
        new = old.rename(old.with_name("python-extras.0123456789abcdef.js"))
        html = (lab_copy / PAGE).read_bytes()
        (lab_copy / PAGE).write_bytes(html.replace(old.name.encode(), new.name.encode()))
        moody.set(action="import").reaches("error")
        expect(moody.status).to_contain_text(WORDS["live_missing"])
        with moody.page.expect_event("load"):
            moody.press("reload")
        assert moody.readouts() == {"double": "2"}
        expect(moody.control("action")).to_have_value("import")
