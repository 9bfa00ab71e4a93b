"""Each way in which a lesson's code is run has a desktop's numbers."""

import csv

import pytest

from tests.command import build, theorylab, write_files
from tests.grade.hand_ins import Homework
from tests.pycore.numerics.judge import SEOUL, printed, run_cell
from tests.runtime.harness import request, values
from theorylab.model.needs import Needs
from theorylab.runtime import prepare

HELPER = "import numpy as np\ndef orderings(n): return np.arange(1, n + 1).prod()\n"
ORDERINGS = 1307674368000
HOMEWORK = """---
title: Counting
homework: true
---

```{code-cell} python
import numpy as np
```

:::: exercise Orderings {#orderings}
```{code-cell} python
def orderings(n): ...
def ordered(x): ...
```

::: solution
```python
def orderings(n): return np.arange(1, n + 1).prod()
def ordered(x): return np.sort(x)
```
:::

::: checks
```python
assert orderings(15) == np.prod(range(1, 16)) == 1307674368000
assert np.sort(ordered(np.int32([2, 1]))).dtype == np.int32
```
:::
::::
"""


def test_an_experiment_and_its_modules_also_once_they_are_edited(python):
    asked = request(
        "from helper import orderings\ndef f(): return {'x': orderings(15) + 0 * np.prod([1])}"
    )
    for source, expected in ((HELPER, ORDERINGS), (HELPER.replace("+ 1", "+ 2"), 16 * ORDERINGS)):
        asked["program"]["files"]["helper.py"] = source
        assert values(python.run(**asked)) == {"x": expected}


def test_an_experiment_that_asks_for_floating_point_errors_gets_them(python):
    asked = request("from helper import *\ndef f():\n with np.errstate(all='raise'): inverse(0)")
    asked["program"]["files"]["helper.py"] = "import numpy\ndef inverse(x): numpy.ones(1) / x"
    message = "FloatingPointError: divide by zero encountered in divide"
    assert python.run(**asked)["error"] == {"file": "helper.py", "line": 2, "message": message}


def test_a_cells_modules_and_checks(python):
    asserts = f"assert found == {ORDERINGS}\nassert np.prod(range(1, 16)) == {ORDERINGS}"
    outputs = run_cell(
        python,
        "import numpy as np, counting\nfound = counting.orderings(15)",
        workspace={"folder": "", "modules": {"counting.py": HELPER}},
        checks={"groups": [{"style": "asserts", "code": asserts, "points": 1}], "is_whole": True},
    )
    assert [check["passed"] for check in outputs[-1]["checks"]] == [True, True]


def test_a_warning_names_the_lessons_line_and_is_given_once_for_each(python):
    code = (
        "import numpy as np\nfor _ in range(2):\n    np.log(0)\n    np.int64(2**62) * 4\nnp.log(0);"
    )
    lines = printed(run_cell(python, code))[1].splitlines()
    assert [x.partition(" encountered")[0] for x in lines if "Warning" in x] == [
        "<cell>:3: RuntimeWarning: divide by zero",
        "<cell>:4: RuntimeWarning: overflow",
        "<cell>:5: RuntimeWarning: divide by zero",
    ]


def test_an_error_inside_a_library_says_that_its_step_cannot_be_told(python):
    code = "import numpy as np\nwith np.errstate(all='raise'): np.corrcoef([1, 1], [1, 2])"
    error = run_cell(python, code)[-1]
    assert error["ename"] == "FloatingPointError"
    assert "WebAssembly has no floating-point flags" in error["evalue"]


def test_the_grader(tmp_path):
    source = write_files(tmp_path / "source", {"week.md": HOMEWORK})
    week = Homework(build(source, tmp_path / "site", "--no-answers"), "week")
    right = f"{HELPER}def ordered(x): return np.sort(x)"
    codes = {"right": right, "narrow": right.replace("prod()", "prod(dtype=np.int32)")}
    files = {f"{x}.json": week.file(x, code={"orderings": code}) for x, code in codes.items()}
    out = tmp_path / "grades.csv"
    finished = theorylab("grade", write_files(tmp_path / "in", files), source, "--out", out)
    assert finished.returncode == 0, finished.stderr
    rows = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    assert {row["Name"]: row["orderings"] for row in rows} == {"right": "1", "narrow": "0"}


def test_an_experiment_has_time_zones(tmp_path):
    files = {
        "lesson.md": "---\ntitle: Noon\n---\n\n::: experiment f\n:::\n",
        "lesson.py": f"{SEOUL}def f(): return {{'time': there.strftime('%H:%M %Z')}}",
    }
    site = build(write_files(tmp_path / "source", files), tmp_path / "site")
    assert "23:00 EDT" in (site / "en/lesson.html").read_text("utf-8")
    assert list(site.glob("assets/*tzdata*"))


@pytest.mark.parametrize("module", ["datetime", "pycore"])
def test_no_other_lesson_loads_them(module):
    assert not [name for name in prepare(Needs(frozenset({module}))).files if "tzdata" in name]
