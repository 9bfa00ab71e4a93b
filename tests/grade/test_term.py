"""A teacher's term: marking by hand, regrading, and handing back."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build, theorylab, write_files
from tests.grade.hand_ins import HOMEWORK, Homework, graded, rows_in
from tests.grade.term import marking, whole_term
from tests.reader import PHONE
from theorylab.toolchain.cache import digest

LESSON = f"{HOMEWORK}::: question {{#why written points=3}}\nWhy $x$?\n:::\n"
HOSTILE = (
    "<script>alert(1)</script> ![](http://127.0.0.1:9/a.png) [a](javascript:alert(1)) $\\frac{$"
)


def test_a_class_goes_through_a_whole_term(chromium, tmp_path):
    assert len(whole_term(tmp_path, chromium, students=5)) == 2
    # Nothing that grading wrote is published by a glob.
    written = [*tmp_path.glob("grades*.csv"), tmp_path / "marks.json", *tmp_path.glob("feedback/*")]
    files = {x.name: x.read_bytes() for x in written}
    lesson = "---\ndata: ['*.csv', '*.json', '*.html']\n---\n```{python}\n1\n```\n"
    careless = write_files(tmp_path / "careless", files | {"a.md": lesson})
    told = theorylab("check", careless, "--no-execute").stderr
    assert len(files) == 10
    assert [x for x in files if f"{x} holds students' work or marks" not in told] == []


@pytest.fixture
def handed_in(tmp_path):
    source = write_files(tmp_path / "source", {"a.md": LESSON})
    work = Homework(build(source, tmp_path / "site"), "a")
    answers = {"A": "Since $x^2$.", "<b>B": HOSTILE}
    write_files(
        tmp_path / "in",
        {f"{n}.json": work.file(x, answers={"why": answers[x]}) for n, x in enumerate(answers)},
    )
    return source, work


def test_marks_by_hand_outlast_edits_but_not_another_answer(visit, handed_in, tmp_path):
    source, work = handed_in
    with marking(tmp_path, source) as address:
        page = visit(address.removesuffix("/"), "0", excused="400", **PHONE)
        second, first = page.locator("[data-paper]").all()
        expect(second.locator(".work")).to_contain_text("<script>alert(1)</script>")
        first.locator("[name=points]").fill("4")
        first.get_by_role("button").click()
        expect(first.locator(".saved")).to_have_text("Not saved. Points are a number from 0 to 3.")
        first.locator("[name=points]").fill("2,5")
        first.locator("[name=new]").fill("Nealy")
        first.get_by_role("button").click()
        second.get_by_label("Nealy").check()
        second.locator("[name=points]").fill("1")
        second.get_by_role("button").click()
        page.click("#bank summary")
        page.fill("#bank textarea", "Nearly")
        page.keyboard.press("Tab")
        expect(first.get_by_label("Nearly")).to_be_checked()
        page.reload()
        expect(second.get_by_label("Nearly")).to_be_checked()
        for scheme in ("light", "dark"):
            assert_accessible(page, scheme)
        with pytest.raises(HTTPError, match="404"):
            urlopen(address.rsplit("/", 2)[0] + "/0", b"{}")
    assert [x["Points"] for x in rows_in(tmp_path / "grades.csv").values()] == ["1", "2.5"]

    kept = (tmp_path / "marks.json").read_bytes()
    write_files(source, {"a.md": LESSON.replace("#why", "#reason")})
    assert theorylab("settle", source, "--same").returncode == 0
    later = {"later.json": work.file("<b>B", answers={"why": "Something else."})}
    moved = (tmp_path / "marks.json").rename(tmp_path / "mine.json")
    rows, _ = graded(tmp_path, later, source, "--marks", moved, "--feedback", tmp_path / "back")
    assert [(x["reason"], x["To mark"]) for x in rows.values()] == [("", "reason"), ("2.5", "")]
    assert "has changed since you marked it" in rows["<b>B"]["Notes"]
    assert moved.read_bytes() == kept
    page = visit(tmp_path / "back", "A.html", **PHONE)
    expect(page.locator(".comment")).to_have_text("Nearly")
    expect(page.locator(".work math")).to_be_visible()
    assert_accessible(page, "dark")


def test_marks_by_hand_follow_a_corrected_id_but_not_a_namesake(handed_in, tmp_path):
    source, work = handed_in

    def give(address, paper, points):
        change = {"paper": paper, "points": points, "comments": [], "new": ""}
        urlopen(f"{address}0", json.dumps(change).encode()).close()

    def points(files):
        graded(tmp_path, files, source)
        lines = (tmp_path / "grades.csv").read_text("utf-8").splitlines()
        return [x.split(",")[:3] for x in lines[1:]]

    with marking(tmp_path, source) as address:
        give(address, 1, 2)
    corrected = work.file("A", "42", answers={"why": "Since $x^2$."})
    assert points({"namesake.json": corrected})[1:] == [['"A"', '""', "2"], ['"A"', '"42"', "0"]]
    (tmp_path / "in/0.json").unlink()
    assert points({})[1:] == [['"A"', '"42"', "2"]]
    with marking(tmp_path, source) as address:
        give(address, 0, 1)
    assert [x["Points"] for x in rows_in(tmp_path / "grades.csv").values()] == ["1", "2"]
    write_files(source, {"a.md": LESSON.replace("points=3", "points=1")})
    rows, _ = graded(tmp_path, {}, source)
    assert [(x["why"], x["To mark"]) for x in rows.values()] == [("", "why")] * 2
    assert "its points have changed since you marked it" in rows["A"]["Notes"]


def test_a_student_has_one_row_however_they_type_and_a_namesake_gets_a_note(handed_in, tmp_path):
    source, work = handed_in
    typed = [("Kim", "2042"), ("Kim", "20 42"), ("Ｋｉｍ", "２０４２"), ("KIM", "")]
    files = {f"kim{n}.json": work.file(*x, answers={"why": f"{n}"}) for n, x in enumerate(typed)}
    # Each spelling had its own row, and so its own mark, in earlier files of marks.
    students = ["kim 2042", "kim 20 42", "ｋｉｍ ２０４２"]
    marks = {
        x: {"work": digest(repr([f"{n}"]))[:12], "points": n, "comments": []}
        for n, x in enumerate(students)
    }
    content = {"format": "theorylab-marks", "version": 1, "site": ""}
    content |= {"questions": {"a/why": {"comments": [], "marks": marks}}}
    roster = "Student,ID,SIS User ID,SIS Login ID,Section\nKim,1,2042,kim,A\n"
    write_files(tmp_path, {"marks.json": json.dumps(content), "roster.csv": roster})
    rows, _ = graded(tmp_path, files, source, "--canvas", tmp_path / "roster.csv")
    assert {name: (x["Points"], x["Notes"]) for name, x in rows.items() if "B" not in name} == {
        "A": ("0", ""),
        "KIM": ("0", "has the same name, but not the same ID, as the file of Ｋｉｍ (２０４２)"),
        "Ｋｉｍ": ("2", "has the same name, but not the same ID, as the file of KIM"),
    }
    assert (tmp_path / "grades-canvas.csv").read_text("utf-8").splitlines()[-1].endswith(",2")


def test_what_is_not_ours_is_neither_read_as_marks_nor_replaced(handed_in, tmp_path):
    marks = {"format": "theorylab-marks", "version": 1, "site": "other", "questions": {}}
    files = {"cut.json": "{", "other.json": json.dumps(marks), "back/notes.html": "mine"}
    spoilt = {"comments": [], "marks": {"a": {"points": "3"}}}
    files["spoilt.json"] = json.dumps(marks | {"site": "", "questions": {"a/why": spoilt}})
    write_files(tmp_path, files | {"later.json": json.dumps(marks | {"version": 2})})
    for flags, cause in [
        (["--marks", "cut.json"], "cut.json:1: this is not valid JSON"),
        (["--marks", "other.json"], "the marks of another course"),
        (["--marks", "later.json"], "that this theorylab can read"),
        (["--marks", "spoilt.json"], "that this theorylab can read"),
        (["--feedback", "back"], "notes.html: this is not a feedback page"),
    ]:
        told = theorylab("grade", "in", handed_in[0], *flags, cwd=tmp_path)
        assert (told.returncode, cause in told.stderr) == (1, True)
    assert {name: (tmp_path / name).read_text() for name in files} == files
