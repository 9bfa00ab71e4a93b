"""An nbgrader or otter notebook is published as its own tool gives it to students."""

import json

import pytest

from tests.command import build, write_files
from tests.load.books import PNG, built, code, notebook, printed, text
from tests.load.hidden import KERNEL, raw
from tests.load.test_hiding import words_in
from tests.pages import page
from theorylab.load.assignments import for_students

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TYPE_HERE = "_Type your answer here, replacing this text._"


def role(name, **about):
    roles = {"grade": False, "solution": False, "locked": False, "task": False}
    return {"nbgrader": {"grade_id": name, "schema_version": 3, **roles, **about}}


def question(name, *settings):
    return raw("\n".join(["# BEGIN QUESTION", f"name: {name}", *settings]))


# Each cell of the teacher's, and the source of the students'. Those came from the tools themselves.
NBGRADER = [
    (text("# harbour"), "# harbour"),
    (code("print(6 * 7)", printed("quokka")), "print(6 * 7)"),
    (
        code(
            "def f():\n    ### BEGIN SOLUTION\n    return 'quokka'\n    ### END SOLUTION\nf",
            **role("a", solution=True),
        ),
        "def f():\n    # YOUR CODE HERE\n    raise NotImplementedError()\nf",
    ),
    (code("quokka = 1", **role("b", solution=True)), STUB),
    (
        code(
            "assert f\n### BEGIN HIDDEN TESTS\nassert quokka\n### END HIDDEN TESTS",
            **role("c", grade=True, points=1),
        ),
        "assert f",
    ),
    (text("quokka", metadata=role("d", solution=True, grade=True, points=1)), "YOUR ANSWER HERE"),
    (
        text(
            "So\n=== BEGIN SOLUTION\nquokka\n=== END SOLUTION",
            metadata=role("e", solution=True, grade=True, points=1),
        ),
        "So\nYOUR ANSWER HERE",
    ),
    (
        text(
            "Draw.\n=== BEGIN MARK SCHEME ===\nquokka\n=== END MARK SCHEME ===",
            metadata=role("f", task=True, locked=True, points=2),
        ),
        "Draw.",
    ),
]
OTTER = [
    (
        raw(
            "# ASSIGNMENT CONFIG\nname: quokka9\n"
            "seed: {variable: seed, autograder_value: 42, student_value: 7}"
        ),
        None,
    ),
    (text("# harbour"), "# harbour"),
    (code("## Ignore ##\n'quokka9'"), None),
    (code("seed = 42\n'quokka9' # IGNORE", printed("quokka")), "seed = 7"),
    (code("# BEGIN IGNORE\n'quokka9'\n# END IGNORE\nprint(6 * 7)"), "print(6 * 7)"),
    (question("a"), None),
    (raw("# BEGIN SOLUTION"), None),
    (
        code("def f():\n    # BEGIN SOLUTION\n    return 'quokka'\n    # END SOLUTION"),
        "def f():\n    ...",
    ),
    (
        code("a, b = 'quokka', 1 # SOLUTION\nprint('quokka') # SOLUTION\n1 # SOLUTION NO PROMPT"),
        "a, b = ...\n...",
    ),
    (
        code(
            "quokka = 1 # SEED\n# BEGIN SOLUTION NO PROMPT\nquokka\n# END SOLUTION\n"
            '""" # BEGIN PROMPT\nc = ...\n"""; # END PROMPT'
        ),
        "c = ...",
    ),
    (text("quokka"), None),
    (raw("# END SOLUTION"), None),
    (raw("# BEGIN TESTS"), None),
    (code("# HIDDEN\na == 'quokka'"), None),
    (raw("# END TESTS"), None),
    (raw("# END QUESTION"), None),
    (text("```otter\n# BEGIN QUESTION\nname: b\nmanual: true\n```\n\nWhy?"), "Why?"),
    (text("```otter\n# BEGIN SOLUTION\n```\nquokka\n```otter\n# END SOLUTION\n```"), TYPE_HERE),
    (raw("# END QUESTION"), None),
    (question("c", "manual: true"), None),
    (raw("# BEGIN PROMPT"), None),
    (text("Fill in."), "Fill in."),
    (raw("# END PROMPT"), None),
    (raw("# BEGIN SOLUTION"), None),
    (text("quokka"), None),
    (text("A hint.", metadata={"tags": ["otter_include"]}), "A hint."),
    (raw("# END SOLUTION"), None),
    (raw("# END QUESTION"), None),
]
OLD_OTTER = [
    (text("# harbour\n```\nBEGIN QUESTION\nname: a\n```"), "# harbour"),
    (code("a = 'quokka' # SOLUTION"), "a = ..."),
    (code("## Hidden Test ##\na == 'quokka'"), None),
    (text("**SOLUTION:** quokka"), TYPE_HERE),
    (code("print(6 * 7)"), "print(6 * 7)"),
]
TABLES = {"nbgrader": NBGRADER, "otter": OTTER, "old-otter": OLD_OTTER}


def teachers(table):
    return notebook(*(cell for cell, _ in table), kernelspec=KERNEL)


def sources(*cells, **metadata):
    return [x["source"] for x in for_students(json.loads(notebook(*cells, **metadata)))["cells"]]


@pytest.mark.parametrize("tool", TABLES)
def test_the_students_copy_is_the_tools(tool):
    given = json.loads(teachers(TABLES[tool]))
    copy = for_students(given)
    assert [x["source"].strip() for x in copy["cells"]] == [x for _, x in TABLES[tool] if x]
    assert "quokka" not in json.dumps(copy)
    assert given == json.loads(teachers(TABLES[tool]))


@pytest.mark.parametrize(
    ("flags", "words", "outputs"),
    [
        ([], {"harbour"}, []),
        (["--no-answers"], {"harbour"}, []),
        (["--execute"], {"harbour"}, ["42"]),
        (["--answers"], {"harbour", "quokka"}, ["quokka"]),
    ],
)
def test_only_the_flag_for_answers_publishes_them(tmp_path, flags, words, outputs):
    source = write_files(tmp_path / "s", {f"{x}.ipynb": teachers(y) for x, y in TABLES.items()})
    site = build(source, tmp_path / "site", *flags)
    assert words_in(site) == words
    first = page(site / "en/nbgrader.html").select_one("[data-cell] output")
    assert list(first.stripped_strings) == outputs


def test_any_other_notebook_is_left_as_it_is():
    cells = [text("Write `### BEGIN SOLUTION`."), code("# ignore this\n1 # SOLUTION", **role("a"))]
    for plain in (json.loads(notebook(*cells)), {}, {"cells": [1, {"metadata": 2}]}):
        assert for_students(plain) is plain


def test_a_released_cell_keeps_its_stub_until_it_is_filled_in():
    about = role("a", solution=True, checksum="942514710fac2bb2e6de957c0dbcfdc7")
    released = "def f():\n    # YOUR CODE HERE\n    raise NotImplementedError()\nf"
    assert sources(code(released, **about)) == [released]
    assert sources(code(f"{released}\nquokka", **about)) == [STUB]


def test_what_is_kept_outside_a_cells_source_goes_too():
    pictures = {"quokka.png": {"image/png": PNG}}
    answer = text(
        "![](attachment:quokka.png)", attachments=pictures, metadata=role("a", solution=True)
    )
    graders = code("a = 'quokka' # SOLUTION", tags=["otter_assign_solution_cell"])
    for given in (notebook(answer, widgets="quokka"), notebook(graders, otter={"tests": "quokka"})):
        assert "quokka" not in json.dumps(for_students(json.loads(given)))


def test_a_question_with_no_cells_is_left_out_with_a_warning(tmp_path):
    cells = text("# A"), question("a", "manual: true"), raw("# END QUESTION")
    (warning,) = built(tmp_path, {"a.ipynb": notebook(*cells)}).warnings
    assert warning.startswith("a.ipynb:cell 2:1: warning: this question has no cells")


def test_a_mark_without_its_partner_hides_all_that_it_could_mean(tmp_path):
    tests = role("a", grade=True)
    files = {
        "a.ipynb": notebook(
            code("harbour\n### BEGIN HIDDEN TESTS\nquokka", **tests),
            code("### BEGIN HIDEN TESTS\nquokka\n### END HIDDEN TESTS\nharbour1", **tests),
        ),
        "b.ipynb": notebook(
            *(question("a"), raw("# BEGIN TEST"), code("quokka"), raw("# END TESTS")),
            *(text("harbour2"), raw("# BEGIN SOLUTION"), text("quokka")),
        ),
    }
    result = built(tmp_path, files)
    assert words_in(result.site) == {"harbour", "harbour1", "harbour2"}
    assert [x.partition(": warning")[0] for x in result.warnings] == [
        *("a.ipynb:cell 1:2", "a.ipynb:cell 2:3", "b.ipynb:cell 4:1", "b.ipynb:cell 6:1")
    ]


@pytest.mark.parametrize("folder", ["submitted", "autograded", "feedback"])
def test_students_work_is_no_page_even_without_nbgraders_own_files(folder, tmp_path):
    files = {
        "source/week/a.ipynb": teachers(NBGRADER),
        f"{folder}/ada/week/a.ipynb": notebook(text("quokka")),
        f"{folder}/ada/week/notes.md": "quokka",
    }
    assert words_in(built(tmp_path, files).site) == {"harbour"}


def test_copies_in_markdown_and_students_work_are_no_pages(tmp_path):
    files = {
        "a.ipynb": teachers(NBGRADER),
        "a.md": "# A\n```{code-cell}\n---\nnbgrader:\n  solution: true\n---\nquokka\n```",
        "b.qmd": "<!--\n# BEGIN QUESTION\nname: a\n-->\nquokka",
        "nbgrader_config.py": "",
        "submitted/ada/a.ipynb": notebook(text("quokka")),
        "exchange/c1/inbound/ada+a+2026-03-01 UTC+x/a.ipynb": notebook(text("quokka")),
    }
    result = built(tmp_path, files)
    assert words_in(result.site) == {"harbour"}
    assert [x.partition(": warning")[0] for x in result.warnings] == ["a.md:4", "b.qmd:1"]


@pytest.mark.parametrize(
    ("name", "start"),
    [("b.qmd", "```{python}"), ("b.md", "---\njupytext: {}\n---\n```{code-cell}")],
)
def test_a_marked_solution_in_a_text_notebook_is_not_published(name, start, tmp_path):
    solved = f"{start}\n### BEGIN SOLUTION\nquokka = 1\n### END SOLUTION\n```"
    result = built(tmp_path, {"a.md": "harbour", name: solved})
    assert (words_in(result.site), len(result.warnings)) == ({"harbour"}, 1)


@pytest.mark.parametrize("view", ["code", "form"])
def test_a_graded_cell_is_never_taken_for_an_answer_by_its_title(view, tmp_path):
    source = "#@title Answer 1\nharbour = 1\n### BEGIN SOLUTION\nquokka = 2\n### END SOLUTION"
    task = code(source, cellView=view, nbgrader={"solution": True, "grade_id": "a"})
    test = code("assert harbour", nbgrader={"grade": True, "points": 5, "grade_id": "b"})
    result = built(tmp_path, {"a.ipynb": notebook(task, test)})
    assert "harbour = 1" in result.article("a").text
