"""What readers stored, and the templates that authors copied, under a released version."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT, build
from tests.reader import SAVE_DATA, WORDS, Experiment, downloaded, press, stored

RELEASED = PROJECT / "tests/released"


def test_progress_in_the_shipped_course_opens_whole(visit, course):
    entries = json.loads((RELEASED / "progress.json").read_bytes())["entries"]
    page = visit(course, "en/index.html", before=SAVE_DATA)
    page.set_input_files(".transfer [type=file]", RELEASED / "progress.json")
    expect(page.locator(".transfer [role=status]")).to_have_text(
        WORDS["live_imported"].format(count=len(entries))
    )
    exported = json.loads(downloaded(page.locator("[data-action=export]")).path().read_bytes())
    assert {name: exported["entries"][name] for name in entries} == entries
    for name, entry in sorted(entries.items()):
        kind, slug, *rest = name.split("/")
        if kind == "learned":
            continue
        address = (course / rest[0] / f"{slug}.html").as_uri()
        if page.url != address:
            page.goto(address)
            assert f"learned/{slug}" in entries
            expect(page.locator("[data-learned]")).to_be_checked()
        outcome = "correct" if entry["correct"] else "incorrect"
        form = page.locator(f"form#{rest[1]}")
        expect(form).to_have_attribute("data-outcome", outcome)
        chosen = form.locator("[name=response]:is(:checked, [type=text])")
        expect(chosen).to_have_count(len(entry["response"]))


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    source = shutil.copytree(RELEASED / "syntax", folder / "source")
    shutil.copytree(RELEASED / "templates", source / "templates")
    build(source, folder / "folder")
    # The changelog's upgrade step, for single files.
    base = source / "templates/base.html"
    base.write_text(base.read_text().replace('"hasKeeper": not', '"singleFiles":'))
    build(source, folder / "single", "--single-file")
    return folder


@pytest.mark.parametrize("way", ["folder", "single"])
def test_pages_from_the_released_templates_work(visit, sites, way):
    site = sites / way
    page = visit(site, "en/lab.html")
    experiment = Experiment(page)
    assert experiment.set(n=3).readouts()["centre"] == "6"
    experiment.set(scale=2).readouts()
    expect(page.get_by_text("You peeked.")).to_be_visible()
    page.click("[data-try]")
    assert experiment.readouts()["centre"] == "2"
    page.click("[data-move='1']")
    expect(page.locator(".stepper-count")).to_have_text("2 / 2")
    page.fill("#sum input", "9")
    page.click("#sum .primary")
    page.check("[data-learned]")
    stored(page)
    page.add_init_script(SAVE_DATA)
    page.reload()
    expect(page.locator("#sum")).to_have_attribute("data-outcome", "correct")
    listing = visit(site, "en/index.html", beside=page)
    expect(listing.locator("[data-unit=lab].is-learned")).to_be_visible()
    listing.get_by_role("searchbox").fill("Markov")
    expect(listing.locator(".hits a").first).to_contain_text("Estimating")


def test_homework_from_the_released_templates_shows_released_work(visit, tmp_path):
    source = shutil.copytree(RELEASED / "homework/content", tmp_path / "source")
    # The changelog's upgrade step is to copy this one again.
    ignore = shutil.ignore_patterns("question.html")
    shutil.copytree(RELEASED / "templates", source / "templates", ignore=ignore)
    page = visit(build(source, tmp_path / "site"), "en/index.html", before=SAVE_DATA)
    page.set_input_files(".transfer [type=file]", RELEASED / "homework/progress.json")
    expect(page.locator(".transfer [role=status]")).not_to_be_empty()
    page.click("[data-unit] a")
    page.wait_for_selector(".variants[data-ready]")
    expect(page.locator(".hand-in-count")).to_have_text("4 of 4 answered")
    press(page.locator("#root"), "restore")
    expect(page.locator("#root .cell-code")).to_have_text("def root(x): return x")
    expect(page.locator(".hand-in-count")).to_have_text("3 of 4 answered")
