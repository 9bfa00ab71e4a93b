"""Whatever the first payload lacks, an author gets the answer that the host gives."""

import numpy as np
import pytest

from tests.runtime.harness import run, values

EXPRESSIONS = [
    "np.linalg.solve([[2, 1], [1, 3]], [1, 2])[0]",
    "np.fft.rfft([1, 2, 4, 8])[1].imag",
    "np.ma.masked_less([1, 2, 6], 2).mean()",
    "np.polynomial.Polynomial([-6, 1, 1]).roots().max().real",
    "np.median([1.0, 5.0, 2.0]) + np.unique([3, 1, 3]).sum() + np.quantile([1.0, 2.0], 0.25)",
    "np.polyfit([0, 1, 2], [1, 3, 6], 1)[0] + np.roots([1, -3, 2]).max().real",
    "(np.matrix([[1.0, 2], [3, 4]]) ** -2)[0, 0]",
    "np.random.default_rng(3).multivariate_normal([0, 0], np.eye(2), method='cholesky')[0]",
    "__import__('statistics').NormalDist().inv_cdf(0.975)",
    "len('한글'.encode('euc-kr'))",
    "__import__('importlib.util').util.find_spec('fractions') is not None",
]

PROGRAMS = {
    "at module level": "from statistics import mean\ndef f(): return {'x': mean([1, 3])}",
    "by a star import": "from numpy import *\ndef f(): return {'x': linalg.det([[2]])}",
    "behind an 'except' that catches everything": (
        "try:\n    from statistics import mean\nexcept:\n    mean = len\n"
        "def f(): return {'x': mean([1, 2, 3])}"
    ),
    "turned into another error": (
        "def f():\n    try:\n        return {'x': np.linalg.norm([2])}\n"
        "    except BaseException:\n        raise SystemExit('no')"
    ),
    "after changing the module's state": (
        "calls = [0]\ndef f():\n    calls.append(0)\n    return {'x': np.linalg.norm([len(calls)])}"
    ),
    "for package data": (
        "from importlib.resources import files\n"
        "text = files('numpy.ma').joinpath('LICENSE').read_text()\n"
        "def f(): return {'x': 2 * ('Redistribution' in text)}"
    ),
}


@pytest.mark.filterwarnings("ignore:the matrix subclass")
@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_a_late_need_gives_the_hosts_value(tab, expression):
    source = f"def f(late): return {{'x': ({expression}) if late else 0}}"
    assert values(run(tab, source, late=False)) == {"x": 0}
    assert "extras" not in tab.evaluate("stages")
    expected = eval(expression, {"np": np})
    assert values(run(tab, source, late=True)) == {"x": pytest.approx(expected, rel=1e-12)}


@pytest.mark.parametrize("how", PROGRAMS)
def test_the_run_is_repeated_when_the_extras_are_needed(tab, how):
    assert values(run(tab, PROGRAMS[how])) == {"x": pytest.approx(2)}
    assert tab.evaluate("stages").count("extras") == 1


def test_what_calls_into_pyodides_javascript_still_works_once_that_is_trimmed(tab):
    source = """
import ctypes, datetime, importlib, os, pathlib, socket, tempfile, time
def f():
    root = pathlib.Path(np.__path__[0])
    np.fft, np.linalg
    compiled = [x.relative_to(root.parent) for x in root.rglob("*.so")]
    for path in compiled:
        importlib.import_module(str(path).split(".")[0].replace("/", "."))
    time.sleep(0.001)
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/a.npy", [7])
        os.symlink(f"{folder}/a.npy", f"{folder}/b.npy")
        mapped = int(np.load(f"{folder}/b.npy", mmap_mode="r")[0])
    return {
        "compiled": int(len(compiled) > 10),
        "mapped": mapped,
        "callback": ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(lambda x: x + 1)(41),
        "c_api": ctypes.pythonapi.Py_IsInitialized(),
        "entropy": len(os.urandom(8)),
        "year": datetime.datetime.fromtimestamp(1e9).astimezone().strftime("%Y"),
        "address": socket.inet_ntoa(bytes([10, 0, 0, 1])),
    }
"""
    assert values(run(tab, source)) == {
        **{"compiled": 1, "mapped": 7, "callback": 42, "c_api": 1, "entropy": 8},
        **{"year": "2001", "address": "10.0.0.1"},
    }


def test_data_files_are_there_without_any_import(shared_tab):
    source = "def f(): return {'text': open(np.__path__[0] + '/ma/LICENSE').read()}"
    assert "Redistribution" in values(run(shared_tab, source))["text"]


def test_a_module_that_exists_nowhere_is_an_ordinary_import_error(shared_tab):
    source = "try:\n    import scipy\nexcept ImportError:\n    def f(): return {'x': 1}"
    assert values(run(shared_tab, source)) == {"x": 1}
    assert "extras" not in shared_tab.evaluate("stages")


def test_an_authors_assertions_and_docstrings_are_kept(shared_tab):
    reply = run(shared_tab, "def f():\n    'kept'\n    assert False, f.__doc__")
    assert reply["error"]["message"] == "AssertionError: kept"


def test_what_numpy_puts_off_is_all_there_without_the_extras(tab):
    source = """
import sys
from types import ModuleType
def f():
    early = "numpy.random.mtrand" in sys.modules or "numpy.lib._npyio_impl" in sys.modules
    names = [(x, name) for x in (np.lib, np.random) for name in x.__all__]
    names += [(np, name) for name in set(np.__all__) - np.__numpy_submodules__]
    assert all(getattr(x, name) is not ... and name in dir(x) for x, name in names)
    assert not hasattr(np.random, "nothing") and not hasattr(np, "float")
    assert isinstance(np.random.mtrand, ModuleType) and np.emath.sqrt(-4) == 2j
    return {"early": int(early), "names": " ".join(name for _, name in names)}
"""
    found = values(run(tab, source))
    assert not found["early"]
    wanted = {*np.random.__all__, *np.lib.__all__, "pad", "matrix", "nanmean", "loadtxt", "r_"}
    assert wanted <= set(found["names"].split())
    assert "extras" not in tab.evaluate("stages")
