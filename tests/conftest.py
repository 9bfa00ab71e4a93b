"""Browsers, and sites that are built once and shared. A test that changes files works on a copy."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests import browsers
from tests.command import PROJECT, build_once, write_files
from tests.courses.book import FILES as BOOK
from tests.reader import INPUTS, LAB, assert_clean
from theorylab.memo import memo_folder

# No test may download from Pyodide's own address. Those that need packages name a local copy.
os.environ["THEORYLAB_PYODIDE_MIRROR"] = str(PROJECT / "tests/no-distribution")
expect.set_options(timeout=browsers.PATIENCE * 1000)


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return build_once(tmp_path_factory, PROJECT / "content", "course/내 수업 folder", "--zip")


@pytest.fixture(scope="session")
def single_files(tmp_path_factory):
    return build_once(tmp_path_factory, PROJECT / "content", "single/site", "--single-file")


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """The small course in courses/lab, whose right answers are plain to see."""
    return build_once(tmp_path_factory, LAB, "lab/site")


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    source = write_files(tmp_path_factory.mktemp("book"), BOOK)
    return build_once(tmp_path_factory, source, "book/site")


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    """The small course in courses/inputs, with dragged points, texts, files and long runs."""
    return build_once(tmp_path_factory, INPUTS, "inputs/site")


@pytest.fixture
def source(tmp_path):
    """An empty source folder, which leaves nothing behind in the user's cache."""
    folder = tmp_path / "내 수업"
    folder.mkdir()
    yield folder
    shutil.rmtree(memo_folder(folder), ignore_errors=True)


@pytest.fixture
def lab_copy(lab, tmp_path):
    return shutil.copytree(lab, tmp_path / "site")


@pytest.fixture(scope="module")
def chromium():
    with browsers.chromium_process() as browser:
        yield browser


@pytest.fixture
def visit(chromium):
    """Opens a page of a site (a folder or an address) as a new reader, or in a tab `beside` one.

    The test fails if a page writes to the console, other than what `excused` matches, or asks for
    anything outside its site. `before` is a script to run ahead of the page's own.
    """
    visits = []

    def visit(site, path, *, beside=None, before="", excused=None, **device):
        root = site if isinstance(site, str) else site.as_uri()
        context = beside.context if beside else chromium.new_context(**device)
        tab = browsers.Chromium(context.new_page())
        visits.append((tab, root, excused))
        tab.page.add_init_script(before)
        tab.open(f"{root}/{path}")
        return tab.page

    yield visit
    for context in chromium.contexts:
        context.close()
    for tab, root, excused in visits:
        assert_clean(tab, root, excused)
