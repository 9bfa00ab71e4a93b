"""Assignments for nbgrader, otter and Quarto Live. The first two judge our scores themselves."""

import json

import pytest

from tests.grade import other_graders
from tests.grade.hand_ins import Homework, graded
from tests.load.books import code, notebook, text
from tests.load.hidden import raw
from tests.load.test_assignments import question, role
from tests.published import built

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
HIDDEN = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS".format
NBGRADER = [
    text("# Squares"),
    code(
        "def squares(n):\n    ### BEGIN SOLUTION\n    if n < 1: raise ValueError('quokka')\n"
        "    return [x * x for x in range(1, n + 1)]\n    ### END SOLUTION",
        **role("squares", solution=True),
    ),
    code(
        f"assert squares(2) == [1, 4]\n{HIDDEN('assert squares(11)[-1] == 121  # quokka')}",
        **role("values", grade=True, locked=True, points=2),
    ),
    code(
        "try:\n    squares(0)\nexcept ValueError:\n    pass\nelse:\n    raise AssertionError",
        **role("refuses", grade=True, locked=True, points=1),
    ),
    code(
        "def total(n):\n    ### BEGIN SOLUTION\n    return sum(squares(n))\n    ### END SOLUTION",
        **role("total", solution=True),
    ),
    code(
        "kept = squares\ndel squares\ntry:\n    total(1)\nexcept NameError:\n    pass\n"
        "else:\n    raise AssertionError\nfinally:\n    squares = kept",
        **role("uses", grade=True, locked=True, points=0.5),
    ),
    code(
        HIDDEN("(total(1) == 1) + 2.0 * (total(3) == 14)"),
        **role("partly", grade=True, locked=True, points=3),
    ),
    text("It is quokka.", metadata=role("why", solution=True, grade=True, points=4)),
]
SQUARES, TOTAL = "def squares(n)", "def total(n)"
RIGHT = f"{SQUARES}:\n    if n < 1: raise ValueError\n    return [x**2 for x in range(1, n + 1)]"
STUDENTS = {
    "right": {SQUARES: RIGHT, TOTAL: f"{TOTAL}: return sum(squares(n))"},
    "short": {SQUARES: f"{SQUARES}: return [1, 4][:n]", TOTAL: f"{TOTAL}: return sum(squares(n))"},
    "apart": {SQUARES: RIGHT, TOTAL: f"{TOTAL}: return 14"},
    "broken": {SQUARES: f"{RIGHT}\n1 / 0", TOTAL: f"{TOTAL}:"},
    "idle": {},
}


def shown(source, value):
    result = {"output_type": "execute_result", "execution_count": 1, "metadata": {}}
    return code(source, result | {"data": {"text/plain": value}})


def config(source, settings):
    return f'""" # BEGIN TEST CONFIG\n{settings}\n""" # END TEST CONFIG\n{source}'


def asked(name, settings, solution, *tests):
    solved = [raw("# BEGIN SOLUTION"), solution, raw("# END SOLUTION")]
    tested = [raw("# BEGIN TESTS"), *tests, raw("# END TESTS")] if tests else []
    return [question(name, *settings), text(f"Do {name}."), *solved, *tested, raw("# END QUESTION")]


def function(body, name="squares"):
    return f"def test_{len(body)}({name}):\n    {body}\n\ntest_{len(body)}({name})"


SOLVED = [
    code(
        f"{SQUARES}:\n    # BEGIN SOLUTION\n"
        "    return [x * x for x in range(1, n + 1)]  # quokka\n    # END SOLUTION"
    ),
    code(f"{TOTAL}:\n    return sum(squares(n)) # SOLUTION"),
]
WHY = asked("why", ["manual: true", "points: 4"], text("It is quokka."))
OTTER = {
    "doctests": [
        raw(
            "# ASSIGNMENT CONFIG\ngenerate: true\n"
            "seed: {variable: seed, autograder_value: 5, student_value: 1}"
        ),
        code("seed = 5"),
        *asked(
            "squares",
            ["points: 3"],
            SOLVED[0],
            shown("squares(2)", "[1, 4]"),
            shown("# HIDDEN\nsquares(seed)[-1]", "25"),
            shown(config("len(squares(1)) == 1", "points: 0.5"), "True"),
        ),
        *asked(
            "total",
            ["all_or_nothing: true"],
            SOLVED[1],
            shown("# HIDDEN\ntotal(1)", "1"),
            shown("# HIDDEN\nx = total(3)\nx", "14"),
        ),
        *WHY,
    ],
    "functions": [
        raw("# ASSIGNMENT CONFIG\ngenerate: true\ntests: {ok_format: false}"),
        *asked(
            "squares",
            ["points: [1, 2]"],
            SOLVED[0],
            code(function("assert squares(2) == [1, 4]")),
            code("# HIDDEN\n" + function("assert squares(3)[2] == 9, 'quokka'")),
        ),
        *asked(
            "total",
            [],
            SOLVED[1],
            code(
                config(function("assert env['total'](3) == 14", "env"), "points: 2\nhidden: true")
            ),
            code(function("assert total(1) == 1", "total")),
        ),
        *WHY,
    ],
    "each": [
        raw("# ASSIGNMENT CONFIG\ngenerate: {seed: 5}"),
        *asked(
            "squares",
            ["points: {each: 2}"],
            SOLVED[0],
            shown("squares(2)", "[1, 4]"),
            shown("# HIDDEN\nsquares(3)[-1]", "9"),
        ),
        code("import random\ndrawn = random.randrange(1000)"),
        *asked("total", [], SOLVED[1], shown("total(3) + drawn", "651")),
        *WHY,
    ],
}


def as_saved(cells):
    """With all that Jupyter writes, which those tools insist on."""
    whole = json.loads(notebook(*cells, kernelspec=KERNEL)) | {"nbformat": 4, "nbformat_minor": 4}
    for cell in whole["cells"]:
        cell.setdefault("metadata", {})
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
    return json.dumps(whole)


def by_us(folder, teachers):
    result = built(folder, {"a.ipynb": teachers}, "--strict")
    assert result.holds(["quokka"]) == []
    work = Homework(result.site, "a")
    cells = json.loads(work.page.select_one("#tl-cells").text)["cells"]
    files = {}
    for name, written in STUDENTS.items():
        starts = (
            (n, y)
            for n, cell in enumerate(cells)
            for x, y in written.items()
            if cell["code"].startswith(x)
        )
        answers = {"why": "Because."} if name == "right" else {}
        files[f"{name}.json"] = work.file(name, code=dict(starts), answers=answers)
    rows, told = graded(folder, files, folder / "source")
    assert (told.stderr, "could forge" in told.stdout) == ("", True)
    assert [row["To mark"] for row in rows.values()] == ["why" * (x == "right") for x in rows]
    return rows


def test_the_scores_are_nbgraders(tmp_path):
    theirs = other_graders.by_nbgrader(as_saved(NBGRADER), STUDENTS)
    rows = by_us(tmp_path, as_saved(NBGRADER))
    assert {x: (float(row["Points"]), float(row["Possible"])) for x, row in rows.items()} == theirs
    assert len(set(theirs.values())) == len(STUDENTS)


@pytest.mark.parametrize("style", OTTER)
def test_the_scores_are_otters(style, tmp_path):
    theirs = other_graders.by_otter(as_saved(OTTER[style]), STUDENTS)
    rows = by_us(tmp_path, as_saved(OTTER[style]))
    assert {
        x: {y: float(row[y]) for y in ("squares", "total")} for x, row in rows.items()
    } == theirs
    assert len({str(x) for x in theirs.values()}) >= 4


def test_what_nbgrader_and_the_older_otter_leave_to_the_teacher(tmp_path):
    files = {
        "a.ipynb": notebook(
            code("plot = 'quokka'", **role("plot", solution=True, grade=True, points=2)),
            text(
                "Be tidy.\n=== BEGIN MARK SCHEME ===\nquokka\n=== END MARK SCHEME ===",
                metadata=role("tidy", task=True, locked=True, points=1),
            ),
            code("### AUTOTEST plot", **role("auto", grade=True, locked=True, points=1)),
        ),
        "b.ipynb": notebook(
            text("Double.\n```\nBEGIN QUESTION\nname: x\npoints: 2\n```"),
            code("x = 2 # SOLUTION"),
            shown("## Hidden Test ##\nx", "2"),
            text("Why?\n```\nBEGIN QUESTION\nname: why\nmanual: true\n```"),
            text("**SOLUTION:** quokka"),
        ),
        "c.ipynb": notebook(
            *asked("draw", ["manual: true", "points: 3"], code("draw = 'quokka' # SOLUTION"))
        ),
    }
    result = built(tmp_path, files)
    assert (result.holds(["quokka"]), len(result.problems_of("a"))) == ([], 1)
    work = {
        "a.json": Homework(result.site, "a").file("A", code={"plot": "plot = 1"}),
        "c.json": Homework(result.site, "c").file("A", code={"draw": "draw = 1"}),
        "b.json": Homework(result.site, "b").file("A", code={0: "x = 2"}, answers={"why": "So."}),
    }
    row = graded(tmp_path, work, tmp_path / "source", "--feedback", tmp_path / "back")[0]["A"]
    assert "quokka" not in (tmp_path / "back/A.html").read_text("utf-8")
    assert (row["Points"], row["Possible"]) == ("2", "10")
    assert row["To mark"] == "a/plot | a/tidy | a/auto | b/why | c/draw"


LIVE = """---
format: live-html
homework: true
---

```{pyodide}
#| exercise: mean
______
```

```{pyodide}
#| setup: true
#| exercise: [mean, top]
n = range(1, 11)
```

```{pyodide}
#| exercise: mean
#| check: true
{"correct": result == solution, "message": "quokka"}
```

::: {.solution exercise="mean"}
```python
sum(n) / len(n)  # quokka
```
:::

```{pyodide}
#| exercise: top
top = ______
```

```{pyodide}
#| exercise: top
#| check: true
{"correct": envir_result["top"] == 10 and "max" in user_code, "message": "So."}
```
"""


def test_quarto_lives_checks_are_run_on_the_result(tmp_path):
    result = built(tmp_path, {"a.qmd": LIVE}, "--no-answers", "--strict")
    assert result.holds(["quokka"]) == []
    work = Homework(result.site, "a")
    files = {
        "a.json": work.file("A", code={"mean": "11 / 2", "top": "top = max(n)"}),
        "b.json": work.file("B", code={"mean": "5", "top": "top = 10"}),
    }
    rows, _ = graded(tmp_path, files, tmp_path / "source")
    assert [(x["mean"], x["top"]) for x in rows.values()] == [("1", "1"), ("0", "0")]


def test_a_quarto_live_setup_runs_unseen_before_each_exercise_that_it_serves(tmp_path):
    page = built(tmp_path, {"a.qmd": LIVE}, "--no-execute").page("a")
    cells = json.loads(page.select_one("#tl-cells").text)["cells"]
    setup = "n = range(1, 11)"
    assert [x["code"].strip() for x in cells] == [setup, "______", setup, "top = ______"]
    assert [x["checks"]["groups"][0]["setup"].strip() for x in cells[1::2]] == [setup, setup]
    assert setup not in page.article.text
