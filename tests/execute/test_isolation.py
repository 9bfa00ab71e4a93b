"""A lesson's Python has a process to itself, and cannot outlast or flood the build."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.builder.sites import built
from tests.command import theorylab, wait_until, write_files
from theorylab import limits
from theorylab.builder import Builder
from theorylab.model.problems import SourceError

MEDDLER = """
import builtins, decimal, math, os, sys, warnings
import numpy as np

seen = " ".join(map(str, [
    decimal.Decimal(1) / decimal.Decimal(7), math.pi, np.array([1 / 3]), hasattr(builtins, "left"),
    os.environ.get("LEFT"), os.path.exists("../left"), sys.getrecursionlimit(),
    np.random.get_state()[1][0] == 5,
]))
decimal.getcontext().prec = 3
math.pi = builtins.left = 3
np.set_printoptions(precision=1)
np.random.seed(5)
os.environ["LEFT"] = "yes"
open("../left", "w").close()
sys.setrecursionlimit(500)
"""
FRESH = "0.1428571428571428571428571429 3.141592653589793 [0.33333333] False None False 1000 False"


@pytest.fixture(params=["fork", "no fork"])
def environment(request, tmp_path):
    """The second is as on Windows."""
    if request.param == "fork":
        return dict(os.environ)
    folder = write_files(tmp_path / "system", {"sitecustomize.py": "import os\ndel os.fork"})
    return os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{os.environ.get('PYTHONPATH', '')}"}


def test_no_lesson_sees_what_another_did(source, tmp_path, environment):
    for name in "abc":
        write_files(source, {f"{name}.md": "It saw {{ seen }}.", f"{name}.py": MEDDLER})
    finished = theorylab("build", source, "--out", tmp_path / "site", env=environment)
    assert (finished.returncode, finished.stderr) == (0, "")
    for name in "abc":
        assert FRESH in (tmp_path / f"site/en/{name}.html").read_text("utf-8")


def test_no_experiment_fails_for_what_another_did_in_the_browsers_python(source):
    code = """from decimal import Decimal, getcontext
seventh = float(Decimal(1) / 7)
context = getcontext()
context.prec = 3
def f(): return {"seventh": seventh}"""
    for name in "ab":  # Alike, since either may run first.
        write_files(source, {f"{name}.md": "::: experiment f\n:::", f"{name}.py": code})
    site = built(source)
    assert isinstance(site, dict), site
    assert all(b'data-value="0.142857' in site[f"en/{name}.html"] for name in "ab")


def test_each_lessons_cells_get_a_new_python_though_node_is_reused(source):
    code = """import math, os
print("Seen by %d:", hasattr(math, "mark"), os.path.exists("/tmp/mark"))
math.mark = open("/tmp/mark", "w")"""
    cell = f"```{{code-cell}} python\n{code}\n```"
    site = built(write_files(source, {f"u{n}.md": cell % n for n in range(3)}))
    assert all(b"Seen by %d: False False" % n in site[f"en/u{n}.html"] for n in range(3))


def test_no_experiment_passes_for_what_another_did_in_the_browsers_python(source):
    code = """import math, sys
works = sys.platform != "emscripten" or hasattr(math, "shim")
def f(): return {"works": works}"""
    shim = "import math\nmath.shim = True\ndef f(): return {'works': True}"
    with Builder(write_files(source, {"a.md": "::: experiment f\n:::", "a.py": shim})) as builder:
        builder.catalogue()
        write_files(source, {"a.py": code})
        with pytest.raises(SourceError, match="results differ"):
            builder.catalogue()


@pytest.mark.parametrize(
    "flood", ["print('가' * 1000)", "sys.stderr.buffer.write(b'x' * 3000)"], ids=["text", "bytes"]
)
def test_a_flood_of_output_is_cut(source, flood):
    code = f"import sys\nfor _ in range(10_000): {flood}\nvalue = 1"
    quiet = {"b.md": "{{ 1 }}", "b.py": "print('still heard')"}
    finished = theorylab(
        "check", write_files(source, {"a.md": "{{ value }}", "a.py": code} | quiet)
    )
    assert finished.returncode == 0
    assert 0 < len(finished.stderr.encode()) - limits.PRINTED_BYTES < 200
    assert finished.stderr.count("a.py printed more than 100 KB") == 1
    assert "still heard" in finished.stderr


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("while True: abs(1)", "did not finish in 2 seconds"),
        ("sum(range(10**15))", "did not finish in 2 seconds"),
        ("import os; os.abort()", "stopped abruptly"),
    ],
)
def test_the_line_that_was_running_is_blamed(source, monkeypatch, statement, cause):
    monkeypatch.setattr(limits, "PYTHON_SECONDS", 2)
    files = {"a.md": "{{ 1 }}", "a.py": "import 도구.helper", "도구/helper.py": f"\n\n{statement}"}
    assert built(write_files(source, files)) == f"/도구/helper.py:3: the lesson's Python {cause}"


def test_a_killed_build_leaves_nothing_running(source, tmp_path, environment):
    begun, scratch = tmp_path / "begun", tmp_path / "scratch"
    scratch.mkdir()
    code = f"open({str(begun)!r}, 'w')\nwhile True: pass"
    write_files(source, {"a.md": "{{ 1 }}", "a.py": code})
    command = [sys.executable, "-m", "theorylab", "check", source]
    environment["TMPDIR"] = str(scratch)
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment) as build:
        wait_until(begun.exists)
        assert psutil.Process(build.pid).children()
        build.kill()
        # They all inherit stderr, so it ends only once they all have.
        assert build.communicate(timeout=60)[1] == b""
    assert list(scratch.glob("theorylab-*")) == []


def test_data_is_read_as_utf8_whatever_the_locale(tmp_path_factory):
    files = {
        "a.md": "---\ndata: [words.txt]\n---\n{{ words }}",
        "a.py": "words = open('words.txt').read()",
        "words.txt": "한글 자료",
    }
    folder = write_files(tmp_path_factory.mktemp("ascii"), files)
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    finished = theorylab("build", ".", cwd=folder, env=os.environ | legacy)
    assert finished.returncode == 0, finished.stderr
    assert "한글 자료" in (folder / "site/en/a.html").read_text("utf-8")
