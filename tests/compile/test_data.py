"""Which of the author's files ship. Each file holds its own name in capitals."""

import json
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from tests.grade.test_lms import ROSTERS
from tests.load.books import code, notebook, printed
from tests.published import attempted, built, cell
from theorylab.grade.lms.systems import SYSTEMS

EXPERIMENT = "::: experiment show\n:::\n"


def marker(path):
    return f"<{path.upper()}>"


def course(cases, lesson):
    """A folder for each case, with its lesson, the files that must ship and those that must not."""
    files = {}
    for name, (text, public, private, *_) in cases.items():
        files |= {f"{name}/{path}": own for path, own in lesson(name, text).items()}
        files |= {f"{name}/{x}": marker(f"{name}/{x}") for x in [*public.split(), *private.split()]}
    return files


def check(site, name, case):
    _, public, private, *advice = case
    markers = {x: marker(f"{name}/{x}") for x in [*public.split(), *private.split()]}
    assert [x for x, word in markers.items() if site.holds([word])] == public.split()
    assert [x for x in markers if f"{name}/{x}" in site.said] == public.split()
    told = site.problems_of(name)
    assert len(told) == len(advice), told
    assert all(words in line for words, line in zip(advice, told, strict=True)), told


READ = {
    "literal": ('pd.read_csv("a.csv")', "a.csv", "grades.csv"),
    "joined": ('root = "d/"\nTable.read_table(root + "a.csv")', "d/a.csv", "a.csv d/b.csv"),
    "paths": (
        'd = Path("d")\n(d / "a.txt").read_text()\nnp.load(os.path.join("d", "b.npy"))\n'
        'open(f"{d}/c.txt")',
        "d/a.txt d/b.npy d/c.txt",
        "d/e.txt",
    ),
    "listed": ('for x in ["a.csv", "b.csv"]:\n    open(x)', "a.csv b.csv", "c.csv"),
    "called": ('def get(x):\n    return open("d/" + x)\nget("a.csv")', "d/a.csv", "d/b.csv a.csv"),
    "chosen": ('F = {"a": "a.csv", "b": "b.csv"}\nopen(F["a"])', "a.csv", "b.csv"),
    "reused": ('x = "grades.csv"\nprint(x)\nx = "a.csv"\nopen(x)', "a.csv", "grades.csv"),
    "moved": ('os.chdir("d")\nopen("a.csv")', "d/a.csv", "a.csv"),
    "written": (
        'open("a.csv", "w")\nt.to_csv("b.csv")\npd.read_csv("b.csv")\nplt.savefig("c.png")\n'
        'Path("d.txt").write_text("")\nopen("e.log", mode="a")',
        "",
        "a.csv b.csv c.png d.txt e.log",
    ),
    "formatted": (
        'city = "busan"\nopen("{}.csv".format(city))',
        "busan.csv",
        "grades.csv",
        "formatted/formatted.md:3: warning: the build cannot tell which files this reads",
    ),
    "pattern": ('open(f"d/{year}.csv")', "", "d/1.csv d/2.csv", "'data: [d/1.csv]'"),
    "percent": ('open("%s.csv" % name)', "", "a.csv", "'data: [a.csv]'"),
    "unknown": ("open(name)", "", "a.bin", "'data: [a.bin]'"),
    "library": ('Session("a.onnx")', "", "a.onnx", "'data: [a.onnx]'"),
    "asked": ('os.path.isfile("grades.csv")', "", "grades.csv"),
    "picked": ('F = {"a": "a.npy", "b": "b.npy"}\nnp.load(F[x])', "a.npy b.npy", "c.npy"),
    "requested": (":tags: [skip-execution]\nopen('a.txt')", "a.txt", "b.txt"),
    "globbed": ("[d/*.csv]|open(f'd/{x}.csv')", "d/a.csv", "d/_b.csv d/e/c.csv d/a.txt a.csv"),
    "deep": ("['d/**/*.csv']|1", "d/a.csv d/e/c.csv", "d/_e/c.csv a.csv"),
    "folder": ("[d]|1", "d/a.csv d/e/c.txt", "d/notes.py a.csv"),
}


@pytest.fixture(scope="module")
def unrun(tmp_path_factory):
    def lesson(name, text):
        data, _, code = text.rpartition("|")
        return {f"{name}.md": f"---\ndata: {data}\n---\n" * bool(data) + cell(code)}

    return built(tmp_path_factory.mktemp("unrun"), course(READ, lesson), "--no-execute")


@pytest.mark.parametrize("name", READ)
def test_cells_that_are_not_run_get_what_they_read_by_name(unrun, name):
    check(unrun, name, READ[name])


RUN = {
    "computed": (
        "import numpy as np, os\nname = 'vsc.a'[::-1]\n"
        "n = len(np.loadtxt(name, dtype=str, ndmin=1))\n"
        "with open('vsc.b'[::-1], 'w') as file:\n    file.write('new')\n"
        "if n == 0:\n    open('c.csv')\nprint(n, open('b.csv').read())",
        "a.csv c.csv",
        "b.csv grades.csv",
    ),
    "gathered": (
        "from glob import glob\nprint([len(open(x).read()) for x in sorted(glob('d/*'))])",
        "d/a.csv d/b.csv",
        "grades.csv",
    ),
    "looked": (
        "import os\nopen('a.csv')\nprint(os.path.exists('grades' + '.csv'))",
        "a.csv",
        "grades.csv",
        "'data: [grades.csv]'",
    ),
    "appended": (
        "for name in ('a.txt', 'b.txt'):\n    with open(name, 'a') as file:\n"
        "        file.write('!')\nprint(len(open('a.txt').read()))",
        "a.txt",
        "b.txt",
    ),
    "stub": ("def count(path): ...\ncount('a.txt')", "", "a.txt", "'data: [a.txt]'"),
    "hidden": ("1\n```\n" + cell("open('a.csv')", ":tags: [remove-cell]")[:-6], "", "a.csv"),
    "hosted": ("import imagesize\nprint(len(open('a.csv').read()))", "", "a.csv"),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    files = course(RUN, lambda name, text: {f"{name}.md": cell(text)})
    return built(tmp_path_factory.mktemp("run"), files)


@pytest.mark.parametrize("name", RUN)
def test_cells_get_what_they_read_during_the_build(run, name):
    check(run, name, RUN[name])


def test_outputs_are_those_of_a_run_with_just_the_files_that_ship(run):
    assert {name: run.outputs(name) for name in RUN} == {
        "computed": ["1 new"],
        "gathered": ["[18, 18]"],
        "looked": ["False"],
        "appended": ["17"],
        "stub": [""],
        "hidden": ["1"],
        "hosted": ["14"],
    }
    assert (run.site.parent / "source/computed/b.csv").read_text() == "<COMPUTED/B.CSV>"


SHOW = "from typing import Literal\ndef size(x):\n    return len(open(x).read())\n"
PYTHON = {
    "figures": ("N = size('grades.csv')", "", "grades.csv"),
    "apart": (
        "N = size('grades.csv')\ndef show(on: bool = True):\n    return {'n': size('vsc.a'[::-1])}",
        "a.csv",
        "grades.csv",
        "'data: [grades.csv]'",
    ),
    "again": (
        "marks = []\nfor line in open('grades.csv'):\n    row = line.strip()\n"
        "    marks.append(len(row))\ntext = open('marks.csv').read()\nN = len(marks) + len(text)\n"
        "text = open('b.csv').read()\nsizes = []\nfor line in open('a.csv'):\n"
        "    row = line.strip()\n    sizes.append(len(row))\n"
        "def show(on: bool = True):\n    return {'n': sum(sizes) + len(text)}",
        "a.csv b.csv",
        "grades.csv marks.csv",
    ),
    "offered": (
        "N = 1\ndef mean():\n    return size('grades.csv')\n"
        "def show(x: Literal['a.csv', 'b.csv'] = 'a.csv'):\n    return {'n': size(x)}",
        "a.csv b.csv",
        "grades.csv",
    ),
    "cities": (
        "N = 1\ndef show(x: Literal['a', 'b'] = 'a'):\n    return {'n': size(f'{x}.csv')}",
        "a.csv",
        "b.csv grades.csv",
        "cities.py:3: warning: the build cannot tell which files this reads; of b.csv, grades.csv,",
    ),
}


@pytest.fixture(scope="module")
def experiments(tmp_path_factory):
    def lesson(name, text):
        page = "It is {{ N }}.\n\n" + EXPERIMENT * ("def show" in text)
        return {f"{name}.md": page, f"{name}.py": SHOW + text}

    return built(tmp_path_factory.mktemp("experiments"), course(PYTHON, lesson))


@pytest.mark.parametrize("name", PYTHON)
def test_an_experiment_gets_what_it_reads_and_not_what_the_build_alone_does(experiments, name):
    check(experiments, name, PYTHON[name])


def test_a_modules_function_that_no_cell_uses_brings_no_file(tmp_path):
    files = {x: marker(x) for x in ("a.csv", "grades.csv")} | {
        "a.md": "{{ N }}\n\n" + cell("from tools import used"),
        "a.py": "from tools import mean\nN = mean()",
        "tools.py": "def used(): open('a.csv')\ndef mean(): return len(open('grades.csv').read())",
    }
    site = built(tmp_path, files, "--no-execute", "--strict")
    assert site.holds(["<A.CSV>", "<GRADES.CSV>"]) == ["<A.CSV>"]


@pytest.mark.parametrize("guard", ['__name__ == "__main__"', '"__main__" == __name__'])
def test_a_module_that_is_imported_only_to_run_a_script_stays_private(guard, tmp_path):
    files = {
        "a.md": cell("import tools"),
        "tools.py": f"print('harbour')\nif {guard}:\n    import key",
        "key.py": "print('quokka')",
    }
    assert built(tmp_path, files, "--no-execute").holds(["harbour", "quokka"]) == ["harbour"]


def test_the_build_reads_a_file_that_is_not_listed(experiments):
    assert "It is 20." in experiments.page("figures").text


PUBLIC, PRIVATE = ["d/a.csv", "linked.txt"], ["grades.csv", "d/b.txt"]
NAMED = "  linked: linked.txt\n  listed under data: d/a.csv\n"
FOR_TARGETS = {x: marker(x) for x in PUBLIC + PRIVATE} | {
    "site.yml": "data: ['d/*.csv']",
    "a.md": "[Notes](linked.txt)\n\n" + cell("1"),
}


def marked_files(site):
    return [x for x in PUBLIC + PRIVATE if site.holds([marker(x)])]


def test_single_files_hold_the_files_that_the_build_names(tmp_path):
    site = built(tmp_path, FOR_TARGETS, "--no-execute", "--single-file")
    assert marked_files(site) == PUBLIC
    assert NAMED in site.said


def test_archives_hold_the_files_that_the_build_names(tmp_path):
    package = tmp_path / "course.zip"
    site = built(tmp_path, FOR_TARGETS, "--no-execute", "--zip", "--scorm", package)
    (download,) = site.site.glob("*.zip")
    shutil.unpack_archive(package, tmp_path / "lms")
    shutil.unpack_archive(download, tmp_path / "download")
    download.unlink()
    for folder in (site.site, tmp_path / "lms", *(tmp_path / "download").iterdir()):
        assert marked_files(replace(site, site=folder)) == PUBLIC, folder
    assert NAMED in site.said


def test_a_rebuild_follows_files_that_are_found_by_a_glob_or_by_a_run(tmp_path):
    files = {
        "a.md": "---\ndata: ['d/*']\n---\n" + cell("print(open('txt.a'[::-1]).read())"),
        "b.md": "It is {{ text }}.",
        "b.py": "import os\n"
        "text = open('txt.b'[::-1]).read() if os.path.exists('b.txt') else 'none'",
        "a.txt": "one",
        "d/a.csv": "1",
    }
    assert "It is none." in built(tmp_path, files).page("b").text
    site = built(tmp_path, {"d/b.csv": "<NEW>", "b.txt": "some"})
    assert site.holds(["<NEW>", "It is some."]) == ["<NEW>", "It is some."]
    site = built(tmp_path, {"a.txt": "two", "b.txt": "more"})
    assert site.outputs("a") == ["two"]
    assert "It is more." in site.page("b").text


def test_a_glob_must_match_and_takes_no_gradebook(tmp_path):
    files = {
        "a.md": "---\ndata: ['*.tsv']\n---\n" + cell("1"),
        "b.md": "---\ndata: ['*.csv']\n---\n" + cell("1"),
        "grades.csv": '\ufeff"Name","Student ID","Points"\n',
    }
    a, b = attempted(tmp_path, files, "--no-execute").problems
    assert a.startswith("a.md:2: there is no file '*.tsv'")
    assert b.startswith("b.md:4: grades.csv holds students' work or marks")


@pytest.mark.parametrize("matter", ["", "---\ndata: ['*.csv']\n---\n"])
def test_a_cell_that_reads_every_table_publishes_no_gradebook(matter, tmp_path):
    reading = cell("import glob\nsizes = [len(open(x).read()) for x in glob.glob('*.csv')]")
    files = {"a.md": matter + reading, "marks.csv": "Name;Student ID;Points;Possible;Percent\n"}
    (problem,) = attempted(tmp_path, files).problems
    assert "marks.csv holds students' work or marks" in problem


@pytest.mark.parametrize("lms", [*SYSTEMS, "moodle (1)"])
def test_a_glob_takes_no_table_for_any_lms(lms, tmp_path):
    files = {"a.md": "---\ndata: ['*.csv']\n---\n" + cell("1"), f"grades-{lms}.csv": "Student\n"}
    (problem,) = attempted(tmp_path, files, "--no-execute").problems
    assert f"grades-{lms}.csv holds students' work or marks" in problem


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_glob_takes_no_roster_from_an_lms(encoding, tmp_path):
    files = {f"{lms}.csv": header.encode(encoding) for lms, (header, *_) in ROSTERS.items()}
    files["a.md"] = "---\ndata: ['*.csv']\n---\n" + cell("1")
    files["terms.csv"] = (
        "# Last downloaded in May\nterm,meaning\nSIS User ID,the registrar's number\n"
    )
    problems = attempted(tmp_path, files, "--no-execute").problems
    assert [x.split()[1] for x in problems] == sorted(f"{lms}.csv" for lms in ROSTERS)


def test_no_path_of_the_authors_machine_is_in_a_page(tmp_path):
    noisy = (
        "import os, warnings, mypy, numpy, tools\nprint(os.getcwd(), mypy, os.__file__)\n"
        "numpy.array([]).mean()\ntools.warn()\nopen(os.path.expanduser('~/absent'))"
    )
    stored = [
        "/home/kim/env/lib/python3.9/site-packages/a/b.py:1: UserWarning: old\n",
        "\x1b[0;32m/tmp/ipykernel_12/34.py\x1b[0m C:\\Users\\Kim Ha\\a.py /Users/kim/a /home/x/a\n",
        "file:///home/kim/b\n",
    ]
    files = {
        "a.md": "{{ place }}\n\n" + cell(noisy, ":tags: [raises-exception]"),
        "a.py": "place = __file__",
        "tools.py": "import warnings\ndef warn():\n    warnings.warn('mind')",
        "b.ipynb": notebook(code("'/home/x/a'", *(printed(x, "stderr") for x in stored))),
    }
    site = built(tmp_path, files)
    places = [sys.prefix, sys.base_prefix, f"{Path.home()}/", f"{tempfile.gettempdir()}/theorylab"]
    assert site.holds([*places, str(tmp_path), json.dumps(str(Path.cwd()))[1:-1]]) == []
    (output,) = site.outputs("a")
    assert "/lesson/tools.py:3: UserWarning: mind" in output
    assert "site-packages/numpy/" in output
    assert site.outputs("b") == [
        "site-packages/a/b.py:1: UserWarning: old <cell> ~\\a.py ~/a /home/x/a file://~/b"
    ]


def test_a_folder_leaves_out_an_editors_backups_of_lessons(tmp_path):
    backups = ["w/a.md~", "w/#a.md#", "w/a.md.orig", "w/a.py.bak", "w/A.ipynb.~1~"]
    backups += ["w/a.md.backup", "w/a.md.1", "w/a.md_old", "w/a.pyc", "w/homework.lock.orig"]
    files = {"w/a.md": "---\ndata: [../w]\n---\n" + cell("1"), "w/b.md.npy": "<kept>"}
    files |= {"w/b.md5": "<sum>", "w/b.md.csv": "<table>"}
    site = built(tmp_path, files | dict.fromkeys(backups, "<answer>"), "--no-execute")
    kept = ["<kept>", "<sum>", "<table>"]
    assert site.holds([*kept, "<answer>"]) == kept


SUMMING = "import glob\ndef show(): return {'n': sum(int(open(x).read()) for x in glob.glob('w*'))}"


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": EXPERIMENT, "a.py": SUMMING},
        {"a.md": cell("import os\n[open(x).read() for x in os.listdir() if x[0] == 'w']")},
    ],
)
def test_a_listing_does_not_publish_more_than_data_has(files, tmp_path):
    files = files | {"w1.csv": "1", "w2-exam.csv": "100"}

    def listing(names):
        return files | {"a.md": f"---\ndata: [{names}]\n---\n{files['a.md']}"}

    site = attempted(tmp_path, listing("w1.csv"))
    assert site.status == 1
    (problem,) = site.problems
    assert "reads w2-exam.csv, which 'data' omits" in problem
    assert built(tmp_path, listing("w1.csv, w2-exam.csv")).problems == []


def test_a_listing_publishes_no_file_that_begins_with_an_underscore(tmp_path):
    reading = cell("import glob\n[open(x).read() for x in glob.glob('d/*.csv')]")
    files = {"a.md": reading, "d/a.csv": "1", "d/_key.csv": "2"}
    (problem,) = attempted(tmp_path, files).problems
    assert "a.md:3: this finds and reads d/_key.csv, which 'data' omits" in problem
    assert built(tmp_path, {"a.md": "---\ndata: [d, d/_key.csv]\n---\n" + reading}).problems == []


def test_a_text_file_in_utf_16_is_not_changed(tmp_path):
    text = "\u0a0d\n"  # Its first two bytes are those of a Windows line ending.
    reading = cell("print(ascii(open('u.txt', encoding='utf-16').read()))")
    site = built(tmp_path, {"a.md": reading, "u.txt": text.encode("utf-16")})
    assert site.outputs("a") == [ascii(text)]


def test_a_file_that_is_left_for_the_reader_to_open_gets_a_warning(tmp_path):
    task = cell("DATA = 'h.csv'\nOUT = 'out.csv'\nopen(OUT, 'w').close()\n# Your turn: load DATA.")
    site = built(tmp_path, {"a.md": task, "h.csv": "1", "out.csv": "2"}, "--no-execute")
    (problem,) = site.problems
    assert problem.startswith("a.md:2: warning") and "'data: [h.csv]'" in problem
