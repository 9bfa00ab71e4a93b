"""A lesson is computed again when, and only when, something that its Python read has changed."""

import py_compile

import pytest

from tests.builder.sites import built
from tests.command import write_files

READERS = {
    "module": ("from installed import K", "installed.py", "K = {}"),
    "submodule": ("from package.inner import K", "package/inner.py", "K = {}"),
    "compiled": ("from cached import K", "cached.py", "K = {}"),
    "data": ("K = open(ELSEWHERE + '/k.txt').read()", "k.txt", "{}"),
    "numpy": ("import numpy\nK = int(numpy.loadtxt(ELSEWHERE + '/k.csv'))", "k.csv", "{}"),
}
ARRIVALS = {
    "optional": ("try: from late import K\nexcept ImportError: K = 111", "late.py", "K = 2222"),
    "absent": (
        "try: K = open(ELSEWHERE + '/late').read()\nexcept OSError: K = 111",
        "late",
        "2222",
    ),
    "listed": ("import os\nK = max(os.listdir(ELSEWHERE + '/runs'))", "runs/2222", ""),
}


def test_each_way_of_reading(source, tmp_path, monkeypatch):
    elsewhere, log = tmp_path / "elsewhere", tmp_path / "runs.log"
    monkeypatch.setenv("PYTHONPATH", str(elsewhere))
    write_files(elsewhere, {path: text.format(111) for _, path, text in READERS.values()})
    write_files(elsewhere, {"runs/111": ""})
    py_compile.compile(elsewhere / "cached.py")
    for name, (code, _, _) in (READERS | ARRIVALS).items():
        noted = f"print({name!r}, file=open({str(log)!r}, 'a'), flush=True)"
        program = f"ELSEWHERE = {str(elsewhere)!r}\n{noted}\n{code}"
        write_files(source, {f"{name}-k.md": "K is {{ str(K) }}.", f"{name}-k.py": program})

    def build():
        log.write_text("")
        return built(source), log.read_text().split()

    site, _ = build()
    assert all(b"K is 111." in site[f"en/{name}-k.html"] for name in READERS | ARRIVALS)
    write_files(source, {"module-k.md": "Now K is {{ str(K) }}."})
    assert build()[1] == []
    for name, (_, path, text) in (READERS | ARRIVALS).items():
        write_files(elsewhere, {path: text.format(2222)})
        site, ran = build()
        assert b"K is 2222." in site[f"en/{name}-k.html"], name
        assert ran == [name]


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [
        ("{{ 1 }}", "ModuleNotFoundError: No module named 'helper'; the source folder has no"),
        ("::: experiment f\n:::", "an experiment cannot import 'helper': the source folder has no"),
    ],
    ids=["number", "experiment"],
)
def test_a_helper_module_that_has_gone_is_named(source, lesson, cause):
    files = {"a.md": lesson, "a.py": "import helper\ndef f(): return {}", "helpers.py": ""}
    problem = built(write_files(source, files))
    assert problem.startswith(f"/a.py:1: {cause} helper.py, and ")
    assert problem.endswith("did you mean 'helpers'?")
