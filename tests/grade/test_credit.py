"""Partial credit, visible and hidden checks, and dates."""

import json
from datetime import datetime

import pytest

from tests.command import build, theorylab, write_files
from tests.grade.hand_ins import HOMEWORK, Homework, graded
from tests.load.test_hiding import words_in
from tests.pages import page
from tests.published import built, cell, exercise

STARTER, SOLUTION = "def f(x): pass", "def f(x): return abs(x)"
THREE = "assert f(1) == 1\nassert f(2) == 2\nassert f(-3) == 3"
QUESTION = "::: question {#q answer=4}\nTwo and two?\n:::\n"


def test_points_follow_the_checks_where_the_exercise_says_so(tmp_path):
    visible, hidden = (
        ("visible points=1", "assert f(1) == 1"),
        ("hidden points=3", "assert f(-1) == 1"),
    )
    text = HOMEWORK + "".join(
        exercise(STARTER, SOLUTION, *checks, name=options)
        for options, *checks in [
            ("whole points=3", THREE),
            ("each points=3 partial", THREE),
            ("cut points=3 partial", "assert f(1) == 1\n1 / (f(-1) + 1)\nassert f(2)\nassert f(3)"),
            ("blocks", visible, hidden),
            ("both points=2", ("visible", visible[1]), ("hidden", hidden[1])),
        ]
    )
    source = write_files(tmp_path / "source", {"a.md": text})
    work = Homework(build(source, tmp_path / "site", "--no-answers", "--no-execute"), "a")
    names = ["whole", "each", "cut", "blocks", "both"]
    files = {
        f"{name}.json": work.file(name, code=dict.fromkeys(names, code))
        for name, code in {"right": SOLUTION, "half": "def f(x): return x"}.items()
    }
    rows, told = graded(tmp_path, files, source)
    assert {name: [row[x] for x in names] for name, row in rows.items()} == {
        "right": ["3", "3", "3", "4", "2"],
        "half": ["0", "2", "1", "1", "0"],
    }
    assert "1 right (50%), 1 partly" in told.stdout


HELPED = """def assert_close(a, b):
    assert abs(a - b) < 1e-9
assert_close(f(1), 1)
assert_close(f(-2), 2)
assert_close(f(-3), 3)"""
RAISING = """import numpy as np
assert (one := f(1)) == 1
with np.testing.assert_raises(TypeError):
    assert f("a")
assert f(2) == 2 * one"""
COMPARED = "assert_matches_solution(f, lambda rng, size: (rng.integers(9, size=size),))"
BOTH = f"if True:\n  {COMPARED}\n  {COMPARED.replace('(f,', '(g,')}"


def test_each_check_counts_once_and_means_what_the_teacher_meant(tmp_path):
    # An earlier cell, the solution, the checks, a student's code, and its points out of 3.
    cases = {
        "helped": ("", SOLUTION, HELPED, "def f(x): return x", "1"),
        "raising": ("", SOLUTION, RAISING, "def f(x): return x", "2"),
        "star": (
            "from math import *",
            SOLUTION,
            "assert isclose(f(-1), sum([1])) and pow(2, 2).is_integer()",
            f"{SOLUTION}\nsum = isclose = 0",
            "3",
        ),
        "two": ("", f"{SOLUTION}\ndef g(x): return -x", BOTH, f"{SOLUTION}\ng = f", "1.5"),
        "built-in": ("", "def f(x): return sum(x)", COMPARED, "def f(x): return x.sum()", "3"),
    }
    files = {
        f"{name}.md": HOMEWORK
        + cell(f"{earlier}\n# Yours")
        + exercise(STARTER, solution, checks, name="task points=3 partial")
        for name, (earlier, solution, checks, *_) in cases.items()
    }
    site = built(tmp_path, files, "--strict").site
    work = {
        f"{name}.json": Homework(site, name).file(name, code={0: f"{x[0]}\nsum = 0", "task": x[3]})
        for name, x in cases.items()
    }
    rows, _ = graded(tmp_path, work, tmp_path / "source")
    assert {x: rows[x][f"{x}/task"] for x in cases} == {name: x[4] for name, x in cases.items()}


def test_a_star_import_does_not_replace_what_an_earlier_exercise_defines(tmp_path):
    lesson = cell("from math import *") + exercise("# Yours", "e = 1", "assert e == 1", name="a")
    lesson += exercise("x = 0", "x = 2", "assert x == 2 * e", name="b")
    assert built(tmp_path, {"a.md": lesson}).problems == []


@pytest.fixture(scope="module")
def one_folder(tmp_path_factory):
    """A second build in it need not run the same cells again."""
    return tmp_path_factory.mktemp("checks")


@pytest.mark.parametrize(
    ("flag", "words"), [("--no-answers", {"harbour"}), ("--answers", {"harbour", "harbour1"})]
)
def test_a_page_has_the_visible_checks_and_never_the_hidden(flag, words, one_folder):
    checks = [
        ("visible", "assert f(1) == 1, open('shown.txt').read()"),
        "assert f(2) == 2, 'harbour1'",
        ("hidden", "import cases\nassert f(-1) == 1, open('secret.txt').read() + 'quokka'"),
    ]
    files = {"a.md": HOMEWORK + exercise(STARTER, SOLUTION, *checks)}
    files |= {"shown.txt": "harbour", "secret.txt": "quokka1", "cases.py": "quokka2 = 1"}
    result = built(one_folder, files, flag, "--strict")
    assert set(result.holds(["harbour", "harbour1", "quokka"])) == words


MEAN = "import math\ndef mean(v): return math.fsum(v) / len(v)"
# The starter, the solution, the checks, the student's code and their points.
FAIR = {
    "slow": (
        STARTER,
        SOLUTION,
        [("points=2", THREE), ("points=1", "assert f(-9) == 9")],
        "def f(x):\n    while x == -9: pass\n    return abs(x)",
        "2",
    ),
    "later": ("g = None", "g = f", ["assert g(-1) == 1"], "g = f", "1"),
    "lent": (
        "mean = None",
        MEAN,
        [("visible", "assert math.isclose(mean([1, 2]), 1.5)")],
        "def mean(v): return sum(v) / len(v)",
        "1",
    ),
    "unmet": (
        "rows = None",
        "rows = [1]",
        ["assert rows\nfor x in rows:\n    assert x"],
        "rows = []",
        "0",
    ),
    "hiding": ("h = None", "h = [1, 2]", ["assert max(h) == 2"], "h = [1, 2]\nmax = 0", "1"),
    "imported": (
        "# Import it",
        "from math import tau",
        ["assert tau > 6"],
        "from math import pi",
        "0",
    ),
    "unsolved": ("u = 0", "u = 2", ["assert u == 1"], "u = 3", ""),
    "above": ("y = half(3)", "y = 1.5", ["assert y == 1.5"], None, "1"),
    "in-place": ("# Sort", "scores.sort()", ["assert scores == [1, 2]"], "scores.sort()", "1"),
}


def test_right_work_keeps_its_points_whatever_is_around_it(tmp_path):
    text = HOMEWORK + cell("scores = [2, 1]\ndef half(x): return x // 2")
    text += cell("print('quokka')", ":tags: [solution]")
    for name, (starter, solution, checks, _, _) in FAIR.items():
        task = exercise(starter, solution, *checks, name=name + " partial" * (name == "unmet"))
        text += task.replace("\n", "\n<details><summary>Solution</summary>quokka</details>\n\n", 1)
    work = Homework(built(tmp_path, {"a.md": text}, "--no-answers", "--no-execute").site, "a")
    code = {name: x[3] for name, x in FAIR.items() if x[3]}
    files = {"a.json": work.file("A", code=code | {0: "scores = [2, 1]\nhalf = lambda x: x / 2"})}
    flags = ["--feedback", tmp_path / "back", "--seconds", 2]
    rows, told = graded(tmp_path, files, tmp_path / "source", *flags)
    assert {name: rows["A"][name] for name in FAIR} == {name: x[4] for name, x in FAIR.items()}
    assert "the checks of in-place need the student's own namespace" in told.stdout
    assert "in the grader, the solution of 'unsolved' fails u == 1" in told.stderr
    assert rows["A"]["To mark"] == "unsolved"
    assert words_in(tmp_path / "back") == set()


def test_a_right_word_is_right_in_every_translation(tmp_path):
    question = HOMEWORK + "::: question {{#q text={}}}\n?\n:::\n"
    files = {"a.md": question.format("variance"), "a.ko.md": question.format("분산")}
    work = Homework(built(tmp_path, files).site, "a").file("A", answers={"q": "분산"})
    rows, _ = graded(tmp_path, {"a.json": work.replace("/en/", "/ko/")}, tmp_path / "source")
    assert rows["A"]["Points"] == "1"


def test_mistakes_in_checks(tmp_path):
    mistakes = {
        "the solution fails this check": ("a", "assert f(1)", ("hidden", "assert f(1) == 2")),
        "either visible or hidden": ("b", ("hidden visible", THREE)),
        "give points to every block": ("c", ("points=1", THREE), THREE),
        "its checks have 1 points in all": ("d points=2", ("points=1", THREE)),
    }
    text = "".join(exercise(STARTER, SOLUTION, *x[1:], name=x[0]) for x in mistakes.values())
    said = theorylab("check", write_files(tmp_path, {"a.md": text})).stderr.splitlines()
    assert [cause in line for cause, line in zip(mistakes, said, strict=True)] == [True] * 4


def test_late_work_is_marked_by_the_courses_time_zone(tmp_path):
    files = {"a.md": f"---\nhomework: true\ndue: 2026-03-05\n---\n{QUESTION}"}
    source = write_files(tmp_path / "source", files | {"site.yml": "timezone: Asia/Seoul"})
    site = build(source, tmp_path / "site")
    assert page(site / "en/a.html").select_one(".due time")["datetime"] == "2026-03-05T23:59+09:00"
    times = {"": "05T14:59:59", "by 0:01": "05T15:00:00", "by 49:05": "07T16:04:00"}
    work = Homework(site, "a")
    files = {
        f"{n}.json": work.file(
            f"S{n}",
            answers={"q": "4"},
            time=datetime.fromisoformat(f"2026-03-{x}Z").timestamp() * 1000,
        )
        for n, x in enumerate(times.values())
    }
    rows, told = graded(tmp_path, files, source)
    assert [(row["Late"], row["Points"]) for row in rows.values()] == [(x, "1") for x in times]
    assert "3 handed in, 2 of them late" in told.stdout


def test_a_due_time_that_no_student_would_see_gets_a_warning(tmp_path):
    due = "---\ndue: 2027-03-05 17:00Z\n{}\n---\n{}"
    files = {
        "practice.md": due.format("", QUESTION),
        "reading.md": due.format("homework: true", "Read this."),
        "set.md": due.format("homework: true", QUESTION),
        "withheld.md": due.format("answers: false", QUESTION),
    }
    told = theorylab("check", write_files(tmp_path, files))
    practice, reading = told.stderr.splitlines()
    assert "practice.md:2: warning: the due time is shown only in homework" in practice
    assert practice.endswith("add 'homework: true'")
    assert "reading.md:2: warning" in reading
    assert reading.endswith("has a question or checks")


def test_a_lesson_is_in_no_file_before_its_release(tmp_path):
    notebook = {
        "cells": [{"cell_type": "raw", "source": "---\nrelease: 2999-01-01 09:00Z\n---\nquokka"}]
    }
    files = {
        "a.md": "---\nrelease: 2020-01-01\n---\nharbour",
        "b.md": "---\nrelease: 2999-01-01 09:00+09:00\n---\nquokka",
        "c.ipynb": json.dumps(notebook),
    }
    told = theorylab("build", write_files(tmp_path / "source", files), "--out", tmp_path / "site")
    assert words_in(tmp_path / "site") == {"harbour"}
    assert "b.md is a draft until 2999-01-01 09:00" in told.stdout


@pytest.mark.parametrize(
    ("key", "cause", "own"),
    [
        ("release", "this would be published before a.md is released", "release: 2020-01-01"),
        ("release", "this would be published before a.md is released", "draft: true"),
        ("due", "work in this translation of a.md would never be late", "due: 2999-02-01 09:00Z"),
    ],
)
def test_a_translation_must_state_its_own_dates(key, cause, own, tmp_path):
    files = {"a.md": f"---\n{key}: 2999-01-01 09:00Z\n---\nA", "a.ko.md": "가", "b.md": "B"}
    told = theorylab("check", write_files(tmp_path, files))
    assert (told.returncode, f"a.ko.md:1: {cause}" in told.stderr) == (1, True)
    write_files(tmp_path, {"a.ko.md": f"---\n{own}\n---\n가"})
    assert theorylab("check", tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.md": "---\nrelease: 2999-01-01\n---\n", "b.md": "B"}, "a.md:2: this time has no zone"),
        ({"a.md": "---\ndue: 5/3/2027\n---\n"}, "a.md:2: write a date as"),
        ({"a.md": "A", "site.yml": "timezone: Seoul"}, "site.yml:1: 'Seoul' is not a time zone"),
    ],
)
def test_a_time_that_cannot_be_told_is_an_error(files, cause, tmp_path):
    told = theorylab("check", write_files(tmp_path, files))
    assert (told.returncode, cause in told.stderr) == (1, True)
