"""Lessons with packages and binary data, from the command line to a reader's answer."""

import io
import os
import re

import numpy as np
import pytest

from tests import browsers
from tests.command import build, theorylab, write_files
from tests.distribution import write_distribution
from tests.published import cell
from tests.servers import served
from theorylab import limits

HEAD = """
from typing import Annotated
import numpy as np
from pycore.lab import Range
N = Annotated[int, Range(1, 9)]
"""
EXPERIMENT = "::: experiment f\n:::\n"
# A compiled package and a pure one from the distribution, one from PyPI, and a data file.
EVERY_KIND = """
import contourpy, mpmath
from tabulate import tabulate
def f(n: N = 1):
    [line] = contourpy.contour_generator(z=np.array([[0, 10], [0, 10]])).lines(n)
    row = tabulate([[n, "row"]], tablefmt="plain").replace("  ", "/")
    read = np.load("table.npz")["a"][n] if n > 1 else "unread"
    return {"x": f"{line[0, 0]:.1f} {mpmath.nstr(mpmath.zeta(2), 5)} {row} {read}"}
"""
TABULATE = """
from tabulate import tabulate
def f(n: N = 1): return {"x": tabulate([[n, "row"]], tablefmt="plain").replace("  ", "/")}
"""
DATA = """
def f(n: N = 1): return {"x": np.load("table.npz")["a"][n] if n > 1 else np.load("small.npy")[0]}
"""


def saved(save, *arrays, **named):
    save(buffer := io.BytesIO(), *arrays, **named)
    return buffer.getvalue()


@pytest.fixture(scope="module")
def distribution(tmp_path_factory):
    return write_distribution(tmp_path_factory.mktemp("packages") / "내 pyodide (1)")


@pytest.fixture(scope="module")
def sites(tmp_path_factory, distribution):
    folder = tmp_path_factory.mktemp("course")
    files = {
        "site.yml": f"pyodide: {os.path.relpath(distribution, folder / 'source')}",
        "all.md": "---\nrequirements: tabulate==0.9.0\ndata: table.npz\n---\n" + EXPERIMENT,
        "all.py": HEAD + EVERY_KIND,
        "table.md": "---\nrequirements: tabulate==0.9.0\nrun: false\n---\n"
        + cell("import numpy, tabulate"),
        "data.md": "---\ndata: [table.npz, small.npy]\n---\n" + EXPERIMENT,
        "data.py": HEAD + DATA,
        "table.npz": saved(np.savez, a=np.arange(500_000) * 7),
        "small.npy": saved(np.save, [-1]),
    }
    source = write_files(folder / "source", files)
    return {
        "folder": build(source, folder / "site"),
        "single file": build(source, folder / "single", "--single-file"),
    }


def answer(browser, url, n):
    browser.open(url)
    browser.type("input[type=number][name=n]", str(n))
    browser.wait_for("[data-experiment]:is([data-state=ready], [data-state=error])")
    status = browser.evaluate("document.querySelector('.status-text').textContent")
    assert browser.evaluate("document.forms[0].dataset.state") == "ready", status
    return browser.evaluate("document.querySelector('output[name=x]').dataset.value")


def scripts(site, lesson):
    html = (site / f"en/{lesson}.html").read_text()
    return set(re.findall(r"python-((?:package|data)-[\w-]+)", html))


def check(tmp_path, python, *flags, markdown=EXPERIMENT, files=(), **options):
    write_files(tmp_path, {"a.md": markdown, "a.py": python, **dict(files)})
    return theorylab("check", ".", *flags, cwd=tmp_path, **options)


# test_three_browsers.py has each browser load payloads in each way.
@pytest.mark.parametrize(
    ("name", "way"), [("chromium", "single file"), ("firefox", "folder"), ("webkit", "folder")]
)
def test_every_kind_of_package_runs_with_its_data(sites, name, way):
    with getattr(browsers, name)() as browser:
        assert answer(browser, (sites[way] / "en/all.html").as_uri(), 3) == "0.3 1.6449 3/row 21"
        assert all(url.startswith(("file:", "data:")) for url in browser.requests)
        assert browser.console == []


def test_data_arrives_over_http(sites):
    with served(sites["folder"]) as host, browsers.chromium() as browser:
        assert answer(browser, f"{host}/en/data.html", 5) == "35"
        assert all(url.startswith((host, "data:")) for url in browser.requests)
        assert browser.console == []


def test_each_page_has_only_what_it_needs(sites):
    site = sites["folder"]
    packages = {f"package-{x}" for x in ("contourpy", "mpmath", "numpy", "tabulate")}
    assert scripts(site, "all") == packages | {"data-table-npz"}
    assert scripts(site, "table") == {"package-tabulate", "package-numpy"}
    # With numpy alone, it keeps the trimmed start.
    assert scripts(site, "data") == {"data-table-npz", "data-small-npy"}
    assert "python-extras" in (site / "en/data.html").read_text()
    assert max(file.stat().st_size for file in site.rglob("*")) < 25 * 2**20


def test_the_page_holds_the_first_answer_and_the_site_the_licences(sites):
    site = sites["folder"]
    assert 'data-value="0.1 1.6449 1/row unread"' in (site / "en/all.html").read_text()
    licences = (site / "licenses.txt").read_text()
    for words in ("ContourPy Developers", "Fredrik Johansson", "Sergey Astanin"):
        assert words in licences


def test_a_requirement_of_the_site_ships_where_it_is_imported_and_needs_no_distribution(tmp_path):
    files = {"site.yml": "requirements: [tabulate==0.9.0]", "a.md": EXPERIMENT, "b.md": EXPERIMENT}
    files |= {"a.py": HEAD + TABULATE, "b.py": "def f(): return {'x': 1}"}
    site = build(write_files(tmp_path / "source", files), tmp_path / "site")
    assert (scripts(site, "a"), scripts(site, "b")) == ({"package-tabulate"}, set())
    assert 'data-value="1/row"' in (site / "en/a.html").read_text()


def test_an_address_is_read_once_and_stands_in_for_what_the_host_lacks(tmp_path, distribution):
    source = write_files(tmp_path / "source", {"a.md": cell("import contourpy")})
    with served(distribution) as host:
        build(source, tmp_path / "site", "--pyodide", host, "--no-execute")
    # The host may have contourpy, so it is hidden there.
    python = "import sys\nif sys.platform != 'emscripten': sys.modules['contourpy'] = None\n"
    python += "import contourpy\nX = 6 * 7"
    write_files(source, {"a.md": "It is {{ X + 1 }}.", "a.py": python})
    site = build(source, tmp_path / "site", "--pyodide", host)
    assert re.search(r"It is (<[^>]*>)?43", (site / "en/a.html").read_text())
    assert not list(site.rglob("python-*"))


def test_a_wrong_hash_and_a_missing_file_are_named_with_the_way_out(tmp_path):
    mirror = write_files(tmp_path / "mirror", {"mpmath-1.4.1-py3-none-any.whl": "other bytes"})
    with served(mirror) as host:
        environment = os.environ | {"THEORYLAB_PYODIDE_MIRROR": host}
        done = check(tmp_path, "import mpmath\nimport pytz\ndef f(): return {}", env=environment)
    wrong, missing = done.stderr.splitlines()
    assert re.match(r"a\.py:1: .*'mpmath': mpmath-.* does not have the SHA-256 .*--pyodide", wrong)
    assert re.match(r"a\.py:2: .*'pytz': cannot download .*/pytz-.*404.*--pyodide", missing)
    # The server has gone.
    done = check(tmp_path, "import pytz\ndef f(): return {}", env=environment)
    assert re.fullmatch(r"a\.py:1: .*cannot download .*connect and build again.*\n", done.stderr)
    assert done.returncode == 1


@pytest.mark.parametrize(
    ("requirement", "cause"),
    [
        ("psutil==7.0.0", "pip got no wheel of psutil==7.0.0 that runs in a browser"),
        ("scipy<1", "it needs scipy<1, and Pyodide has 1."),
        ("--index-url=x", "write a package's name"),
        ("a @ file:///a.whl", "write a package's name"),
    ],
)
def test_a_requirement_that_cannot_be_met_is_reported_at_its_line(tmp_path, requirement, cause):
    markdown = f"---\ntitle: A\nrequirements: ['{requirement}']\n---\n{EXPERIMENT}"
    done = check(tmp_path, "def f(): return {}", markdown=markdown)
    [line] = done.stderr.splitlines()
    assert line.startswith(f"a.md:3: the requirement '{requirement}' cannot be met: {cause}")


def test_a_folder_that_is_no_distribution_is_refused(tmp_path):
    cause = "'nowhere' is not a Pyodide distribution; name a folder that holds pyodide-lock.json"
    assert check(tmp_path, "", "--pyodide", "nowhere").stderr.startswith(cause)
    files = {"site.yml": "title: A\npyodide: nowhere"}
    done = check(tmp_path, "", markdown="Text", files=files)
    assert done.stderr.startswith(f"site.yml:2: {cause}")
    files = {"site.yml": "pyodide: copy", "copy/pyodide-lock.json": "[]", "copy/README.md": "$\\x$"}
    done = check(tmp_path, "import scipy\ndef f(): return {}", files=files)
    assert re.fullmatch(r"a\.py:1: .* is not a lock file of Pyodide.*\n", done.stderr)


def test_a_changed_data_file_changes_the_numbers_and_a_huge_one_is_refused(tmp_path):
    files = {"a.md": "---\ndata: x.npy\n---\nIt is {{ X }}."}
    files["a.py"] = "import numpy\nX = numpy.load('x.npy')[0]"
    for number in (123, 456):
        source = write_files(tmp_path / "source", files | {"x.npy": saved(np.save, [number])})
        html = (build(source, tmp_path / "site") / "en/a.html").read_text()
        assert re.search(rf"It is (<[^>]*>)?{number}", html)
    os.truncate(source / "x.npy", limits.DATA_BYTES + 1)
    errors = theorylab("check", ".", cwd=source).stderr
    assert "a.md:2: 'x.npy' is larger than the limit of 100 MB" in errors


def test_a_course_about_something_else_ships_no_more_of_pycore_than_it_imports(tmp_path):
    lessons = {
        "plain": "def f(): return {'x': 1}",
        "named": "from pycore import bounds\ndef f(): return {'x': 1}",
        "late": "import importlib\ndef f(): return {'x': len([importlib.import_module(NAME)])}",
    }
    files = {f"{name}.md": EXPERIMENT for name in lessons}
    files |= {f"{x}.py": "NAME = 'pycore.pac_bayes'\n" + code for x, code in lessons.items()}
    site = build(write_files(tmp_path / "source", files), tmp_path / "site")

    def size(lesson):
        name = re.search(r"python-pycore\.\w+\.js", (site / f"en/{lesson}.html").read_text())[0]
        return (site / "assets" / name).stat().st_size

    assert size("plain") < size("named") < size("late")
