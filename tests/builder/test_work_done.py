"""A build's work and output stay in proportion to the course, and to what changed in it."""

import gc
import os
import shlex
import shutil

from tests.builder.sites import EXPERIMENT, built, built_cold
from tests.command import build, theorylab, write_files
from tests.load.books import BIBTEX
from theorylab.compile.state import LessonState
from theorylab.load.modules import Modules
from theorylab.memo import Memo, memo_folder
from theorylab.runtime import prepare
from theorylab.toolchain.cache import digest


def units(count):
    return {f"u{n:03}.md": f"# Unit {n:03}.\n\nSome text, and $x^2$." for n in range(count)}


def test_only_list_pages_grow_with_the_course(source):
    small = built(write_files(source, units(30)))
    large = built(write_files(source, units(300)))
    assert sum(map(len, large.values())) < 10 * sum(map(len, small.values()))
    assert len(large["en/u010.html"]) - len(small["en/u010.html"]) < 10
    listing = sorted(path.partition(".")[0] for path, x in large.items() if b"Unit 200." in x)
    assert listing == ["assets/search-en", "en/course", "en/index", "en/u199", "en/u200", "en/u201"]


def test_an_edit_leaves_other_pages_and_their_dates_alone(source):
    def dates():
        return {x.name: x.stat().st_mtime_ns for x in source.with_name("site").glob("en/u*")}

    built(write_files(source, units(5)))
    before = dates()
    built(write_files(source, {"u002.md": "# Unit 002.\n\nOther text."}))
    assert [name for name, date in dates().items() if date != before[name]] == ["u002.html"]


def test_many_experiments_share_one_pyodide_and_a_rebuild_starts_none(
    source, tmp_path, monkeypatch
):
    prepare()  # Filling the cache starts Pyodides of its own.
    log = tmp_path / "starts.log"
    real, logged = shlex.quote(shutil.which("node")), shlex.quote(str(log))
    spy = f'#!/bin/sh\necho "$@" >> {logged}\nexec {real} "$@"\n'
    (write_files(tmp_path / "bin", {"node": spy}) / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    files = {"factor.py": "FACTOR = 1001"}
    for n in range(1, 9):
        files |= {f"u{n}.md": "::: experiment scale\n:::", f"u{n}.py": EXPERIMENT.format(default=n)}

    site = build(write_files(source, files), tmp_path / "site")
    assert log.read_text().count("/python.mjs") == 1
    assert all(f"{n}00{n}" in (site / f"en/u{n}.html").read_text("utf-8") for n in range(1, 9))

    log.write_text("")
    build(write_files(source, {"u1.md": "New words.\n\n::: experiment scale\n:::"}), site)
    assert "/typesetter.mjs" in log.read_text()
    assert "/python.mjs" not in log.read_text()


def test_an_experiment_runs_once_for_all_translations_and_edits_of_the_text(source):
    def runs(files):
        finished = theorylab("build", write_files(source, files), "--out", source.with_name("site"))
        assert finished.returncode == 0, finished.stderr
        return finished.stderr.count("It ran.")

    lesson = "{{ %d }}\n\n::: experiment f\n:::"
    code = "def f():\n    print('It ran.')\n    return {'x': 1}"
    assert runs({"a.en.md": lesson % 1, "a.ko.md": lesson % 2, "a.py": code}) == 1
    assert runs({"a.en.md": lesson % 3}) == 0
    assert runs({"a.py": code.replace("1", "2")}) == 1


def test_courses_with_the_same_characters_share_their_fonts(source, monkeypatch):
    first = built(write_files(source, {"a.md": "Gödel's $x$."}))
    monkeypatch.delattr("fontTools.ttLib.TTFont")
    assert built_cold(source) == first


def test_a_compiled_lesson_is_freed_without_the_garbage_collector(source):
    """The command line seldom collects, so whatever a cycle holds adds up over a course."""

    def held():
        return [type(x) for x in gc.get_objects() if type(x) in (LessonState, Modules)]

    write_files(source, {"a.qmd": "# A\n\n```{python}\nimport math\n```"})
    gc.collect()
    before = held()
    gc.disable()
    try:
        assert "en/a.html" in built(source, execute=False)
        assert held() == before
    finally:
        gc.enable()


def test_a_build_without_python_does_not_import_numpy(source):
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    write_files(source, units(1))
    imports = theorylab("build", source, "--out", source.with_name("site"), env=env).stderr
    assert "jinja2" in imports
    assert "numpy" not in imports


def test_a_rebuild_with_another_hash_seed_reuses_the_cache(source, tmp_path):
    """Keys are made with `repr`, which lists a set in an order that depends on the seed."""

    def cache_after_a_build(seed):
        env = os.environ | {"PYTHONHASHSEED": seed}
        finished = theorylab("build", source, "--out", tmp_path / "site", "--no-execute", env=env)
        assert finished.returncode == 0, finished.stderr
        dates = {x.name: x.stat().st_mtime_ns for x in memo_folder(source).iterdir()}
        # Every build writes this entry anew. It holds the key of each page.
        del dates[digest("written files")]
        return dates, Memo(source).get("written files", str(tmp_path / "site"))

    files = {
        "site.yml": "colors: {a: red, b: blue, c: grey}\nmacros: {A: a, B: b, C: c}\n"
        "data: ['*.csv']\nbibliography: [a.bib, b.bib, c.bib]",
        "_quarto.yml": "execute: {echo: true, warning: false, error: true}",
        "_variables.yml": "{a: one, b: two, c: three}",
        "requirements.txt": "sympy\nscipy\npandas",
        "own.md": "---\npython: own.py\n---\nIt is {{ value }}, and $x$.",
        "own.py": "import json, math, random\nvalue = 1",
        "quarto.qmd": "[@one]\n\n```{python}\nimport json, math, random\n```",
        **dict.fromkeys(["a.csv", "b.csv", "c.csv", "b.bib", "c.bib"], ""),
        "a.bib": BIBTEX,
    }
    write_files(source, files)
    first = cache_after_a_build("1")
    assert all(first)
    assert "It is 1," in (tmp_path / "site/en/own.html").read_text("utf-8")
    assert cache_after_a_build("2") == first
