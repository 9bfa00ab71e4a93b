"""Progress as a file. progress-v1.json stands for files that readers hold: never edit it."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.reader import WORDS, answer, downloaded, press, stored
from tests.servers import served

FIXTURE = Path(__file__).with_name("progress-v1.json")


def import_file(page, content):
    with page.expect_file_chooser() as chooser:
        press(page, "import")
    chooser.value.set_files({"name": "a.json", "mimeType": "application/json", "buffer": content})
    page.wait_for_function("!document.querySelector('[type=file]').value")
    return page.locator(".transfer [role=status]")


def export(page):
    return downloaded(page.locator("[data-action=export]")).path().read_bytes()


def test_a_file_of_the_first_format_is_read_and_written_back_the_same(visit, lab):
    page = visit(lab, "en/index.html")
    status = import_file(page, b"\xef\xbb\xbf" + FIXTURE.read_bytes())
    expect(status).to_have_text(WORDS["live_imported"].format(count=4))
    assert json.loads(export(page)) == json.loads(FIXTURE.read_bytes())
    page.click("[data-unit=quiz].is-learned a")
    expect(page.locator(".option:has(:checked)")).to_have_text(["Lyon", "Two", "Three"])
    expect(page.locator("#share input")).to_have_value("0,34")


def test_progress_moves_from_a_host_to_a_folder_and_the_newer_answer_wins(visit, lab):
    at_home = visit(lab, "en/quiz.html")
    answer(at_home, "capital", "Lyon")
    answer(at_home, "primes", "Four")
    with served(lab) as host:
        at_school = visit(host, "en/quiz.html")
        answer(at_school, "capital", "Paris")
        answer(at_school, "share", typed="1")
        at_school.click(".bearings a")
        at_school.wait_for_url("**/index.html")
        file = export(at_school)
    answer(at_home, "share", typed="0.34")
    stored(at_home)
    listing = visit(lab, "en/index.html", beside=at_home)
    expect(import_file(listing, file)).to_have_text(WORDS["live_imported"].format(count=1))
    expect(at_home.locator(".option:has(:checked)")).to_have_text(["Paris", "Four"])
    expect(at_home.locator("#share input")).to_have_value("0.34")


def test_a_file_that_cannot_be_used_is_refused_whole_with_its_reason(visit, lab):
    page = visit(lab, "en/index.html")
    good = json.loads(FIXTURE.read_bytes())

    def changed(**fields):
        return json.dumps(good | fields).encode()

    refusals = [
        ("foreign", FIXTURE.read_bytes()[:-20]),
        ("newer", changed(version=2)),
        ("foreign", b"\x89PNG\r\n"),
        ("course", changed(site="another")),
        ("foreign", changed(entries=good["entries"] | {"answer/quiz/en/x/0": {"version": 1}})),
        ("large", changed(padding=" " * 5_000_000)),
        ("foreign", b"null"),
        ("foreign", changed(entries=[])),
    ]
    for reason, content in refusals:
        expect(import_file(page, content)).to_have_text(WORDS[f"live_import_{reason}"])
    assert json.loads(export(page))["entries"] == {}
