"""Tables for an LMS, filled in from the roster that it exports."""

import pytest

from tests.command import build, theorylab, write_files
from tests.grade import importers
from tests.grade.hand_ins import Homework, graded

LESSON = """---
title: Week 1
homework: true
---
::: question {#q answer=4 points=2.5}
Two and two?
:::

::: question {#why written}
Why?
:::
"""
# The family name, the given name, the ID and the grade that the LMS has.
CLASS = [
    ("김", "민지", "0042", ""),
    ("Lee", "Ann Mary", "0043", ""),
    ("Absent", "Al", "0044", "1.00"),
    ("Park", "Jo", "0045", ""),
    ("Park", "Jo", "0046", ""),
    ("Writer", "Wu", "0047", ""),
    ("Slip", "Sam", "0048", ""),
]
HANDED_IN = [
    ("김민지", "0042", {"q": "4"}),
    ("ann mary lee", "", {"q": "5"}),
    ("Jo Park", "", {"q": "4"}),
    ("Wu Writer", "0047", {"q": "4", "why": "So."}),
    ("Sam Slip", "0044", {"q": "4"}),
    ("Stranger", "9999", {"q": "4"}),
]
ROSTERS = {
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (71),Quiz (72),Current Score\n"
        ",,,,,Manual Posting,,\n    Points Possible,,,,,3.50,1.00,(read only)\n",
        '"{0}, {1}",u{2},{2},login{2},A,{3},1.00,50\n',
        "Week 1 (71)",
    ),
    "moodle": (
        '"First name","Last name","ID number",Institution,Department,"Email address",'
        '"Assignment: Week 1 (Real)","Assignment: Week 1 (Feedback)",'
        '"Last downloaded from this course"\n',
        '"{1}",{0},{2},,,u{2}@example.org,{3},-,1790000000\n',
        "Assignment: Week 1 (Real)",
    ),
    "blackboard": (
        '"Last Name","First Name","Username","Student ID","Last Access","Availability",'
        '"Week 1 [Total Pts: 3.5 Score] |901"\n',
        '"{0}","{1}","u{2}","{2}","","Yes","{3}"\n',
        "Week 1 [Total Pts: 3.5 Score] |901",
    ),
}
SAVED_AS = {
    "exported": str.encode,
    "by Excel": lambda text: text.replace("\n", "\r\n").replace(",00", ",").encode("utf-8-sig"),
    "with tabs": lambda text: (
        text.replace(", ", "\0").replace(",", "\t").replace("\0", ", ").encode("utf-16")
    ),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    source = write_files(folder / "source", {"a.md": LESSON})
    work = Homework(build(source, folder / "site"), "a")
    return source, {f"{n}.json": work.file(*x[:2], answers=x[2]) for n, x in enumerate(HANDED_IN)}


@pytest.mark.parametrize("saved", SAVED_AS)
def test_each_importer_takes_its_table_and_all_others_are_named(course, saved, tmp_path):
    (source, files), flags = course, []
    for name, (header, row, _) in ROSTERS.items():
        roster = header + "".join(row.format(*student) for student in CLASS)
        write_files(tmp_path, {f"{name}.txt": SAVED_AS[saved](roster)})
        flags += [f"--{name}", tmp_path / f"{name}.txt"]
    _, told = graded(tmp_path, files, source, *flags)
    for name, (*_, column) in ROSTERS.items():
        enrolled = [f"u{x[2]}{'@example.org' * (name == 'moodle')}" for x in CLASS]
        grades = getattr(importers, name)(tmp_path / f"grades-{name}.csv", enrolled)
        assert grades == {
            column: dict(zip(enrolled, ["2.5", "0", "1.00", "", "", "", ""], strict=True))
        }
        said = "\n".join(x for x in told.stderr.splitlines() if f"{name}.txt:1: warning" in x)
        for words in (
            "ann mary lee gave no ID, and is matched by name",
            "Jo Park gave no ID, and 2 students on the roster have that name, so is left out",
            "and the name of another student, so is left out",
            "Stranger (9999) is not on the roster",
            "1 have no grade there yet",
        ):
            assert words in said
        assert "Absent" in said.partition("no work is matched to")[2]


def test_a_roster_in_korean_gets_a_new_column(course, tmp_path):
    roster = "이름,성,학번,기관,부서,이메일 주소,강좌 합계 (실제),마지막 내려받기\n"
    write_files(
        tmp_path, {"r.csv": f"{roster}민지,김,0042,,,a@b.c,-,1\n철수,이,0001,,,d@b.c,-,1\n"}
    )
    graded(tmp_path, course[1], course[0], "--moodle", tmp_path / "r.csv")
    grades = importers.moodle(tmp_path / "grades-moodle.csv", ["a@b.c", "d@b.c"])
    assert grades == {"Week 1": {"a@b.c": "2.5", "d@b.c": "-"}}


@pytest.mark.parametrize(
    ("columns", "filled"),
    [
        ("Tarea:Week 1 (Real),Tarea:Week 1 (Retroalimentación)", {"Tarea:Week 1 (Real)": "7"}),
        ("Lab 2: Week 1 (Real),Total (Real)", {"Week 1": "-"}),
    ],
)
def test_moodles_column_is_found_in_any_language(columns, filled, course, tmp_path):
    roster = f"Nombre,Apellido(s),ID,Correo,{columns}\nAb,Sent,7,a@b.c,7,Bien\n"
    write_files(tmp_path, {"r.csv": roster})
    graded(tmp_path, course[1], course[0], "--moodle", tmp_path / "r.csv")
    grades = importers.moodle(tmp_path / "grades-moodle.csv", ["a@b.c"])
    assert {column: x["a@b.c"] for column, x in grades.items()} == filled


def test_other_points_in_blackboard_get_a_warning(course, tmp_path):
    roster = "Last Name,First Name,Username,Week 1 [Total Pts: 100 Score] |9\nAb,Sent,u,\n"
    write_files(tmp_path, {"r.csv": roster})
    _, told = graded(tmp_path, course[1], course[0], "--blackboard", tmp_path / "r.csv")
    assert "is worth 100 points in the LMS, but 3.5 here" in told.stderr


def test_two_columns_with_the_title_and_two_ids_that_differ_in_zeros(course, tmp_path):
    roster = "Student,ID,Section,Week 1 (71),Week 1 (72)\nOther,042,A,,\n김민지,42,A,,\n"
    write_files(tmp_path, {"r.csv": roster})
    _, told = graded(tmp_path, course[1], course[0], "--canvas", tmp_path / "r.csv")
    assert "Week 1: 2 columns have that title, so a new one is added" in told.stderr
    grades = importers.canvas(tmp_path / "grades-canvas.csv", ["042", "42"])
    assert grades == {"Week 1": {"042": "", "42": "2.5"}}


@pytest.mark.parametrize(("theirs", "differs"), [("1.00", False), ("100", True)])
def test_other_points_in_the_lms_get_a_warning(theirs, differs, tmp_path):
    source = write_files(tmp_path / "source", {"a.md": LESSON.replace("2.5", "0")})
    files = {"a.json": Homework(build(source, tmp_path / "site"), "a").file("A", "1")}
    roster = f"Student,ID,Section,Week 1 (71)\nPoints Possible,,,{theirs}\nA,1,A,\n"
    write_files(tmp_path, {"r.csv": roster})
    _, told = graded(tmp_path, files, source, "--canvas", tmp_path / "r.csv")
    assert (f"is worth {theirs} points in the LMS, but 1 here" in told.stderr) == differs


@pytest.mark.parametrize(("theirs", "full"), [("2", "2"), ("4", "4"), ("", "4")])
def test_full_marks_in_any_translation_are_full_marks_in_the_column(theirs, full, tmp_path):
    lesson = "---\nhomework: true\n---\n# Week 1\n\n::: question {{#q answer=4 points={}}}\n?\n:::"
    source = write_files(
        tmp_path / "source", {"a.md": lesson.format(2), "a.ko.md": lesson.format(4)}
    )
    work = Homework(build(source, tmp_path / "site"), "a")
    files = {
        "a.json": work.file("A", "1", answers={"q": "4"}),
        "b.json": work.file("B", "2", answers={"q": "4"}, language="ko").replace("/en/", "/ko/"),
    }
    roster = f"Student,ID,Section,Week 1 (71)\nPoints Possible,,,{theirs}\nA,1,A,\nB,2,A,\n"
    write_files(tmp_path, {"r.csv": roster})
    _, told = graded(tmp_path, files, source, "--canvas", tmp_path / "r.csv")
    rows = (tmp_path / "grades-canvas.csv").read_text("utf-8-sig").splitlines()
    assert [x.rpartition(",")[2] for x in rows[1:]] == [full] * 3
    assert f"all points are scaled to {full}" in told.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Name,Points\nA,1\n", "whose header begins with Student and ID"),
        ("Student,ID,Section\n김,1,A\n".encode("cp949"), "not text in UTF-8"),
        (b"", "not a CSV table"),
    ],
)
def test_what_is_no_roster_is_refused_before_any_grading(course, content, cause, tmp_path):
    write_files(tmp_path, {"r.csv": content})
    told = theorylab("grade", "in", course[0], "--canvas", "r.csv", cwd=tmp_path)
    assert (told.returncode, told.stderr.startswith("r.csv:1: "), cause in told.stderr) == (
        1,
        True,
        True,
    )


def test_a_lesson_never_fills_the_column_of_another_with_its_title(tmp_path):
    source = write_files(tmp_path / "source", {"a.md": LESSON, "b.md": LESSON})
    work = Homework(build(source, tmp_path / "site"), "b")
    roster = "Student,ID,Section,Week 1 (71),Week 1 (b) (72)\nPoints Possible,,,3.5,3.5\nA,1,A,1,\n"
    write_files(tmp_path, {"r.csv": roster})
    files = {"a.json": work.file("A", "1", answers={"q": "4"})}
    graded(tmp_path, files, source, "--canvas", tmp_path / "r.csv")
    grades = importers.canvas(tmp_path / "grades-canvas.csv", ["1"])
    assert grades == {"Week 1 (b) (72)": {"1": "2.5"}}


@pytest.mark.parametrize(
    ("flags", "columns", "filled"),
    [
        ([], ["Week 1 (71)"], "Week 1 (71)"),
        ([], ["Week 1 (71)", "Week 1 (b) (72)"], "Week 1 (b) (72)"),
        (["--no-answers"], ["Week 1 (71)"], "Week 1 (b)"),
    ],
)
def test_a_quiz_with_the_same_title_counts_only_once_it_is_set(flags, columns, filled, tmp_path):
    quiz = LESSON.replace("homework: true\n", "")
    source = write_files(tmp_path / "source", {"a.md": quiz, "b.md": LESSON})
    work = Homework(build(source, tmp_path / "site", *flags), "b")
    write_files(tmp_path, {"r.csv": f"Student,ID,Section,{','.join(columns)}\nA,1,A\n"})
    files = {"a.json": work.file("A", "1", answers={"q": "4"})}
    _, told = graded(tmp_path, files, source, "--canvas", tmp_path / "r.csv")
    assert importers.canvas(tmp_path / "grades-canvas.csv", ["1"]) == {filled: {"1": "2.5"}}
    assert ("so Week 1 (b) is added" in told.stderr) == bool(flags)
