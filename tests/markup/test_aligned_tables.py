"""Pandoc's tables, in which a value's position tells which cell it is in."""

import textwrap

import pytest

from tests.published import built

# Pandoc 3 gives these rows. A cell that spans has its columns and rows after its text.
TABLES = {
    "empty cells": (
        """
        n     mean    sd
        ---   -----   ---
        10    1.5
        20            0.5
              2.5     0.1
        """,
        [["n", "mean", "sd"], ["10", "1.5", ""], ["20", "", "0.5"], ["", "2.5", "0.1"]],
    ),
    "set to the right": (
        """
             Count   Loss
        ---------- ------
                12   0.25
        ---------- ------
        """,
        [["Count", "Loss"], ["12", "0.25"]],
    ),
    "wide letters": (
        """
        표본 크기   평균   편차
        ---------   ----   ----
        아주 많음          0.5
        """,
        [["표본 크기", "평균", "편차"], ["아주 많음", "", "0.5"]],
    ),
    "no header": (
        """
        ----- -----
            1     2
                  4
        ----- -----
        """,
        [["1", "2"], ["", "4"]],
    ),
    "wrapped": (
        """
        ----------------------
        Name of      Bound
        the method
        ------------ ---------
        Occam with   0.31
        a prior

        Catoni       0.22
        ----------------------
        """,
        [["Name of the method", "Bound"], ["Occam with a prior", "0.31"], ["Catoni", "0.22"]],
    ),
    "merged columns": (
        """
        +----+----+
        | a  | b  |
        +====+====+
        | 1234567 |
        +----+----+
        """,
        [["a", "b"], ["1234567 2x1"]],
    ),
    "merged rows": (
        """
        +-----+-----+-----+
        | one | 1   | far |
        | two +-----+     |
        | six | 2   |     |
        +-----+-----+ off |
        | ten | 3   |     |
        +-----+-----+-----+
        """,
        [["one two six 1x2", "1", "far off 1x3"], ["2"], ["ten", "3"]],
    ),
}
PLACES = {
    "alone": lambda text: text,
    "in a quote": lambda text: textwrap.indent(text, "> ", lambda _: True),
    "in a box": lambda text: f"::: {{.callout-note}}\n{text}:::\n",
    "in a tag": lambda text: f"<div>\n{text}</div>\n",
    "in a list": lambda text: "1.  Item\n\n" + textwrap.indent(text, "    "),
}


def described(cell):
    spans = f" {cell.get('colspan', 1)}x{cell.get('rowspan', 1)}".replace(" 1x1", "")
    return " ".join(cell.get_text(" ").split()) + spans


@pytest.mark.parametrize("place", PLACES)
def test_each_value_is_in_its_own_cell(tmp_path, place):
    texts = [PLACES[place](textwrap.dedent(x).lstrip("\n")) for x, _ in TABLES.values()]
    site = built(tmp_path, {"a.qmd": "\nBetween.\n\n".join(texts)}, "--no-execute")
    tables = site.page("a").select("article table")
    shown = [[[described(x) for x in row.select("th, td")] for row in t("tr")] for t in tables]
    assert dict(zip(TABLES, shown, strict=True)) == {name: x[1] for name, x in TABLES.items()}
    assert site.problems == []


def rows_in(site):
    return [[described(x) for x in row.select("th, td")] for row in site.page("a").select("tr")]


def test_a_table_ends_with_its_list_item(tmp_path):
    item = "- {0}\n\n  A    B\n  ---  ---\n  {0}    2\n"
    site = built(tmp_path, {"a.qmd": item.format("x") + item.format("y")}, "--no-execute")
    assert [x.get_text() for x in site.page("a").select("article li > p")] == ["x", "y"]
    assert rows_in(site) == [["A", "B"], ["x", "2"], ["A", "B"], ["y", "2"]]


def test_rows_that_are_not_aligned_keep_their_values_and_secrets(tmp_path):
    text = """
---  ---  ---
n  mean  sd
---  ---  ---
1  2  3
[SECRET one]{.content-hidden}
`<!-- -->`  5  6
---  ---  ---
"""
    site = built(tmp_path, {"a.qmd": text}, "--no-execute")
    rows = [["n", "mean", "sd"], ["1", "2", "3"], ["", "", ""], ["<!-- -->", "5", "6"]]
    assert (rows_in(site), site.holds(["SECRET"])) == (rows, [])


@pytest.mark.parametrize("name", ["empty cells", "no header", "merged columns"])
def test_an_indented_table_is_code(tmp_path, name):
    table = textwrap.dedent(TABLES[name][0]).strip("\n")
    site = built(tmp_path, {"a.qmd": textwrap.indent(table, "    ")}, "--no-execute")
    assert site.page("a").select_one("article pre").text.strip("\n") == table


def test_a_comment_in_a_simple_table_is_not_shown(tmp_path):
    text = """
n     mean   <!-- SECRET -->
---   -----
<!-- SECRET   SECRET -->
10    OPEN
<!-- SECRET
20    SECRET -->

<!-- a   SECRET
------   ------
1        SECRET -->
"""
    site = built(tmp_path, {"a.qmd": text}, "--no-execute")
    assert site.holds(["SECRET", "OPEN"]) == ["OPEN"]
    assert len(site.page("a").select("article tr")) == 2


def test_a_grid_table_keeps_back_what_its_cells_hide(tmp_path):
    table = """
+------------------------------------+
| Results <!-- SECRET -->            |
+=================+==================+
| ::: {.solution} | [SECRET]{.hidden}|
| SECRET          | OPEN             |
| :::             |                  |
+-----------------+------------------+
"""
    site = built(tmp_path, {"a.qmd": table}, "--no-execute", "--no-answers")
    assert site.holds(["SECRET", "OPEN"]) == ["OPEN"]
    assert site.page("a").select_one("article th")["colspan"] == "2"


def test_intervals_and_prices_stay_in_their_columns(tmp_path):
    text = "a    b        c\n---  -------  ------\n     [0, 1)   (2, 3]\n     $5       6$\n"
    rows = rows_in(built(tmp_path, {"a.qmd": text}, "--no-execute"))
    assert rows[1:] == [["", "[0, 1)", "(2, 3]"], ["", "$5", "6$"]]
