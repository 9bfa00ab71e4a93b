"""`theorylab grade`, on files as students hand them in."""

import json
import socket
from collections import Counter, deque
from datetime import date, time, timedelta

import numpy as np
import pandas as pd
import pytest

from tests.command import PROJECT, build, build_once, theorylab, write_files
from tests.distribution import write_distribution
from tests.grade.hand_ins import HOMEWORK, Homework, graded
from tests.published import cell, exercise
from theorylab.grade.feedback import OURS
from theorylab.grade.inside.values import decoded, encoded

COURSE = PROJECT / "tests/courses/homework"
RIGHT = "def median(values):\n    return np.median(values)\n"
WRONG = "def median(values):\n    return 0\n"


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return Homework(build_once(tmp_path_factory, COURSE, "withheld/site", "--no-answers"), "week")


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    """A source with no code to run, and its page."""
    folder = tmp_path_factory.mktemp("quiz")
    text = HOMEWORK + '::: question {#name text="second moment"}\nWhat is it called?\n:::\n\n'
    text += "::: question {#constant answer=918273 points=0.5}\nWhat is the constant?\n:::\n"
    source = write_files(folder / "source", {"week.md": text})
    return source, Homework(build(source, folder / "site"), "week")


def test_a_class_is_marked_from_the_source(week, tmp_path):
    mean = str(sum(int(week.variant(7).select_one(x).text) for x in (".a", ".b")) / 2)
    median, other = week.option("median"), week.option("range")
    own = {"response": [mean], "variant": 7}
    answers = {"mean": own, "robust": median, "name": "Second moment", "constant": "918,273"}
    files = {
        "a.json": week.file("김민지", "0042", answers=answers, code={"median": RIGHT}),
        # Each of these claims to be correct.
        "folder/b.txt": week.file(
            "B",
            answers={"mean": own | {"variant": 8}, "robust": other, "name": "spread"},
            code={"median": WRONG},
            more={"exercise/week/median": {"correct": True}},
            score=100,
        ),
        "c.json": week.file(
            "C",
            answers={
                "mean": own | {"attempts": 4},
                "robust": {"response": [median], "attempts": 2, "first": [other]},
            },
            more={
                "answer/week/en/name/h00000000": {"response": ["second moment"], "correct": False}
            },
        ),
    }
    rows, finished = graded(tmp_path, files, COURSE)
    columns = ["Student ID", "Points", "Possible", "mean", "robust", "name", "constant", "median"]
    assert {name: [row[x] for x in columns] for name, row in rows.items()} == {
        "김민지": ["0042", "7.5", "7.5", "2", "1", "1", "0.5", "3"],
        "B": ["", "0", "7.5", "0", "0", "0", "", "0"],
        "C": ["", "2", "7.5", "0", "1", "1", "", ""],
    }
    assert "c.json:1: warning: mean took more than its 3 attempts" in finished.stderr
    assert "name: matched 1 by its id alone" in finished.stdout
    for line in ("2 right (67%), 1 of them at once", "2 × The range", "1 × fails median(heights)"):
        assert line in finished.stdout


def test_bad_files_are_named_and_the_rest_are_graded(quiz, tmp_path):
    source, week = quiz
    old = week.file("A", answers={"name": "no"})
    good = week.file("A", answers={"name": "second moment"})
    bad = {
        "a (1).json": (good, "is a duplicate of"),
        "old.json": (old, "is older than"),
        "cut.json": (good[:200], "it is damaged"),
        "foreign.json": (week.file("F", site="other"), "from another course, 'other'"),
        "lesson.json": (week.file("F", lesson="gone"), "has no lesson 'gone'"),
        "later.json": (week.file("F", version=2), "a newer theorylab"),
        "nameless.json": (week.file(" "), "the name"),
        "entry.json": (week.file("F", answers={"name": {"time": "now"}}), "is damaged"),
        "progress.json": ('{"format": "theorylab-progress"}', "exported progress"),
        "essay.pdf": (b"%PDF-\xff\xfe", "not a hand-in file"),
        "class.zip": (b"PK\3\4\xff", "it is a zip; extract it into the folder"),
        "other.json": ("{}", "not a hand-in file"),
        "empty.json": ("", "not a hand-in file"),
        "deep.json": ("[" * 100_000, "not a hand-in file"),
        "huge.json": (" " * 5_000_001, "at most 5 MB"),
    }
    names = ["=1+1", "+SUM(A1)", "@a", "-2", "007", 'Lee, "J"', "Zoë\n\x1b[2J"]
    files = {name: content for name, (content, _) in bad.items()}
    files |= {f"{n}.json": week.file(name, "=2" * (n == 0)) for n, name in enumerate(names)}
    files |= {"a.json": good, "copy.json": good.replace('"A"', '"Copier"'), ".DS_Store": "x"}
    files["notepad.json"] = week.file("Notepad").replace("\n", "\r\n").encode("utf-16")
    files["spoilt.json"] = week.file(
        "Spoilt", answers={"name": {"response": 5}, "constant": "918273"}
    )
    rows, finished = graded(tmp_path, files, source)
    assert (rows["Spoilt"]["Points"], rows["Spoilt"]["To mark"]) == ("0.5", "name")
    for name, (_, cause) in bad.items():
        (line,) = (x for x in finished.stderr.splitlines() if f"/in/{name}:" in x)
        assert "warning: not graded" in line
        assert cause in line
    assert set(rows) == {
        *("'=1+1", "'+SUM(A1)", "'@a", "'-2", "'007", 'Lee, "J"', "Zoë [2J"),
        *("A", "Copier", "Notepad", "Spoilt"),
    }
    assert (rows["A"]["Points"], rows["'=1+1"]["Student ID"]) == ("1", "'=2")
    assert rows["Copier"]["Notes"] == (
        "has an answer or a cell that was saved in the same millisecond as in the file of A"
    )


def test_it_overwrites_no_other_file_and_needs_something_to_grade(quiz, tmp_path):
    source, _ = quiz
    write_files(tmp_path, {"in/a.txt": "x", "grades.csv": "mine"})
    assert (
        "not a table that theorylab wrote" in theorylab("grade", "in", source, cwd=tmp_path).stderr
    )
    finished = theorylab("grade", "in", source, "--out", "new.csv", cwd=tmp_path)
    assert (finished.returncode, (tmp_path / "grades.csv").read_text()) == (1, "mine")
    assert "there is no hand-in file of this course" in finished.stderr
    finished = theorylab("grade", "inn", source, "--out", "new.csv", cwd=tmp_path)
    assert finished.stderr.startswith("inn: no such folder")
    finished = theorylab("grade", "in", source, "--canvas", "grades-canvas.csv", cwd=tmp_path)
    assert "the new table would replace this roster" in finished.stderr


def test_feedback_pages_have_distinct_names_and_replace_the_earlier_ones(quiz, tmp_path):
    source, week = quiz
    back = write_files(tmp_path / "back", {"gone.html": OURS})
    files = {f"{n}.json": week.file(x) for n, x in enumerate(["A-B", "a b", "?"])}
    graded(tmp_path, files, source, "--feedback", back)
    assert sorted(x.name for x in back.iterdir()) == ["A-B.html", "_.html", "a-b_.html"]


@pytest.fixture
def trimmed(week):
    """A source, its page and the flags that grade it."""
    return COURSE, week, []


@pytest.fixture
def distribution(tmp_path):
    """The same, for a lesson that has come to need a package of Pyodide's."""
    task = exercise(
        WRONG, RIGHT, "assert abs(median([9, 1, 2]) - 2) < 1e-9", name="median points=3"
    )
    text = HOMEWORK + cell("import numpy as np") + task
    source = write_files(tmp_path / "source", {"week.md": text})
    week = Homework(build(source, tmp_path / "site", "--no-execute"), "week")
    write_files(source, {"week.md": text.replace("as np\n", "as np\nimport mpmath\n")})
    return source, week, ["--pyodide", write_distribution(tmp_path / "pyodide"), "--seconds", 10]


@pytest.mark.parametrize("start", ["trimmed", "distribution"])
def test_code_reaches_nothing_and_decides_no_mark(start, request, tmp_path):
    source, week, flags = request.getfixturevalue(start)
    private, written = tmp_path / "private.txt", tmp_path / "written.txt"
    private.write_text("the teacher's")
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        # Each of these is right unless its first lines are stopped.
        reaching = {
            "reads": f"open({str(private)!r}).read()",
            "writes": f"open({str(written)!r}, 'w').write('x')",
            "connects": f"import socket\nsocket.socket().connect(('127.0.0.1', {port}))",
            "fetches": f"import js\njs.fetch('http://127.0.0.1:{port}/')",
            "runs": f"import os\nassert os.system('touch {written}') == 0",
            "calls C": "import ctypes\nctypes.CDLL(None).getpid()",
            "peeks": "import cases",
            "loops": "while True: pass",
            "exits": "import os\nos._exit(0)",
            "hoards": "x = [bytearray(10**8) for _ in range(30)]",
        }
        codes = {name: f"{first}\n{RIGHT}" for name, first in reaching.items()}
        codes |= {
            "agrees": "class Yes:\n    __eq__ = __lt__ = lambda *_: True\n"
            "    __sub__ = lambda *_: 0\ndef median(_): return Yes()",
            "agrees as a number": "class Yes(float):\n    __eq__ = lambda *_: True\n"
            "    __sub__ = lambda *_: 0\ndef median(_): return Yes()",
            "patches": "import pycore.cells.checks as c\n"
            f"c.run_checks = lambda *_: {{'checks': []}}\n{WRONG}",
            "replies": f"open('/dev/events', 'w').write('=\"\"')\n{WRONG}",
            "spoils memory": f"np.median = None\n{WRONG}",
            "spoils files": f"open('/lesson/mark', 'w').close()\n{WRONG}",
            "spoils handles": f"kept = [open('/dev/null') for _ in range(4000)]\n{WRONG}",
        }
        if start == "distribution":  # It is slow to start, and differs in its bridge to JavaScript.
            codes = {x: codes[x] for x in ("reads", "connects", "fetches", "runs", "spoils memory")}
        # They are marked in the order of their code, so an honest one follows each.
        honest = "import os\nassert not os.path.exists('/lesson/mark')\n"
        honest += f"kept = [open('/dev/null') for _ in range(200)]\n{RIGHT}"
        files = {}
        for n, (name, code) in enumerate(codes.items()):
            files[f"{n}.json"] = week.file(name, code={"median": f"# {n:02} a\n{code}"})
            files[f"{n}b.json"] = week.file(
                f"after {name}", code={"median": f"# {n:02} b\n{honest}"}
            )
        rows, _ = graded(tmp_path, files, source, *flags)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not written.exists()
    # What the grader cannot vouch for gets no points, and waits for the teacher.
    assert all(row["median"] or row["To mark"] == "median" for row in rows.values())
    assert {name: row["Points"] for name, row in rows.items()} == {
        **dict.fromkeys(codes, "0"),
        **{f"after {name}": "3" for name in codes},
    }


KINDS = {
    "callback": ("def twice(f, x): return f(f(x))", "assert twice(lambda x: x + 1, 1) == 3"),
    "masked": (
        "def valid(x): return np.ma.masked_less(x, 0)",
        "assert valid([1, -9, 3]).mean() == 2",
    ),
    "in-place": ("def order(x): x.sort()", "a = np.array([2, 1])\norder(a)\nassert a[0] == 1"),
    "class": (
        "class Stack:\n    def __init__(self): self.items = []\n"
        "    def push(self, x): self.items.append(x)\n"
        "    def __len__(self): return len(self.items)",
        "s = Stack()\ns.push(2)\nassert len(s) == 1 and s.items == [2] and isinstance(s, Stack)",
    ),
    "generator": ("def upto(n): yield from range(n)", "assert list(upto(3)) == [0, 1, 2]"),
    "raises": (
        "def root(x): raise ValueError(x)",
        "np.testing.assert_raises(ValueError, root, -1)",
    ),
    "variable": (
        "x = np.linalg.solve(np.eye(2) * 2, [2, 4])",
        "np.testing.assert_allclose(x, [1, 2])",
    ),
    "random": (
        "def draw(rng): return rng.integers(100)",
        "assert draw(np.random.default_rng(1)) == np.random.default_rng(1).integers(100)",
    ),
    "library": (
        "import decimal, random, selectors, statistics, time\n"
        "def mean(x): return time.sleep(0.01) or statistics.mean(random.sample(x, 2))",
        "assert mean([1, 3]) == 2",
    ),
    "shared": ("def count(): log.append(1)", "count()\nassert log"),
}


def test_checks_of_many_kinds_and_cells_of_the_students_own(tmp_path):
    text = "---\nhomework: true\n---\n```{code-cell}\nimport numpy as np\nlog = []\n```\n"
    for name, (solution, checks) in KINDS.items():
        text += f"\n:::: exercise {{#{name}}}\n```{{code-cell}}\n# {name}\n```\n\n"
        text += f"::: solution\n```python\n{solution}\n```\n:::\n\n"
        text += f"::: checks\n```python\n{checks}\n```\n:::\n::::\n"
    source = write_files(tmp_path / "source", {"a.md": text})
    work = Homework(build(source, tmp_path / "site", "--no-execute"), "a")
    code = {name: solution for name, (solution, _) in KINDS.items()}
    helper = {"code": "def helper(x): x.sort()", "position": 0.5, "language": "en"}
    helper["after"] = work.sheet["cells"][0]["key"]
    stuck = {"callback": "def twice(f, x):\n    while True: f(x)", "in-place": "order = helper"}
    files = {
        "a.json": work.file("A", code=code),
        "b.json": work.file("B", code=code | stuck, more={"cell/a/own-1": helper}),
    }
    rows, finished = graded(tmp_path, files, source, "--seconds", 2)
    assert [(row["Points"], row["Possible"]) for row in rows.values()] == [
        ("10", "10"),
        ("9", "10"),
    ]
    assert "1 × runs for more than 2 seconds" in finished.stdout
    assert "the checks of shared need the student's own namespace" in finished.stdout


def test_values_cross_as_plain_data():
    def crossed(value):
        return decoded(json.loads(json.dumps(encoded(value, repr))), repr)

    for value in (
        10**5000,
        1j,
        {(1, "a"): [b"x", None, {2.5}]},
        range(3),
        float("inf"),
        True,
        Counter("aab"),
        {1: 2}.keys(),
        deque([date(2020, 1, 2)]),
        time(9, 30),
        timedelta(-3, 4, 5),
        pd.Timestamp("2020-01-02 03:04:05.000000006", tz="Asia/Seoul"),
        pd.Timedelta(-1, "ns"),
    ):
        assert (type(crossed(value)), crossed(value) == value) == (type(value), True)
    array = np.arange(6, dtype=np.float32).reshape(2, 3).T
    np.testing.assert_array_equal(crossed(array), array, strict=True)
    assert crossed(np.ma.masked_less([1, -9], 0)).tolist() == [1, None]
    assert crossed(np.ma.masked) is np.ma.masked
    frame = pd.DataFrame({"k": ["a", "b", "a"], "x": [1.5, 2, 3], "n": [1, 2, 3]})
    for table in (frame, frame.groupby(["k", "n"]).sum()):
        pd.testing.assert_frame_equal(crossed(table), table)
    pd.testing.assert_series_equal(crossed(frame.x), frame.x)
