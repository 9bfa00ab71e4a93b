"""Whatever a student has tried on the way, the page's verdict on their code is the grader's."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.command import build, write_files
from tests.grade.hand_ins import HOMEWORK, graded
from tests.published import cell, exercise
from tests.reader import downloaded, press, stored

OPENING = (
    "import numpy as np\nfrom collections import Counter, defaultdict\nnp.random.seed(3)\nlog = []"
)
# The starter, the checks, the right answers with the teacher's first, and then the wrong ones.
EXERCISES = {
    "count": (
        "def count(x): pass",
        "assert count([1, 1, (2, 3)]) == {1: 2, (2, 3): 1}\nassert not count([])",
        [
            "def count(x): return {y: x.count(y) for y in x}",
            "count = Counter",
            "def count(x):\n  d = defaultdict(int)\n  for y in x: d[y] += 1\n  return d",
        ],
        ["def count(x): return {str(y): x.count(y) for y in x}"],
    ),
    "common": (
        "def tally(x): pass",
        "assert tally('aab').most_common(1) == [('a', 2)] and tally('')['z'] == 0",
        ["def tally(x): return Counter(x)", "from collections import Counter as tally"],
        ["def tally(x): return dict(Counter(x))"],
    ),
    "seeded": (
        "def draw(): pass",
        "np.random.seed(0)\nfirst = draw()\nnp.random.seed(0)\nassert first == np.random.rand()",
        ["def draw(): return np.random.rand()", "draw = np.random.random"],
        ["def draw(): return 0.5"],
    ),
    "passing": (
        "def at(f, x): pass",
        "assert at(np.sqrt, 4) == 2 and at(lambda x: [x], 1) == [1] and at(str, 1) == '1'",
        ["def at(f, x): return f(x)", "def at(f, x): return next(map(f, [x]))"],
        ["def at(f, x): return f(f(x))"],
    ),
    "borrowing": (
        "import math\ndef root(x): pass",
        "assert math.isclose(root(2) ** 2, 2)",
        [
            "import math\ndef root(x): return math.sqrt(x)",
            "root = lambda x: x**0.5",
            "root = np.sqrt",
        ],
        ["def root(x): return x / 2"],
    ),
    "state": (
        "def note(): pass",
        "note()\nassert log == [1]",
        ["def note(): log.append(1)", "def note():\n  global log\n  log += [1]"],
        ["log.append(1)\ndef note(): log.append(1)"],
    ),
    "keys": (
        "def keys(d): pass",
        "assert keys({np.int64(1): 2}) == {1}",
        ["def keys(d): return set(d)", "def keys(d): return d.keys()"],
        ["def keys(d): return list(d)"],
    ),
}
ALWAYS_WRONG = ["# nothing", "raise ValueError", "def ("]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checker")
    tasks = (exercise(x[0], x[2][0], x[1], name=name) for name, x in EXERCISES.items())
    write_files(folder, {"source/a.md": HOMEWORK + cell(OPENING) + "".join(tasks)})
    build(folder / "source", folder / "site", "--strict")
    return folder


def check(page, name, code):
    box = page.locator(f"#{name} [data-cell]")
    box.locator(".cell-code").click()
    box.get_by_role("textbox").fill(code)
    press(box, "run")
    expect(page.locator("[data-state=waiting], [data-state=running]")).to_have_count(0)
    stored(page)
    return box.locator(".cell-solved").is_visible()


def test_right_work_passes_in_both_places_and_wrong_work_in_neither(visit, folder):
    chance, files, expected = random.Random(0), {}, {}
    # Each student goes on from all that those before have tried, in the same Python.
    page = visit(folder / "site", "en/a.html")
    page.fill("[name=student]", "Anyone")
    for student in range(6):
        own = {}
        for name, (_, _, right, wrong) in EXERCISES.items():
            tries = [
                chance.choice(right + wrong + ALWAYS_WRONG) for _ in range(chance.randrange(3))
            ]
            # The first three students end with each of the right answers.
            tries.append(
                right[student % len(right)]
                if student < 3
                else chance.choice(right[:1] + wrong + ALWAYS_WRONG)
            )
            assert [check(page, name, code) for code in tries] == [x in right for x in tries], tries
            own[name] = str(int(tries[-1] in right))
        file = json.loads(downloaded(page.locator(".hand-in button")).path().read_bytes())
        files[f"{student}.json"] = json.dumps(file | {"name": f"S{student}"})
        expected[f"S{student}"] = own
    rows, told = graded(folder, files, folder / "source")
    assert {x: {name: row[name] for name in EXERCISES} for x, row in rows.items()} == expected
    assert "the checks of seeded, state need the student's own namespace" in told.stdout
