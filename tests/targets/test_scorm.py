"""A SCORM package, in an LMS made of scorm-again."""

import json
import re
import shutil
from functools import partial
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT, build, theorylab, write_files
from tests.published import exercise
from tests.reader import SAVE_DATA, WORDS, answer, downloaded
from tests.servers import served

PACKAGING = "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}"
LMS = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script><script>
window.API = new Scorm12API({ logLevel: 5 });
API.loadFromJSON(window.known);
window.faults = [];
for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
  const call = API[name];
  API[name] = (...given) => {
    const result = call.apply(API, given);
    if (API.LMSGetLastError() !== "0") faults.push([name, ...given]);
    if (name === "LMSFinish") window.finished = true;
    return result;
  };
}
</script><iframe src="package/scorm.html" width="1000" height="600"></iframe>"""
LONG = 30
FILES = {
    "site.yml": "id: 통계\ntitle: Means & <medians>\n",
    "첫 주.md": "# One\n\n::: question {#pick points=3}\nPick.\n\n- [ ] No\n- [x] Yes\n:::\n\n"
    '::: question {#own seeded=draw answer="n" attempts=2}\nSay <b class="n">{{ n }}</b>.\n:::\n',
    "첫 주.py": "def draw(seed): return {'n': seed + 1}",
    "three.md": "---\nunit: false\n---\n# Three\n\n```{code-cell} python\n1\n```\n",
    "two.md": "# Two\n\n"
    + "".join(
        f"::: question {{#q{n} text={'가' * 60} points=0.2}}\n{n}?\n:::\n" for n in range(LONG)
    ),
}
FIRST = "en/%EC%B2%AB%20%EC%A3%BC.html"
RELEASED = PROJECT / "tests/released/homework"


def in_an_lms(source, folder):
    build(source, folder / "site", "--scorm", folder / "a.zip", "--no-execute")
    ZipFile(folder / "a.zip").extractall(folder / "package")
    shutil.copy(PROJECT / "site_templates/node_modules/scorm-again/dist/scorm12.js", folder)
    return write_files(folder, {"lms.html": LMS})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    return in_an_lms(write_files(folder / "source", FILES), folder)


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    return in_an_lms(shutil.copytree(RELEASED / "content", folder / "source"), folder)


@pytest.fixture
def solved(visit, homework):
    """The first release's homework, resumed from what that release stored when all was solved."""
    known = f"{SAVE_DATA}; window.known = {(RELEASED / 'scorm.json').read_text('utf-8')}"
    with served(homework) as address:
        page = visit(address, "lms.html", before=known)
        yield page, page.frame_locator("iframe").frame_locator("iframe")


def launched(visit, address, student="s1", beside=None, **cmi):
    cmi["core"] = {"student_id": student, "student_name": "N"} | cmi.get("core", {})
    known = f"{SAVE_DATA}; window.known = {json.dumps({'cmi': cmi})}"
    page = visit(address, "lms.html", before=known, beside=beside)
    lesson = page.frame_locator("iframe").frame_locator("iframe")
    lesson.locator("h1").wait_for()
    return page, lesson


@pytest.fixture
def launch(visit, folder):
    with served(folder) as address:
        yield partial(launched, visit, address)


def reported(page, name, value):
    page.wait_for_function(f"(value) => API.cmi.{name} === value", arg=value)


def leave(page):
    """What the LMS would hand back at the next launch."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("window.finished")
    assert page.evaluate("faults") == []
    cmi = page.evaluate("JSON.parse(JSON.stringify(API.cmi))")
    assert cmi["core"]["exit"] == "suspend"
    assert re.fullmatch(r"[ -~]{1,4096}", cmi["suspend_data"])
    core = {x: cmi["core"][x] for x in ("lesson_location", "lesson_status", "score")}
    return {"core": core, "suspend_data": cmi["suspend_data"]}


def test_the_manifest_follows_the_content_aggregation_model(folder):
    with ZipFile(folder / "a.zip") as package:
        names, root = package.namelist(), ElementTree.fromstring(package.read("imsmanifest.xml"))
    metadata, organizations, resources = root
    assert [x.tag for x in (root, *root)] == [
        PACKAGING + x for x in ("manifest", "metadata", "organizations", "resources")
    ]
    assert [x.text for x in metadata] == ["ADL SCORM", "1.2"]
    ((title, item),), (resource,) = organizations, resources
    assert organizations.get("default") == organizations[0].get("identifier")
    assert (title.text, item.get("identifierref")) == (
        "Means & <medians>",
        resource.get("identifier"),
    )
    identifiers = [x.get("identifier") for x in root.iter() if "identifier" in x.attrib]
    assert len({x for x in identifiers if re.fullmatch(r"[A-Za-z_][\w.-]*", x)}) == 4
    assert resource.attrib | {"identifier": ""} == {
        "identifier": "",
        "type": "webcontent",
        "href": "scorm.html",
        "{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype": "sco",
    }
    assert all(re.fullmatch(r"[\w%./-]+", x.get("href"), re.ASCII) for x in resource)
    assert {unquote(x.get("href")) for x in resource} == set(names) - {"imsmanifest.xml"}


def test_a_score_is_reported_at_once_and_resumed_on_another_computer(launch):
    page, lesson = launch()
    reported(page, "core.lesson_status", "incomplete")
    assert page.evaluate("API.cmi.core.score.raw") == ""
    lesson.get_by_role("link", name="One").first.click()
    lesson.locator(".variants[data-ready]").wait_for()
    answer(lesson, "pick", "Yes")
    reported(page, "core.score.raw", "30")
    number = lesson.locator(".n").inner_text()
    answer(lesson, "own", typed="0")
    reported(page, "core.lesson_location", FIRST)
    known = leave(page)

    _, others = launch("s2", beside=page, core={"lesson_location": FIRST})
    others.locator(".variants[data-ready]").wait_for()
    expect(others.locator(".n")).not_to_have_text(number)
    expect(others.get_by_label("Yes")).not_to_be_checked()

    page, lesson = launch(**known)
    expect(lesson.locator("#pick")).to_have_attribute("data-outcome", "correct")
    expect(lesson.locator(".attempts")).to_have_text("Attempts left: 1 of 2")
    answer(lesson, "own", typed=number)
    reported(page, "core.score.raw", "40")
    leave(page)


def test_the_score_outlasts_answers_that_do_not_fit(launch):
    page, lesson = launch(core={"lesson_location": "en/two.html"})
    lesson.locator("body").evaluate(
        """(body, text) => body.querySelectorAll("form.question").forEach((form) => {
            form.response.value = text;
            form.requestSubmit();
        })""",
        "가" * 60,
    )
    reported(page, "core.score.raw", "60")
    known = leave(page)
    known["core"]["lesson_location"] = FIRST
    for mastery, status in [("", "completed"), ("95", "failed"), ("80", "passed")]:
        page, lesson = launch(**known, student_data={"mastery_score": mastery})
        lesson.locator(".variants[data-ready]").wait_for()
        answer(lesson, "pick", "Yes")
        answer(lesson, "own", typed="0")
        reported(page, "core.score.raw", "90")
        # An attempt is left, and Moodle takes nothing more once it hears of an end.
        assert page.evaluate("API.cmi.core.lesson_status") == "incomplete"
        if mastery:
            answer(lesson, "own", typed="-1")
        else:
            page.once("dialog", lambda dialog: dialog.accept())
            notice(page).get_by_role("button", name=WORDS["live_lms_do_finish"]).click()
        reported(page, "core.lesson_status", status)


def notice(page):
    return page.frame_locator("iframe").get_by_role("alert")


def test_in_review_mode_the_student_is_told_and_can_save_their_work(launch):
    core = {"lesson_location": FIRST, "lesson_mode": "review", "lesson_status": "completed"}
    page, lesson = launch(core=core)
    expect(notice(page)).to_contain_text(WORDS["live_lms_review"])
    answer(lesson, "pick", "Yes")
    file = json.loads(downloaded(notice(page).get_by_role("button")).path().read_bytes())
    assert (file["number"], file["lesson"], len(file["entries"])) == ("s1", "첫 주", 1)
    assert page.evaluate("[API.cmi.suspend_data, API.cmi.core.lesson_status]") == ["", "completed"]
    expect(launch(beside=page, core=core)[1].get_by_label("Yes")).to_be_checked()


def test_code_that_does_not_fit_is_told_of_on_both_computers(launch):
    page, lesson = launch(core={"lesson_location": "en/three.html"})
    lesson.locator("[data-action=edit]").click()
    lesson.get_by_role("textbox").fill("short = 1")
    page.wait_for_function("API.cmi.suspend_data.includes('short')")
    expect(notice(page)).to_be_empty()
    lesson.get_by_role("textbox").fill("long = 1; " * 500)
    expect(notice(page)).to_contain_text(WORDS["live_lms_too_long"])
    file = downloaded(notice(page).get_by_role("button")).path()
    known = leave(page)

    same, lesson = launch(beside=page, **known)
    expect(lesson.get_by_role("textbox")).to_contain_text("long = 1")
    expect(notice(same)).not_to_contain_text(WORDS["live_lms_elsewhere"])
    page, lesson = launch(**known)
    expect(notice(page)).to_contain_text(WORDS["live_lms_elsewhere"])
    with page.expect_file_chooser() as chooser:
        notice(page).get_by_role("button").click()
    chooser.value.set_files(file)
    expect(lesson.get_by_role("textbox")).to_contain_text("long = 1")
    expect(notice(page)).not_to_contain_text(WORDS["live_lms_elsewhere"])


def test_a_short_draft_on_one_computer_does_not_replace_the_essay_on_another(visit, tmp_path):
    lesson = "::: question {#why written}\nWhy?\n:::\n\n::: question {#q answer=1}\nOne?\n:::\n"
    folder = in_an_lms(write_files(tmp_path / "source", {"a.md": lesson}), tmp_path)
    essay = "long " * 1000
    with served(folder) as address:
        home, lesson = launched(visit, address)
        lesson.locator("textarea").fill("Draft")
        home.wait_for_function("API.cmi.suspend_data.includes('Draft')")
        school, lesson = launched(visit, address, **leave(home))
        lesson.locator("textarea").fill(essay)
        expect(notice(school)).to_contain_text(WORDS["live_lms_too_long"])
        known = leave(school)
        for typed in ("2", "1"):
            home, lesson = launched(visit, address, beside=home, **known)
            expect(lesson.locator("textarea")).to_have_value("Draft")
            expect(answer(lesson, "q", typed=typed)).to_have_attribute("data-answered", "")
            known = leave(home)
        school, lesson = launched(visit, address, beside=school, **known)
        expect(lesson.locator("textarea")).to_have_value(essay)
        lesson.locator("textarea").fill("Final")
        school.wait_for_function("API.cmi.suspend_data.includes('Final')")


def test_two_packages_of_a_course_keep_each_others_long_work(visit, tmp_path):
    for name in "ab":
        files = {"site.yml": "id: one", f"{name}.md": "::: question {#why written}\nWhy?\n:::\n"}
        in_an_lms(write_files(tmp_path / name / "source", files), tmp_path / name)
    page, known = None, {}
    with served(tmp_path) as address:
        for name in "abab":
            given = known.get(name, {})
            page, lesson = launched(visit, f"{address}/{name}", beside=page, **given)
            if not given:
                lesson.locator("textarea").fill(name * 5000)
                expect(notice(page)).to_contain_text(WORDS["live_lms_too_long"])
            expect(lesson.locator("textarea")).to_have_value(name * 5000)
            known[name] = leave(page)


def test_a_translation_with_another_right_answer_earns_the_points(visit, tmp_path):
    text = "::: question {#same answer=1}\n?\n:::\n\n::: question {#other answer=%d}\n?\n:::\n"
    folder = in_an_lms(
        write_files(tmp_path / "source", {"a.md": text % 2, "a.ko.md": text % 3}), tmp_path
    )
    with served(folder) as address:
        page, lesson = launched(visit, address, core={"lesson_location": "ko/a.html"})
        for name, typed, score in [("same", "1", "50"), ("other", "3", "100")]:
            answer(lesson, name, typed=typed)
            reported(page, "core.score.raw", score)
        page, lesson = launched(visit, address, **leave(page))
        expect(lesson.locator("[data-outcome=correct]")).to_have_count(2)
        assert leave(page)["core"]["score"]["raw"] == "100"


def test_a_learned_mark_and_partial_credit_are_resumed_on_another_computer(visit, tmp_path):
    checks = "assert x > 0\nassert x > 1\nassert x > 2"
    task = exercise("x = 0", "x = 3", checks, name="task points=3 partial")
    files = {"a.md": "# Read", "b.md": task}
    with served(in_an_lms(write_files(tmp_path / "source", files), tmp_path)) as address:
        page, lesson = launched(visit, address, core={"lesson_location": "en/b.html"})
        lesson.locator("[data-action=edit]").click()
        lesson.get_by_role("textbox").fill("x = 2")
        lesson.locator("[data-action=run]").click()
        reported(page, "core.score.raw", "66.67")
        known = leave(page)
        known["core"]["lesson_location"] = "en/a.html"
        for is_learned in (False, True, False):
            page, lesson = launched(visit, address, **known)
            finish = notice(page).get_by_role("button", name=WORDS["live_lms_do_finish"])
            expect(finish).to_have_count(int(is_learned))
            expect(lesson.locator("[data-learned]")).to_be_checked(checked=is_learned)
            lesson.locator("[data-learned]").click()
            expect(finish).to_have_count(int(not is_learned))
            known = leave(page)
            assert known["core"]["score"]["raw"] == "66.67"


def asking(names):
    return "".join(f"::: question {{#{x} answer=1}}\n{x}?\n:::\n\n" for x in names)


def test_trying_a_translations_extra_question_lowers_no_score(visit, tmp_path):
    files = {"a.md": asking(["one", "two"]), "a.ko.md": asking(["one", "two", "셋"])}
    with served(in_an_lms(write_files(tmp_path / "source", files), tmp_path)) as address:
        page, lesson = launched(visit, address, core={"lesson_location": "ko/a.html"})
        for name, typed in (("one", "1"), ("two", "1"), ("셋", "2")):
            answer(lesson, name, typed=typed)
        expect(lesson.locator("[data-outcome]")).to_have_count(3)
        assert leave(page)["core"]["score"]["raw"] == "100"


@pytest.mark.parametrize(
    ("ids", "scores"),
    [(["one", "둘"], ["50", "100"]), (["셋", "one", "two"], ["33.33", "66.67", "100"])],
)
def test_a_question_that_only_a_translation_has_earns_its_points(visit, tmp_path, ids, scores):
    files = {"a.md": asking(["one", "two"]), "a.ko.md": asking(ids)}
    with served(in_an_lms(write_files(tmp_path / "source", files), tmp_path)) as address:
        page, lesson = launched(visit, address, core={"lesson_location": "ko/a.html"})
        for name, score in zip(ids, scores, strict=True):
            answer(lesson, name, typed="1")
            reported(page, "core.score.raw", score)
        reported(page, "core.lesson_status", "completed")
        page, lesson = launched(visit, address, **leave(page))
        expect(lesson.locator("[data-outcome=correct]")).to_have_count(len(ids))
        assert leave(page)["core"]["score"]["raw"] == "100"
        page, lesson = launched(visit, address, "s2", core={"lesson_location": "en/a.html"})
        answer(lesson, "one", typed="1")
        reported(page, "core.score.raw", "50")


def test_a_shorter_translation_counts_only_for_those_who_answer_in_it(visit, tmp_path):
    files = {"a.md": asking(["one", "two", "three", "four"]), "a.ko.md": asking(["one", "two"])}
    with served(in_an_lms(write_files(tmp_path / "source", files), tmp_path)) as address:
        for language, scores in {"ko": ["50", "100"], "en": ["25", "50"]}.items():
            known = {"core": {"lesson_location": f"{language}/a.html"}}
            for name, score in zip(["one", "two"], scores, strict=True):
                page, lesson = launched(visit, address, language, **known)
                answer(lesson, name, typed="1")
                reported(page, "core.score.raw", score)
                known = leave(page)
            page, lesson = launched(visit, address, language, **known)
            core = leave(page)["core"]
            assert core["score"]["raw"] == scores[-1]
            assert core["lesson_status"] == ("completed" if language == "ko" else "incomplete")


def test_while_the_lms_refuses_work_the_student_is_told_and_can_save_it(launch):
    page, lesson = launch(core={"lesson_location": FIRST})
    lesson.locator(".variants[data-ready]").wait_for()
    expect(notice(page)).to_be_empty()
    page.evaluate("""() => {
        window.commit = API.LMSCommit;
        API.LMSCommit = () => "false";
    }""")
    answer(lesson, "pick", "Yes")
    expect(notice(page)).to_contain_text(WORDS["live_lms_unsaved"])
    file = json.loads(downloaded(notice(page).get_by_role("button")).path().read_bytes())
    assert (file["number"], file["lesson"]) == ("s1", "첫 주")
    assert any("/pick" in name for name in file["entries"])
    page.evaluate("() => { API.LMSCommit = commit }")
    answer(lesson, "own", typed="0")
    expect(notice(page)).to_be_empty()


def test_a_score_that_the_lms_refused_does_not_replace_the_one_that_follows(launch):
    page, lesson = launch(core={"lesson_location": FIRST})
    lesson.locator(".variants[data-ready]").wait_for()
    answer(lesson, "pick", "Yes")
    reported(page, "core.score.raw", "30")
    page.evaluate("() => { window.commit = API.LMSCommit; API.LMSCommit = () => 'false' }")
    answer(lesson, "pick", "No")
    expect(notice(page)).to_contain_text(WORDS["live_lms_unsaved"])
    page.evaluate("() => { API.LMSCommit = commit }")
    answer(lesson, "pick", "Yes")
    expect(notice(page)).to_be_empty()
    assert leave(page)["core"]["score"]["raw"] == "30"


def test_closing_an_idle_tab_keeps_the_code_that_did_not_fit(launch):
    idle, _ = launch()
    page, lesson = launch(beside=idle, core={"lesson_location": "en/three.html"})
    lesson.locator("[data-action=edit]").click()
    lesson.get_by_role("textbox").fill("long = 1; " * 500)
    expect(notice(page)).to_contain_text(WORDS["live_lms_too_long"])
    known = leave(page)
    leave(idle)
    expect(launch(beside=page, **known)[1].locator("[data-cell]")).to_contain_text("long = 1")


def test_a_solved_exercise_keeps_its_points_on_a_computer_whose_clock_is_behind(visit, homework):
    known = f"window.known = {(RELEASED / 'scorm.json').read_text('utf-8')}"
    with served(homework) as address:
        page = visit(address, "lms.html", before=f"{SAVE_DATA}; {known}; Date.now = () => 1e12")
        lesson = page.frame_locator("iframe").frame_locator("iframe")
        expect(lesson.locator("#root").get_by_role("textbox")).to_contain_text("math.sqrt")
        expect(lesson.locator(".cell-solved")).to_be_visible()
        assert page.evaluate("API.cmi.core.score.raw") == "100"


def test_what_the_first_release_stored_in_an_lms_opens_whole(solved):
    page, lesson = solved
    expect(lesson.locator("[data-outcome=correct]")).to_have_count(3)
    expect(lesson.locator("#root").get_by_role("textbox")).to_contain_text("math.sqrt")
    expect(lesson.locator(".cell-solved")).to_be_visible()
    assert page.evaluate("[API.cmi.suspend_data[0], API.cmi.core.score.raw]") == ["2", "100"]


def test_a_student_who_changes_checked_code_is_told_that_its_points_do_not_count(solved):
    page, lesson = solved
    expect(lesson.locator(".cell-solved")).to_be_visible()
    expect(notice(page)).to_be_empty()
    lesson.locator("#root").get_by_role("textbox").fill("def root(x): return 0")
    expect(notice(page)).to_have_text(WORDS["live_lms_recheck"])
    reported(page, "core.score.raw", "60")


def test_with_no_lms_it_says_so_and_still_shows_the_course(visit, folder):
    page = visit(folder / "package", "scorm.html")
    expect(page.get_by_role("alert")).to_have_text(WORDS["lms_unsaved"])
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Means & <medians>")


def test_it_replaces_only_a_package(folder, tmp_path):
    mine = write_files(tmp_path, {"notes.zip": "mine"}) / "notes.zip"
    for file, cause in [(mine, "is not a SCORM package"), (tmp_path / "site/a.zip", "outside it")]:
        told = theorylab("build", folder / "source", "--out", tmp_path / "site", "--scorm", file)
        assert (told.returncode, cause in told.stderr) == (1, True)
    assert mine.read_text() == "mine"
