import contextlib
import subprocess
import sys
import time

import psutil
import pytest

from tests.runtime.harness import request, values
from theorylab import limits
from theorylab.child import ChildStoppedError
from theorylab.runtime import why_unavailable

ONE = request("def f(): return {'one': 1}")


def test_it_is_the_browsers_python_with_a_desktops_integers(python):
    source = "import sys\ndef f(x): return {'os': sys.platform, 'square': (np.array([x]) ** 2)[0]}"
    found = values(python.run(**request(source, x=100_000)))
    assert found == {"os": "emscripten", "square": 100_000**2}


def test_an_authors_input_and_output_do_not_touch_the_protocol(python):
    source = """
import os, sys
def f():
    print('{"items": []}', flush=True)
    os.write(1, b"more\\n" * 50_000)
    return {"read": sys.stdin.read(), "text": "줄\\n바꿈\\u2028"}
"""
    assert values(python.run(**request(source))) == {"read": "", "text": "줄\n바꿈\u2028"}
    assert values(python.run(**ONE)) == {"one": 1}


def test_lessons_do_not_see_each_others_modules(python):
    for number in (1, 2):
        lesson = request("import statistics, own\ndef f(): return {'n': own.N}")
        lesson["program"]["files"]["own.py"] = f"N = {number}"
        assert values(python.run(**lesson)) == {"n": number}


def test_a_crash_is_reported_and_survived(python):
    with pytest.raises(ChildStoppedError, match="the browser's Python crashed"):
        python.run(**request("import os\ndef f(): os.abort()"))
    assert values(python.run(**ONE)) == {"one": 1}


def test_an_endless_loop_runs_out_of_time(python, monkeypatch):
    monkeypatch.setattr(limits, "PYTHON_SECONDS", 0.5)
    with pytest.raises(ChildStoppedError, match=r"did not finish in 0\.5 seconds"):
        python.run(**request("def f():\n    while True: pass"))


def test_it_ends_with_a_killed_build_even_in_an_endless_loop():
    endless = request("def f():\n    while True: pass")
    script = (
        "from theorylab.runtime import prepare\npython = prepare().process()\n"
        f"python.run(**{ONE})\nprint('started', flush=True)\npython.run(**{endless})"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as build:
        assert b"started\n" in build.stdout
        [node] = psutil.Process(build.pid).children()
        time.sleep(0.5)
        build.kill()
    deadline = time.monotonic() + 30
    with contextlib.suppress(psutil.NoSuchProcess):
        while node.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                node.kill()
                pytest.fail("Node outlived the build")
            time.sleep(0.05)


@pytest.mark.parametrize(
    "module",
    [
        *("math", "os.path", "collections.abc", "statistics", "sqlite3", "doctest", "__future__"),
        *("numpy", "numpy.fft", "numpy.testing", "numpy.matlib", "pycore", "pycore.lab.charts"),
    ],
)
def test_what_is_said_to_be_there_imports(python, module):
    assert why_unavailable(module) is None
    assert values(python.run(**request(f"import {module}\ndef f(): return {{}}"))) == {}


@pytest.mark.parametrize(
    "module",
    [
        *("scipy", "scipy.stats", "tkinter", "curses", "webbrowser", "js", "pyodide", "theorylab"),
        *("numpy.nothing", "numpy.tests", "multiprocessing.shared_memory", "pycore.nothing"),
    ],
)
def test_what_is_said_to_be_missing_does_not(python, module):
    assert why_unavailable(module)
    reply = python.run(**request(f"import {module}\ndef f(): return {{}}"))
    assert reply["error"]["message"].startswith("ModuleNotFoundError")
