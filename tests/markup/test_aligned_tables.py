"""Pandoc's tables, where the parser cannot tell which cell a number is in."""

from tests.published import built


def test_an_empty_cell_of_a_simple_table_is_reported(tmp_path):
    table = "n     mean    sd\n---   -----   ---\n10    1.5     0.7\n20            0.5\n"
    (problem,) = built(tmp_path, {"a.qmd": table}, "--no-execute").problems
    assert problem.startswith("a.qmd:4: warning: this row has an empty or wrapped cell")


def test_a_merged_cell_of_a_grid_table_is_not_cut_in_two(tmp_path):
    table = "+----+----+\n| a  | b  |\n+====+====+\n| 1234567 |\n+----+----+\n"
    site = built(tmp_path, {"a.qmd": table}, "--no-execute")
    cell = site.page("a").select_one("article td")
    assert (cell.text, cell["colspan"], site.problems) == ("1234567", "2", [])


def test_a_cell_that_spans_rows_is_reported(tmp_path):
    table = "+----+----+\n| a  | b  |\n|    +----+\n|    | c  |\n+----+----+\n"
    (problem,) = built(tmp_path, {"a.qmd": table}, "--no-execute").problems
    assert problem.startswith("a.qmd:2: warning: a cell of this table spans rows")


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
