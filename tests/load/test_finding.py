"""Packages, modules and files that a notebook uses as it would on a desktop."""

import json
from pathlib import Path

import pytest

from tests.command import theorylab, write_files
from tests.load.books import code, notebook, printed
from tests.pages import contents
from tests.published import attempted, built, cell
from theorylab.load.requirements import declared_packages

TABLE = "import tabulate\nprint(tabulate.__version__)"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = contents(Path(__file__).with_name("courses")) | {
        "requirements.txt": "numpy==1.11.1\nno-such-tool-anywhere\n-r more.txt",
        "more.txt": "tabulate==0.9.0  # For tables.\n",
        # One lesson, since each would start Python anew.
        "mixed.md": cell(TABLE)
        + cell("%pip install -q toolz==1.0.0\nm = __import__('zloot'[::-1])\nm.first([7])")
        + cell("if False:\n    %run scripts/setup.py"),
        "called.md": cell("import heavy\nheavy.fit()"),
        "heavy.py": "def fit():\n    import imagesize\n    return 'fitted'",
        "scripts/setup.py": "NOTE = '<SCRIPT>'",
        "globbed/globbed.md": "---\ndata: ['*.csv']\n---\n"
        + cell("from pathlib import Path\nsorted(x.name for x in Path().glob('*.csv'))")
        + cell("import glob\nglob.glob('*.txt')", ":tags: [raises-exception]"),
        "globbed/a.csv": "1",
        "globbed/quokka.txt": "2",
    }
    return built(tmp_path_factory.mktemp("finding"), files)


def lesson_in(site, course):
    return next(x.stem for x in (site.site / "en").glob("*.html") if course in x.read_text("utf-8"))


def test_an_import_in_a_function_stops_the_cells_only_if_they_use_that_function(site):
    unused = lesson_in(site, "never_called")
    assert site.outputs(unused) == ["1.5"]
    assert site.page(unused).select("[data-cell] button")
    assert site.outputs("called") == ["'fitted'"]
    assert not site.page("called").select("[data-cell] button")


def test_modules_are_found_through_sys_path_and_run(site):
    assert site.outputs(lesson_in(site, "weekly_tools")) == ["spread 37"]
    assert site.holds(["<SCRIPT>"])


def test_data_keeps_its_place_and_a_listing_is_whole_or_an_error(site):
    rain, snow, listing = site.outputs(lesson_in(site, "rain.csv"))
    assert (rain, snow) == ("rain 60.0", "snow 6.0")
    assert "has files that this site lacks, so a listing of it would be short" in listing
    assert any("'data: [../data/wind.csv]'" in line for line in site.problems)
    whole, short = site.outputs("globbed")
    assert whole == "['a.csv']"
    assert "ShortListingError" in short
    assert not site.holds(["quokka"])


def test_packages_come_from_the_courses_own_lists_and_are_pinned(site):
    named, late, _ = site.outputs("mixed")
    assert (named, late[-1]) == ("0.9.0", "7")
    pins = json.loads((site.site.parent / "source/theorylab.lock").read_text())
    assert pins["version"] == 1
    assert [x["file"] for x in pins["wheels"].values()] == [
        "tabulate-0.9.0-py3-none-any.whl",
        "toolz-1.0.0-py3-none-any.whl",
    ]


def test_a_pin_decides_the_version_and_another_wheel_is_refused(site, tmp_path):
    pins = json.loads((site.site.parent / "source/theorylab.lock").read_text())
    pin = pins["wheels"]["tabulate==0.9.0 for Python 3.14"]

    def lock(**changes):
        return json.dumps({"version": 1, "wheels": {"tabulate for Python 3.14": pin | changes}})

    files = {"a.md": "---\nrequirements: [tabulate]\n---\n" + cell(TABLE), "theorylab.lock": lock()}
    assert "tabulate 0.9.0" in (
        built(tmp_path, files, "--no-execute").site / "licenses.txt"
    ).read_text("utf-8")
    problems = attempted(tmp_path, {"theorylab.lock": lock(sha256="0" * 64)}).problems
    assert "does not have the SHA-256 hash that theorylab.lock gives" in problems[0]
    (problem,) = attempted(tmp_path, {"theorylab.lock": "{\n<<<<<<<"}).problems
    assert problem.startswith("theorylab.lock:2: this is not valid JSON")


@pytest.mark.parametrize("listed_in", ["site.yml", "requirements.txt"])
def test_a_requirement_for_another_python_does_not_count(listed_in, tmp_path):
    lines = ["tabulate==0.8.9; python_version<'3.9'", "tabulate==0.9.0; python_version>='3.9'"]
    text = f"requirements: {lines}" if listed_in == "site.yml" else "\n".join(lines)
    site = built(tmp_path, {"a.md": cell(TABLE), listed_in: text}, "--no-execute")
    assert "tabulate 0.9.0" in (site.site / "licenses.txt").read_text("utf-8")


def test_a_marker_that_cannot_be_evaluated_is_reported_at_its_line(tmp_path):
    lesson = "---\nrequirements:\n- tabulate; python_version~='3'\n---\n" + cell(TABLE)
    assert attempted(tmp_path, {"a.md": lesson}, "--no-execute").problems[0].startswith("a.md:3: ")


def test_the_lists_are_read_as_people_write_them(tmp_path):
    conda = "dependencies:\n- python=3.11\n- conda-forge::sympy>=1.12\n"
    conda += "- pip:\n  - -r requirements.txt\n"
    pip = "\ufeff# Tools\r\nseaborn==0.13.2 \\\r\n  --hash=sha256:ab\r\n"
    pip += "-e .\r\n-r requirements.txt\r\n"
    write_files(tmp_path, {"environment.yml": conda, "requirements.txt": pip, "book/a.md": ""})
    assert declared_packages(tmp_path / "book", []) == (
        "seaborn==0.13.2",
        "python==3.11.*",
        "sympy>=1.12",
    )


def test_a_list_that_cannot_be_read_is_named(tmp_path):
    write_files(tmp_path, {"a.md": "# A", "environment.yml": "name: a\n```\n"})
    (tmp_path / "requirements.txt").write_text("sympy", "utf-16")  # As PowerShell's `>` does.
    said = theorylab("check", tmp_path).stderr
    assert "requirements.txt:1: warning: its packages are not read, since it is not UTF-8" in said
    assert "environment.yml:2: warning: its packages are not read, since this is not valid" in said


def test_check_says_of_each_lesson_what_runs_and_what_stands_in_the_way(tmp_path):
    def stored(source):
        return notebook(code(source, printed("1")))

    files = {
        "a.ipynb": stored("import numpy"),
        "b.ipynb": stored("import torch"),
        "c.ipynb": stored("open('absent.csv')\nopen('../up.csv')\nurlopen('http://127.0.0.1:9/a')"),
        "d.md": "::: experiment f\n:::\n",
        "d.py": "def f(): return {'x': 1}",
    }
    said = theorylab("check", write_files(tmp_path, files)).stdout.splitlines()
    lines = [x.partition(";")[0] for x in said if x.startswith(("    ", *files))]
    assert lines == [
        "a.ipynb: readers can run its cells (not run by the build)",
        "b.ipynb: readers cannot run its cells (not run by the build)",
        "    torch: Pyodide has no package with that module",
        "c.ipynb: readers can run its cells (not run by the build)",
        "    http://127.0.0.1:9/a: build once with --download-data to fetch and pin it",
        "    ../up.csv: it is outside the source folder",
        "    absent.csv: there is no such file in the source folder",
        "d.md: readers can run its experiments (built in your Python)",
    ]
