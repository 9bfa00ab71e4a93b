"""Cells in the built page, and what the build says of them."""

import base64
import json
import os

import pytest

from tests.command import PROJECT, build_once, theorylab, write_files
from tests.pages import contents, dead_links, formulas, page, problems, prose

COURSE = PROJECT / "tests/courses/cells"
DOT = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def cell(code):
    return f"```{{code-cell}} python\n{code}\n```\n"


def exercise(starter, solution, checks):
    parts = (
        f"::: solution\n```python\n{solution}\n```\n:::\n::: checks\n```python\n{checks}\n```\n:::"
    )
    return f":::: exercise {{#e}}\n{cell(starter)}{parts}\n::::\n"


def notebook(code, *outputs):
    code_cell = {"cell_type": "code", "source": code, "outputs": outputs, "metadata": {}}
    cells = [code_cell | {"execution_count": 1}]
    return json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": cells})


def display(**forms):
    data = {name.replace("_", "/", 1): form for name, form in forms.items()}
    return {"output_type": "display_data", "data": data, "metadata": {}}


def built(folder, files, *flags):
    write_files(folder / "content", files)
    finished = theorylab("build", *flags, cwd=folder)
    assert finished.returncode == 0, finished.stderr
    return finished


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_once(tmp_path_factory, COURSE, "cells/site", "--strict")


def test_code_and_outputs_are_in_the_page(site):
    lesson = page(site / "en/lesson.html")
    first, second, chart, error, rich, _ = lesson.select("[data-cell]")
    assert (first.output.text, second.pre.text, second.output.text) == ("first", "base * 21", "42")
    assert chart.select("details .cell-code") and chart.select("output svg")
    assert "The squares" in chart.output.text and "103.000" in chart.output.text
    assert 'File "tools.py", line 2' in error.output.text and "pycore" not in error.output.text
    assert str(rich.output.b) == "<b>bold</b>" and not rich.output.script
    assert (rich.output.em.text, formulas(rich.output)) == ("It", ["x_1", r"\displaystyle\R"])
    assert "a_listing" in lesson.select_one(".prose > pre").text
    assert "hidden = 100" not in prose(lesson.article) and "assert" not in prose(lesson.article)
    assert dead_links(site / "en/lesson.html") == []


def test_only_the_files_that_cells_name_ship(site):
    data = [path for path in contents(site) if "python-data" in path]
    assert len(data) == 1 and "rows" in data[0]
    assert "CodeMirror" not in (site / "en/plain.html").read_text("utf-8")
    assert "@codemirror/view" in (site / "licenses.txt").read_text("utf-8")


def test_where_outputs_come_from(tmp_path):
    platform = "import sys\nprint(sys.platform)"
    stored = {"output_type": "stream", "name": "stdout", "text": ["sto", "red\n"]}
    files = {
        "browser.md": cell(f"try:\n    import torch\nexcept ImportError:\n    pass\n{platform}"),
        "host.md": cell(f"import selenium\n{platform}\nprint(open('n.txt').read())"),
        "n.txt": "7",
        "nowhere.md": f"Text.\n\n{cell('import no_such_package')}",
        "raises.md": cell("x = 1\nx / 0") + cell("import random\nrandom.random()"),
        "stored.ipynb": notebook(platform, stored),
    }

    def outputs():
        pages = {name.partition(".")[0] for name in files} - {"n"}
        return {x: page(tmp_path / f"site/en/{x}.html").select("output")[-1].text for x in pages}

    finished = built(tmp_path, files)
    first = outputs()
    drawn = first.pop("raises")
    assert first == {"browser": "emscripten", "host": "linux\n7", "nowhere": "", "stored": "stored"}
    absent, raised = finished.stderr.replace(f"content{os.sep}", "").splitlines()
    assert absent.startswith(
        "nowhere.md:3: warning: the cells have no output, since the browser lacks no_such"
    )
    assert raised.startswith("raises.md:3: warning: this cell shows an error, ZeroDivisionError")
    assert "cells of 3 of 5 lessons with code.\nThese imports stop the others: " in finished.stdout
    host = page(tmp_path / "site/en/host.html")
    assert "selenium" in host.select_one(".cell-tools > span").text and not host.select(".cell-bar")

    built(tmp_path, {"raises.md": f"New prose.\n\n{files['raises.md']}", "n.txt": "8"})
    assert (outputs()["raises"], outputs()["host"]) == (drawn, "linux\n8")
    assert built(tmp_path, {}, "--no-execute").stderr == ""
    assert {x: text for x, text in outputs().items() if text} == {"stored": "stored"}
    built(tmp_path, {}, "--execute")
    assert outputs()["stored"] == "emscripten"


def test_stored_outputs_of_every_ordinary_type(tmp_path):
    outputs = [
        {"output_type": "stream", "name": "stderr", "text": "10%\r100%\n"},
        {
            "output_type": "error",
            "ename": "E",
            "evalue": "",
            "traceback": ["\x1b[0;31m<Red>\x1b[0m"],
        },
        display(image_png=DOT, text_plain="<Figure>"),
        display(**{"image_svg+xml": ['<svg xmlns="http://www.w3.org/2000/svg"/>']}),
        display(
            text_html="<style>td{}</style><table><tr><td>7<img src='https://example.org/a.png'>"
        ),
        display(text_latex=r"$$\tone{blue}{q}^2$$", text_plain="a**2"),
        display(
            text_html="<script>draw()</script>", text_plain="<IPython.core.display.HTML object>"
        ),
        display(**{"application_vnd.jupyter.widget-view+json": {}}, text_plain="Slider(value=1)"),
        display(text_html="<input type=checkbox><label>Model</label>", text_plain="Model()"),
    ]
    built(tmp_path, {"a.ipynb": notebook("pass", *outputs)})
    file = tmp_path / "site/en/a.html"
    bar, error, png, svg, table, latex, script, widget, model = page(file).select("output > div")
    assert (bar.text, error.select_one(".red").text) == ("100%", "<Red>")
    assert (file.parent / png.img["src"]).read_bytes() == base64.b64decode(DOT)
    assert (png.img["width"], svg.img["src"][-4:]) == ("1", ".svg")
    assert table.td.a["href"] == "https://example.org/a.png" and "td{}" not in table.text
    assert formulas(latex) == [r"\tone{blue}{q}^2"] and model.text == "Model()"
    # KaTeX would show a faulty formula as its source, and an unknown macro as its name.
    assert not latex.select(".katex-error")
    assert latex.select_one("semantics > :first-child").text == "q2"
    assert "is interactive" in script.text and "IPython" not in script.text
    assert "is interactive" in widget.text and "Slider(value=1)" in widget.text


def test_a_removed_output_is_in_no_file(tmp_path):
    built(tmp_path, {"a.md": cell(":tags: [remove-output]\nprint('un' + 'seen' * 2)")})
    assert page(tmp_path / "site/en/a.html").select_one("[data-cell] pre").text.startswith("print")
    files = [x for x in (tmp_path / "site").rglob("*") if x.is_file()]
    assert [x for x in files if b"unseenseen" in x.read_bytes()] == []


def test_the_build_proves_each_exercise(tmp_path):
    files = {
        "easy.md": exercise("x = 1", "x = 1", "assert x"),
        "parts.md": ":::: exercise {#e}\n::: checks\n:::\n::: hints\nText\n:::\n::::",
        "wrong.md": exercise(
            "def f(x): ...", "def f(x):\n    return x", "assert f(1)\nassert f(2) == 4"
        ),
    }
    assert problems(write_files(tmp_path, files)) == [
        "easy.md:2: this code passes the checks as it is, so they test nothing",
        "parts.md:1: an exercise with checks needs a cell, which holds the code to start from",
        "parts.md:4: hints take no title, and hold one list, with an item for each hint",
        "wrong.md:14: the solution fails this check; call: f(2); expected: 4; got: 2",
    ]
