"""A notebook that a released lesson offers for download is still a download."""

import json

from bs4 import BeautifulSoup

from tests.command import build, theorylab, write_files

CELL = {"cell_type": "markdown", "metadata": {}, "source": "# Extra"}
NOTEBOOK = json.dumps({"cells": [CELL], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def test_a_linked_notebook(tmp_path):
    files = {"a.md": "# A\n\n[File](extra.ipynb) or [[extra]].\n", "extra.ipynb": NOTEBOOK}
    site = build(write_files(tmp_path / "source", files), tmp_path / "site")
    page = BeautifulSoup((site / "en/a.html").read_bytes(), "html.parser")
    file, lesson = page.find("a", string="File").parent.select("a")
    assert (site / "en" / file["href"]).read_text("utf-8") == NOTEBOOK
    assert lesson["href"].endswith("extra.html")


def test_the_author_is_told_of_a_notebook_that_joins_the_lessons(tmp_path):
    files = {"a.md": "# A", "keys.ipynb": NOTEBOOK, "_private.ipynb": NOTEBOOK}
    source = write_files(tmp_path / "source", files)
    said = theorylab("build", source, "--out", tmp_path / "site").stdout
    assert "Also published as lessons: keys.ipynb. " in said
    assert {x.stem for x in (tmp_path / "site/en").glob("*.html")} == {"index", "a", "keys"}
