"""A downloaded notebook runs in a Jupyter that has never heard of theorylab."""

import hashlib
import json
import random
import re
import shutil
import sys
import sysconfig
from contextlib import nullcontext

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from tests.command import build_once, write_files
from tests.compile.test_glue import MYST
from tests.jupyter import notebook_client
from tests.published import built, cell, exercise, unpacked
from tests.reader import NOT_FOUND, SAVE_DATA, WORDS, downloaded, press, requests_of
from tests.scripts.cells.test_editing import write
from tests.scripts.holding import NO_PYTHON
from tests.servers import served

LARGE = random.Random(0).randbytes(5_000_000)
FILES = {
    "week/lesson.md": "---\ndata: [../data/*.csv]\nanswers: false\n---\n# Rows\n\n"
    + cell("scale = 10", ":tags: [remove-cell]")
    + cell("import tools\nfrom kit.shared import NAME\nprint(tools.first() * scale, NAME)")
    + cell("import os\nprint(sorted(os.listdir('../data')))")
    + cell("from pycore import bounds\nprint(bounds.binary_kl(0.5, 0.5))")
    + cell("from pycore.lab import Bars\nBars(['a', 'b'], {'y': [1, 2.5]})")
    + cell("1 / 0", ":tags: [raises-exception]")
    + cell("while True: pass", ":tags: [skip-execution]")
    + cell("key = '<SOLUTION>' + open('key.txt').read()", ":tags: [solution]")
    + cell("print('end')"),
    "week/tools.py": "def first():\n    return int(open('../data/표 1.csv').readline())\n",
    "week/key.txt": "<KEY>",
    "week/unused.txt": "<UNUSED>",
    "kit/__init__.py": "",
    "kit/shared.py": "NAME = '한글 \"\\\\n\"'\n",
    "data/표 1.csv": "7\n",
    "data/empty.csv": "",
    "task.md": exercise("x = 0", "x = 1", "assert x == 1") + cell("print('after')"),
    "large.md": cell("import hashlib\nprint(hashlib.sha1(open('a.bin', 'rb').read()).hexdigest())"),
    "a.bin": LARGE,
    "glue.md": f"{MYST}---\n```{{glue}} a\n```\n\n"
    + cell("from myst_nb import glue\nglue('a', 1, display=False)\nglue('b', 2)"),
    "desktop.md": "---\nrun: false\n---\n"
    + cell("import tkinter.ttk", ":tags: [skip-execution]")
    + cell("import yaml.loader, nbclient\nfrom pycore.gaussian import upper_tail")
    + cell("print(upper_tail(0))"),
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("takeaway"), FILES)


@pytest.fixture(scope="module")
def site(tmp_path_factory, source):
    return build_once(tmp_path_factory, source, "takeaway/site")


@pytest.fixture
def jupyter(tmp_path, monkeypatch):
    """Runs a notebook in an empty folder, and gives the text of each output."""
    # Without `site`, nothing reads the file by which this environment finds pycore.
    command = [sys.executable, "-S", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    environment = {"PYTHONPATH": sysconfig.get_path("purelib"), "IPYTHONDIR": str(tmp_path / "ipy")}
    kernel = {"argv": command, "display_name": "Clean", "language": "python", "env": environment}
    write_files(tmp_path, {"kernels/clean/kernel.json": json.dumps(kernel)})
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    (folder := tmp_path / "downloads").mkdir()

    def run(notebook):
        lacks = "import importlib.util as u; assert not u.find_spec('pycore')"
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(lacks), *notebook.cells]
        )
        notebook_client(notebook, kernel_name="clean", timeout=300).execute(cwd=str(folder))
        outputs = [x for cell in notebook.cells for x in cell.get("outputs", ())]
        texts = (x.get("ename") or x.get("text") or x.data["text/plain"] for x in outputs)
        return "\n".join(text.rstrip() for text in texts).splitlines()

    return run


def taken(page):
    page.wait_for_function("document.querySelector('[data-action=download-notebook]').onclick")
    file = downloaded(page.locator("[data-action=download-notebook]"))
    notebook = nbformat.read(file.path(), 4)
    nbformat.validate(notebook)
    return notebook


def test_it_runs_with_its_modules_and_data(visit, site, jupyter):
    notebook = taken(visit(site, "en/lesson.html", before=SAVE_DATA))
    assert jupyter(notebook) == [
        '70 한글 "\\n"',
        "['empty.csv', '표 1.csv']",
        "0.0",
        "bars, which the lesson's page draws",
        "x    y",
        "a    1",
        "b  2.5",
        "ZeroDivisionError",
        "end",
    ]
    assert re.search(r"numpy \d+\.\d+.*%pip install numpy\n", notebook.cells[1].source, re.DOTALL)
    everything = b"".join(unpacked(nbformat.writes(notebook).encode()))
    assert b"def first" in everything
    assert not re.search(b"<SOLUTION>|<KEY>|<UNUSED>", everything)


@pytest.mark.parametrize("way", ["http", "single file"])
def test_it_is_the_same_as_from_a_folder(way, visit, site, source, tmp_path_factory):
    from_folder = taken(visit(site, "en/lesson.html", before=SAVE_DATA))
    if way == "single file":
        site = build_once(tmp_path_factory, source, "takeaway-single/site", "--single-file")
    with served(site) if way == "http" else nullcontext(site) as root:
        assert taken(visit(root, "en/lesson.html", before=SAVE_DATA)) == from_folder


def test_running_it_again_keeps_what_the_reader_changed(visit, site, jupyter, tmp_path):
    notebook = taken(visit(site, "en/lesson.html", before=SAVE_DATA))
    own = write_files(tmp_path / "downloads", {"tools.py": "raise SystemExit"}) / "tools.py"
    change = nbformat.v4.new_code_cell("open('../data/표 1.csv', 'w').write('8');")
    again = [nbformat.v4.new_code_cell(x.source) for x in notebook.cells[2:6]]
    notebook.cells += [change, *again]
    assert jupyter(notebook)[-1].startswith("80 ")
    assert own.read_text() == "raise SystemExit"
    assert len(list(tmp_path.rglob("lesson-files-*"))) == 1


def test_pycore_comes_only_once_the_code_uses_it(visit, site, jupyter):
    page = visit(site, "en/task.html", before=NO_PYTHON)
    requests = requests_of(page)
    plain = taken(page)
    assert not any("/python-" in x for x in requests)
    assert "_packed" not in nbformat.writes(plain)
    assert jupyter(plain) == ["AssertionError", "after"]
    write(page.locator("[data-cell]").first, "from pycore.lab import Readout\nx = 1\nReadout(x)")
    assert jupyter(taken(page)) == ["1", "after"]


def test_a_large_file_is_shared_among_cells_that_a_server_accepts(visit, site, jupyter):
    notebook = taken(visit(site, "en/large.html", before=SAVE_DATA))
    assert max(len(x.source) for x in notebook.cells) < len(LARGE)
    assert jupyter(notebook) == [hashlib.sha1(LARGE).hexdigest()]


def test_a_lesson_that_the_page_cannot_run_names_its_imports(visit, site, jupyter):
    notebook = taken(visit(site, "en/desktop.html"))
    assert "imports `nbclient`, `numpy`, `yaml`." in notebook.cells[1].source
    assert jupyter(notebook) == ["0.5"]


def test_glue_runs_in_the_page_and_in_jupyter_without_myst_nb(visit, site, jupyter):
    page = visit(site, "en/glue.html")
    press(page, "run")
    expect(page.locator("[data-state=ready] output > div")).to_have_text(["2"])
    expect(page.locator("output").first).to_have_text("1")
    assert jupyter(taken(page)) == ["2"]


def test_a_missing_file_gives_a_message_and_no_notebook(visit, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("python-data-*"))
    page = visit(copy, "en/lesson.html", before=SAVE_DATA, excused=NOT_FOUND)
    press(page, "download-notebook")
    expect(page.locator("#tl-toast")).to_have_text(WORDS["live_missing"])


TEXT = """It costs \\$5 to \\$10, not ~~7 $a<b$~~, for a List\\<T> of $x$.

(a) First
(b) Second

<ol type="a" start="26"><li>Zed</li><li>More<ol type="I"><li value="14">Inner</li></ol></li></ol>

::: exercise
Use (b).

::: solution
It is $2$.
:::
:::

"""


def test_the_text_says_in_jupyter_what_it_says_on_the_page(visit, tmp_path):
    site = built(tmp_path, {"a.md": TEXT + cell("1")}).site
    source = taken(visit(site, "en/a.html", before=SAVE_DATA)).cells[0].source
    shown = BeautifulSoup(MarkdownIt().render(source), "html.parser")
    assert re.findall(r"\$.*?\$", source) == ["$a<b$", "$x$", "$2$"]
    assert "It costs $5 to $10, not 7 $a<b$, for a List<T> of $x$." in shown.text
    assert shown.find("del").text == "7 $a<b$"
    assert {"(a) First", "(b) Second"} <= {x.text for x in shown("p")}
    assert {"z. Zed", "aa. More", "XIV. Inner"} <= {x.text for x in shown("p")}
    assert shown.details.text.split() == ["Solution", "It", "is", "$2$."]


def test_a_figures_picture_is_in_the_notebook_and_in_a_preview(visit, tmp_path):
    figures = "::: figure {#dot}\n![A dot](dot.svg)\n\nA spot.\n:::\n\n::: figure f\nBars.\n:::\n\n"
    files = {
        "week/a.md": figures + cell("1"),
        "week/a.py": "from pycore.lab import Bars\ndef f(): return {'b': Bars(['p'], {'y': [7]})}",
        "week/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>',
        "b.md": "See [the dot](week/a.md#dot).",
    }
    site = built(tmp_path, files).site
    page = visit(site, "en/b.html", before=SAVE_DATA)
    page.get_by_role("link", name="the dot").hover()
    expect(page.locator(".preview-content img")).to_have_js_property("naturalWidth", 40)
    page.goto((site / "en/a.html").as_uri())
    (picture,) = site.glob("assets/dot.*")
    assert taken(page).cells[0].source.split("\n\n")[1:] == [
        *(f"![A dot]({picture.as_uri()})", "**Figure 1**", "A spot.", "**Figure 2**", "Bars.")
    ]


def test_a_myst_list_keeps_its_numerals(visit, tmp_path):
    text = "{style=lower-roman start=3}\n1. Three\n2. Four\n\nThen\n\n1. One\n\n"
    site = built(tmp_path, {"myst.yml": "version: 1", "a.md": text + cell("1")}).site
    source = taken(visit(site, "en/a.html", before=SAVE_DATA)).cells[0].source
    assert source.split()[-7:] == ["iii.", "Three", "iv.", "Four", "Then", "1.", "One"]
