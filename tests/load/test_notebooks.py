"""A plain folder of notebooks."""

import json

import pytest

from tests.command import write_files
from tests.load.books import DOT, PNG, built, code, notebook, printed, text
from tests.pages import dead_links, page, problems, prose

GLUED = {
    "output_type": "display_data",
    "data": {"application/papermill.record/text/plain": "3.14159"},
    "metadata": {"scrapbook": {"name": "pi", "mime_prefix": "application/papermill.record/"}},
}
OLD = {
    "metadata": {},
    "nbformat": 3,
    "nbformat_minor": 0,
    "worksheets": [{"cells": [{"cell_type": "heading", "level": 1, "source": "Old"}]}],
}
FILES = {
    "README.md": "# The course\n\n![Badge](https://example.org/b.svg) [Start](1.ml-basics.ipynb)",
    "Untitled.ipynb": notebook(),
    "old.ipynb": json.dumps(OLD),
    "figures/dot.svg": DOT,
    "1.ml-basics.py": "%matplotlib inline",
    "1.ml-basics.ipynb": notebook(
        text('<a target="_blank" href="https://example.org"><img src="//example.org/i">Open</a>'),
        text("# Basics\n\n<div>\n\n```\nnever closed"),
        text("## Bias, variance & you\n\n{{ x }} and %%time, then %%"),
        text("![Pasted](attachment:a%20b.png)", attachments={"a b.png": {"image/png": PNG}}),
        text("Fine.\n\n$\\nosuch$ ![Moved](images/dot.svg)"),
        text("Secret.", metadata={"tags": ["remove-cell"]}),
        text("Folded.", metadata={"tags": ["hide-cell"]}),
        text("\\newpage", cell_type="raw", metadata={"raw_mimetype": "text/latex"}),
        code(
            "hidden()",
            printed("kept"),
            printed("noise", "stderr"),
            tags=["remove_input", "remove-stderr"],
        ),
        code("glue('pi', pi)", GLUED),
        text("About {glue:text}`pi:.2f`. So log\\[exp(_z_) + 1\\] and \\[$a_1$ or $b$\\]."),
    ),
    "1.10-next.ipynb": notebook(
        text("## Only a subheading\n\n### Below"),
        text("[back](1.ml-basics.ipynb#Bias,-variance-&-you) ![Gone](attachment:gone.png)"),
        code("big = 1", printed("x" * 80 + "\n"), padding="x" * 3_000_000),
    ),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return built(tmp_path_factory.mktemp("notebooks"), FILES)


def test_the_readme_is_the_front_page_and_each_notebook_a_unit(course):
    front = page(course.site / "index.html")
    assert front.h1.text == "The course"
    assert [x.text for x in front.select(".units a")] == ["Only a subheading", "Basics", "Old"]
    assert course.texts("1.10-next", "h2") == ["Below"]
    link = ("back", "1.ml-basics.html#bias-variance--you")
    assert course.links("1.10-next") == [link]


def test_what_a_cell_leaves_open_ends_with_it(course):
    assert course.texts("1.ml-basics", "article > h2") == ["Bias, variance & you"]
    assert course.texts("1.ml-basics", "h2 + p") == ["{{ x }} and %%time, then %%"]


def test_tags_and_glue(course):
    words = prose(course.article("1.ml-basics"))
    for shown in ("kept", "About 3.14. So log[exp(z) + 1] and [ or"):
        assert shown in words
    for hidden in ("Secret", "newpage", "hidden()", "noise", "papermill"):
        assert hidden not in words
    assert course.texts("1.ml-basics", ".block-dropdown") == ["Details Folded."]


def test_images_are_files_of_the_site(course):
    images = course.article("1.ml-basics").select("img")
    assert [(x["alt"], x["src"][:3]) for x in images] == [("Pasted", "../"), ("Moved", "../")]
    assert dead_links(course.site / "en/1.ml-basics.html") == []


def test_problems_are_placed_by_cell_and_line(course):
    assert [line.partition(";")[0] for line in course.warnings] == [
        "1.10-next.ipynb:cell 2:1: warning: this cell has no attachment 'gone.png'",
        "1.ml-basics.ipynb:cell 1:1: warning: the image '//example.org/i' "
        "is on another site, so text is shown in its place",
        "1.ml-basics.ipynb:cell 2:3: warning: this <div> is not closed",
        "1.ml-basics.ipynb:cell 2:5: warning: this fenced block is never closed",
        r"1.ml-basics.ipynb:cell 5:3: warning: bad TeX: Undefined control sequence: \nosuch",
        "1.ml-basics.ipynb:cell 5:3: warning: this image is not in 'images', "
        "so the one with that name in 'figures' is shown",
        "README.md:3: warning: the image 'https://example.org/b.svg' "
        "is on another site, so text is shown in its place",
    ]


def test_damaged_notebooks_are_warnings_and_our_own_lessons_keep_their_errors(tmp_path):
    files = {
        "site.yml": "",
        "conflict.ipynb": '{\n "cells": [\n<<<<<<< HEAD\n',
        "huge.ipynb": " " * 50_000_001,
        "list.ipynb": "[1]",
        "ours.md": "[dead](nowhere.md)",
    }
    assert problems(write_files(tmp_path, files)) == [
        "conflict.ipynb:3: warning: this is not a notebook: it holds a merge conflict",
        "huge.ipynb:1: 'huge.ipynb' is larger than the limit of 50 MB",
        "list.ipynb:1: warning: this is not a notebook: it has no list of cells",
        "ours.md:1: broken link: there is no file 'nowhere.md'",
    ]


def test_numbers_in_names_number_the_units_and_the_readme_names_the_course(tmp_path):
    files = {f"{x}.ipynb": notebook(text(f"# {x[-1]}")) for x in ("01.09-a", "01.10-b", "2-c")}
    site = built(tmp_path, files | {"README.md": "# Dice"}).site
    assert [x.text for x in page(site / "index.html").select(".unit-number")] == [
        "1.9",
        "1.10",
        "2",
    ]
    assert page(site / "en/2-c.html").title.text == "c · Dice"


def test_a_damaged_notebook_is_an_error_only_when_it_is_alone(tmp_path):
    alone = write_files(tmp_path / "source", {"a.ipynb": "{}}"})
    assert problems(alone) == ["a.ipynb:1: this is not a notebook: bad JSON (Extra data)"]
    course = built(tmp_path, {"b.ipynb": notebook(text("Fine."))})
    assert "could not be read" in course.article("a").text
