"""A name that the manual adds needs a row in the table."""

import re

import pytest

from tests.cli.test_flags import FLAGS
from tests.command import PROJECT, theorylab
from tests.docs.table import CELL_OPTIONS, FORMS
from tests.pycore.cells.test_same_results import PAGED

COVERED = {name for row in [*CELL_OPTIONS, *FORMS] for name in row.names}
COVERED.update(PAGED)
# These are compared with Jupyter's.
for cells in PROJECT.glob("tests/pycore/cells/*.ipy"):
    COVERED.update(re.findall(r"(?m)(?:^|= )(%+[a-z_]+)", cells.read_text("utf-8")))
# A page, the heading above a table, how the rows to read start, and the column with their names.
TABLES = [
    ("cells", "Cells and code exercises", "`", 0),
    ("kernel", "Magics", "`|Any other", 0),
    ("importing", "Notebooks", "", 1),
    ("importing", "Cells", "", 1),
    ("importing", "Cells", "", 2),
    ("importing", "MyST", "", 1),
    ("importing", "Quarto", "", 1),
    ("authoring", "Blocks", "", 0),
    ("authoring", "Blocks", "", 1),
    ("classroom", "Setting homework", "`", 0),
    ("markdown", "Forms", "Named blocks", 1),
]


def manual(name):
    return (PROJECT / f"docs/guide/{name}.md").read_text("utf-8")


def bare(span):
    """The name in `#| echo: false`, `::: tab Title`, `{folded}` or `points=1`."""
    span = span.replace("\\|", "|").removeprefix("#| ")
    named = re.fullmatch(r"::: (\w+)(?: Title)?|\{(\w+)\}|(\w+)=.*", span)
    return named[named.lastindex] if named else span


@pytest.mark.parametrize(("name", "heading", "start", "column"), TABLES)
def test_the_names_in_a_table(name, heading, start, column):
    section = re.search(rf"(?ms)^#+ {heading}$(.*?)(?=^##|\Z)", manual(name))[1]
    rows = re.findall(rf"(?m)^\| ((?:{start}).*) \|$", section)
    spans = [x for row in rows for x in re.findall("`(.+?)`", row.split(" | ")[column])]
    assert spans
    assert {bare(x) for x in spans} - COVERED == set()


def test_the_blocks_and_options_in_examples():
    names = ("authoring", "cells", "classroom", "experiments", "lessons", "questions", "tutorial")
    pages = "".join(map(manual, names))
    blocks = set(re.findall(r"(?m)(?:^|`):{3,} ([a-z]+)", pages))
    headers = " ".join(re.findall(r":{3,} (?:question|experiment|step) [^{\n]*\{(.*)\}", pages))
    options = set(re.findall(r"(\w+)=", headers))
    assert {"question", "tolerance"} <= blocks | options <= COVERED


def test_the_flags():
    pages = "".join(x.read_text("utf-8") for x in PROJECT.glob("docs/guide/*.md"))
    lines = "\n".join(x for x in pages.splitlines() if "tests/run.sh" not in x)
    uses = " ".join(re.findall(r"(?:^|`)(?:theorylab |--)[^`\n]*", lines, re.MULTILINE))
    helps = "".join(
        theorylab(x, "--help").stdout
        for x in ("build", "check", "serve", "settle", "grade", "mark")
    )
    documented, accepted = (set(re.findall(r"--[a-z][a-z-]*", x)) for x in (uses, helps))
    assert documented - {"--delete"} == accepted - {"--help"} == FLAGS  # That one is rsync's.
