import json
import re
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from tests.runtime.harness import request, values
from theorylab.locations import PYCORE, cache_folder
from theorylab.model.needs import Needs
from theorylab.runtime import library, own_modules, prepare
from theorylab.runtime.environment import FONT
from theorylab.toolchain.packages import NPM_LOCK, node_modules, wheels
from theorylab.toolchain.programs import OLDEST_NODE


@pytest.fixture
def copy_cache(tmp_path, monkeypatch):
    """Moves the test into a new cache that holds these parts of the usual one."""
    prepare()
    usual = cache_folder()

    def copy(*folders):
        for folder in folders:
            shutil.copytree(folder, tmp_path / "다른 cache (x86)" / folder.relative_to(usual))
        monkeypatch.setenv("THEORYLAB_CACHE", str(tmp_path / "다른 cache (x86)"))

    return copy


def downloads():
    return node_modules().parent, wheels()


def test_the_payloads_fit_in_a_single_file_page():
    runtime = prepare()
    scripts = [path.read_bytes() for path in runtime.files.values()]
    assert sum(map(len, scripts)) < 14_000_000
    assert all(script.isascii() and b"<" not in script for script in scripts)


def test_the_licences_are_the_real_texts():
    licences = prepare().licences
    assert "Mozilla Public License Version 2.0" in licences["Pyodide"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in licences["Python"]
    assert re.search(r"Copyright .* NumPy Developers", licences["NumPy"])
    holders = {"Expat": "Thai Open Source", "libffi": "Red Hat", "zlib": "Mark Adler"}
    holders |= {"bzip2": "Seward", "Zstandard": "Meta", "libmpdec": "Krah", "musl": "Felker"}
    holders |= {"HACL*": "INRIA", "Emscripten": "Emscripten Authors", "mimalloc": "Leijen"}
    for name, holder in holders.items():
        assert holder in licences[name]
        assert re.search("permi(ssion|tted)", licences[name], re.IGNORECASE)


def test_the_korean_fonts_licence_is_only_where_the_font_is():
    assert "Pretendard" in replace(prepare(), first={FONT: []}).licences
    assert "Pretendard" not in prepare().licences


def test_every_locked_npm_package_runs_on_the_oldest_node_that_the_manual_allows():
    for name, package in json.loads(NPM_LOCK.read_text())["packages"].items():
        wanted = package.get("engines", {}).get("node", "0")
        assert package.get("dev") or int(re.search(r"\d+", wanted)[0]) <= OLDEST_NODE, name


@pytest.mark.parametrize(
    ("imports", "expected"),
    [
        ({"numpy"}, {"lab"}),
        ({"pycore.bounds.gibbs"}, {"lab", "bounds"}),
        ({"pycore.pac_bayes"}, {"lab", "bounds", "pac_bayes"}),
        ({"pycore"}, {"lab", "bounds", "pac_bayes", "threshold"}),
    ],
)
def test_only_the_part_of_pycore_that_is_imported_ships(imports, expected):
    source = """
import importlib
def f():
    found = {}
    for name in "lab", "bounds", "pac_bayes", "threshold":
        try:
            found[name] = bool(importlib.import_module("pycore." + name))
        except ModuleNotFoundError as error:
            assert error.name == "pycore." + name
    return found
"""
    with closing(prepare(Needs(frozenset(imports))).process()) as python:
        assert values(python.run(**request(source))).keys() == expected


def test_another_cache_gives_the_same_bytes(copy_cache):
    usual = prepare()
    copy_cache(*downloads())
    again = prepare()
    assert again.fingerprint == usual.fingerprint
    for name, path in usual.files.items():
        assert again.files[name] != path
        assert again.files[name].read_bytes() == path.read_bytes()


def test_a_change_to_pycore_recompiles_pycore_alone(copy_cache, tmp_path, monkeypatch, capsys):
    before = prepare()
    copy_cache(*downloads(), library.compiled_library(), *{x.parent for x in before.files.values()})
    edited = shutil.copytree(PYCORE, tmp_path / "pycore")
    (edited / "added.py").write_text("ANSWER = 42")
    monkeypatch.setattr(own_modules, "PYCORE", edited)
    capsys.readouterr()
    after = prepare()
    assert capsys.readouterr().out == "Compiling pycore for the browser\n"
    [changed] = after.files.keys() - before.files.keys()
    assert changed.startswith("python-pycore.")
    assert after.fingerprint != before.fingerprint
    with closing(after.process()) as python:
        reply = python.run(**request("from pycore.added import *\ndef f(): return {'a': ANSWER}"))
    assert values(reply) == {"a": 42}


def test_a_warm_cache_needs_no_program(monkeypatch, capsys):
    warm = prepare()
    capsys.readouterr()
    monkeypatch.setenv("PATH", "")
    assert prepare().files == warm.files
    assert capsys.readouterr().out == ""
