"""The cell runner, on the host."""

import base64
import re
import sys

import pytest

from pycore.cells import kernel, outlet, scanning
from theorylab.compile.outputs import settled
from theorylab.load import cell_program


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs cells in one new namespace, and gives the outputs of the last."""
    monkeypatch.setattr(kernel, "_kernel", kernel.Kernel())
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setattr("builtins.input", input)
    # These two change a process for good, and later tests need its network.
    monkeypatch.setattr(kernel.network, "serve", lambda *_: None)
    monkeypatch.setattr(kernel.listings, "watch", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    kernel._kernel.enter(
        {"folder": "", "modules": {"own_tools.py": "def f(): 1 / 0"}}, str(tmp_path)
    )

    def run(*codes, **more):
        if "checks" in more:
            group = {"style": "asserts", "code": more["checks"], "points": 1}
            more["checks"] = {"groups": [group], "is_whole": True}
        for number, code in enumerate(codes, 1):
            events = []
            kernel.run({"name": f"<cell {number}>", "code": code, **more}, events.append)
        run.events = events
        return settled(events)

    return run


def texts(outputs):
    return [x.get("text") or x.get("subject") or x["data"]["text/plain"] for x in outputs]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("print(1); x = 2\nx + 1", ["1\n", "3"]),
        ("1 + 1;  # hidden", []),
        ("None", []),
        ("display(1, 'a')", ["1", "'a'"]),
        ("x = (7\n% 4)\nx", ["3"]),
        ("s = '''\n%time\n!ls'''\nlen(s)", ["10"]),
        ("%matplotlib inline\n%config A.b = 'c'\n5", ["5"]),
        ("!ls 'it\nif True:\n    !wget a\n%nosuch", ["ls 'it", "wget a", "%nosuch"]),
        ("%%capture got\nprint(1)", []),
        ("%%writefile a.txt\nx", ["Writing a.txt\n"]),
        ("import pickle\nclass A: pass\ntype(pickle.loads(pickle.dumps(A()))).__name__", ["'A'"]),
        (
            "from IPython.display import clear_output\nprint(1)\nclear_output(True)\nprint(2)",
            ["2\n"],
        ),
    ],
)
def test_outputs(run, code, expected):
    assert texts(run(code)) == expected


def test_timing_magics_run_the_code_and_report(run):
    timed, value = texts(run("n = 20", "%time m = n + 1\nm"))
    assert re.fullmatch(r"CPU times: .*\nWall time: .*\n", timed) and value == "21"
    assert texts(run("calls = []", "%timeit -n 3 -r 2 calls.append(1)\nlen(calls)"))[1] == "6"
    assert texts(run("%%time\nx = 4\nx"))[1] == "4"


def test_pip_says_what_is_there(run):
    outputs = run("%pip install -q numpy\n!pip install 'no-such>=1' numpy")
    assert [(x["about"], x["subject"]) for x in outputs] == [
        ("installed", "numpy"),
        ("install", "no-such"),
    ]
    assert scanning.to_install("pip install -U -r a.txt 'b>=1' c==2 git+https://d # e") == [
        "b>=1",
        "c==2",
    ]


def test_a_traceback_has_the_readers_lines_and_the_authors_alone(run):
    (error,) = run("import json, own_tools\ndef g(_): own_tools.f()", "\njson.dumps(g, default=g)")
    places = [x.split(",")[:2] for x in error["traceback"] if x.startswith("  File")]
    assert places == [
        ['  File "<cell 2>"', " line 2"],
        ['  File "<cell 1>"', " line 2"],
        ['  File "own_tools.py"', " line 1"],
    ]
    assert (error["ename"], error["line"]) == ("ZeroDivisionError", 2)
    assert run("x = 1\ndef f(:")[0]["line"] == 2
    assert run("input('Name?')")[0]["hint"] == "input"
    assert run("raise SystemExit(1)")[0]["ename"] == "SystemExit"


def test_a_flood_keeps_its_start_its_end_and_its_error(run):
    start, remark, end, error = run("for i in range(200_000): print(i)\n1 / 0")
    assert len(start["text"]) == outlet.MOST_CHARACTERS
    assert (remark["about"], end["text"][-7:], error["ename"]) == (
        "flood",
        "199999\n",
        "ZeroDivisionError",
    )
    assert len(run.events) < 2 * outlet.PROMPT_EVENTS
    assert len(run("for i in range(1000): display(i)")) == outlet.MOST_DISPLAYS + 1


def test_a_progress_bar_is_no_flood(run):
    (bar,) = run("for i in range(20_000): print(f'\\r{i:>70}', end='')")
    assert bar["text"].endswith(" 19999")


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("%matplotlib inline\n%timeit 1\n%run a.py\n%nosuch", False),
        ("from IPython.display import Audio, HTML", False),
        ("import cv2\ncv2.Video", False),
        ("%whos", True),
        ("from IPython.display import Video", True),
        ("import IPython.display as ipd\nipd.Code('1')", True),
        ("from IPython.display import *\nJSON({})", True),
    ],
)
def test_only_a_lesson_that_needs_ipython_gets_it(code, needed):
    implied = cell_program.implied_imports(cell_program.joined_tree([code]), set())
    assert ("IPython" in implied) == needed


def test_a_script_or_a_notebook_that_is_run(run, tmp_path):
    (tmp_path / "bad.py").write_text("early = 1\n1 / 0")
    (error,) = run("%run bad.py")
    assert '  File "bad.py", line 2, in <module>' in error["traceback"]
    assert texts(run("early, '__file__' in globals()")) == ["(1, False)"]
    assert "'absent.py'" in run("%run absent.py")[0]["evalue"]
    cells = '[{"cell_type": "code", "source": ["late = 2\\n", "late"]}]'
    (tmp_path / "other.ipynb").write_text(f'{{"cells": {cells}}}')
    assert texts(run("%run other.ipynb\nlate + 1")) == ["2", "3"]


def test_a_module_is_reloaded_though_its_size_and_second_are_the_same(run, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    cells = ["%%writefile twice.py\nx = 1", "import twice", "%%writefile twice.py\nx = 2"]
    assert texts(run(*cells, "import importlib\nimportlib.reload(twice).x")) == ["2"]


def test_a_huge_value_is_cut(run):
    (text,) = texts(run("[[[0] * 1000] * 1000] * 1000"))
    assert (len(text), text[-1]) == (100_001, "…")


def test_json_is_shown_as_text(run):
    assert texts(run("from IPython.display import JSON\nJSON({'키': 1})")) == ['{\n  "키": 1\n}']


def test_help_and_the_profiler_print_what_jupyter_pages(run):
    assert texts(run("def f(x):\n    'Halves.'", "f?")) == ["f(x)\n\nHalves.\n"]
    assert "def f(x):" in texts(run("def f(x): pass", "f??"))[0]
    assert "(f)" in texts(run("%prun -s calls f(1)"))[0]


def test_figures_and_tables(run):
    code = "import matplotlib.pyplot as plt\nplt.switch_backend('module://pycore.cells.figures')"
    (figure,) = run(code, "plt.plot([1, 2]); plt.title('Rise');")
    assert base64.b64decode(figure["data"]["image/png"]).startswith(b"\x89PNG")
    assert figure["metadata"]["image/png"]["alt"] == "Rise"
    assert len(run("figure, axes = plt.subplots()\nfigure")) == 1
    assert ["data" in x for x in run("plt.plot([1])\nplt.show()\nprint(1)")] == [True, False]
    (table,) = run("import pandas\npandas.DataFrame({'a': [7]})")
    assert "<td>7</td>" in table["data"]["text/html"]


@pytest.mark.parametrize(
    ("checks", "facts"),
    [
        (
            "assert f([1]) == 3, 'Why'",
            {"call": "f([1])", "expected": "3", "got": "2", "message": "Why"},
        ),
        ("assert 3 < f(x=[1])", {"call": "f(x=[1])", "expected": "> 3", "got": "2"}),
        (
            "y = f([1])\nassert abs(2.5 - y) < 0.1",
            {"call": "f([1])", "expected": "≈ 2.5", "got": "2"},
        ),
        (
            "import numpy as np\nassert np.allclose(f([1]), np.float64(1))",
            {"call": "f([1])", "expected": "≈ 1.0", "got": "2"},
        ),
        (
            "for n in (1, 2, 3):\n    assert f([0] * n) == 2",
            {"call": "f([0, 0])", "expected": "2", "got": "3"},
        ),
        (
            "y = f(5)\nassert y",
            {"call": "f(5)", "error": "AttributeError: 'int' object has no attribute 'append'"},
        ),
    ],
)
def test_a_failed_check_tells_the_input_and_both_sides(run, checks, facts):
    run("def f(x):\n    x.append(0)\n    return len(x)", checks=f"assert f([]) == 1\n{checks}")
    passed, failed = run.events[-1]["checks"]
    assert passed == {"source": "f([]) == 1", "line": 1, "passed": True, "group": 0}
    assert {x: failed[x] for x in failed.keys() - {"source", "line", "group"}} == facts | {
        "passed": False
    }


def test_checks_and_rehearsals_leave_no_names(run):
    run("a = 1", checks="b = 2\nassert a")
    run("c = 3", rehearsal=True)
    assert texts(run("[x for x in 'abc' if x in globals()]")) == ["['a']"]


def test_a_failed_check_shows_a_long_row_on_one_line(run):
    run("import numpy as np", checks="assert np.allclose(np.arange(12) / 8 + 1e-4, 0)")
    (failed,) = run.events[-1]["checks"]
    assert failed["got"].startswith("array([")
    assert "\n" not in failed["got"]


def test_starting_afresh_undoes_files_and_settings(run, tmp_path):
    for name in ("log.txt", "old.txt"):
        (tmp_path / name).write_text("given")
    first = """
import decimal, os, sqlite3, warnings, numpy as np
with open("log.txt", "a") as log: log.write("+")
os.rename("old.txt", "new.txt")
os.makedirs("out/deep"); os.chdir("out")
base = sqlite3.connect("deep/a.db"); base.execute("create table t (x)"); base.close()
with open("../log.txt") as log: print(log.read(), np.array([1 / 3]), decimal.Decimal(1) / 3)
np.geterr(), warnings.filters[0], 1 / 3, np.float64(1 / 3)"""
    later = """%precision 2
np.seterr(all="raise"); warnings.simplefilter("error"); decimal.getcontext().prec = 2"""
    expected = texts(run(first, undoable=True))
    run(later)
    assert texts(run(first, afresh=True)) == expected
    assert expected[0].startswith("given+ [0.33333333]")


@pytest.mark.parametrize(
    "once",
    [
        "os.makedirs('out/a-master'); os.rename('out/a-master', 'out/a')",
        "os.mkdir('out'); os.symlink('../raw', 'out/link')",
        "shutil.copytree('raw', 'out'); shutil.rmtree('raw')",
        "os.rename('raw', 'out')",
        "open('raw/deep/a.csv', 'w').close(); os.chmod('raw/deep/a.csv', 0o444)",
    ],
)
def test_starting_afresh_lets_a_cell_set_up_its_folders_again(run, tmp_path, once):
    (tmp_path / "raw/deep").mkdir(parents=True)
    (tmp_path / "raw/deep/a.csv").write_text("given")
    code = f"import os, shutil\nprint(os.path.exists('out'), open('raw/deep/a.csv').read())\n{once}"
    assert "".join(texts(run(code, undoable=True))) == "False given\n"
    assert "".join(texts(run(code, afresh=True))) == "False given\n"
