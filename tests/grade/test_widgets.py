"""Homework whose cells make widgets."""

from tests.command import build, write_files
from tests.grade.hand_ins import HOMEWORK, Homework, graded
from tests.published import cell, exercise

SLIDER = "import ipywidgets as w\nn = w.IntSlider(3)\nw.interact(lambda n: print(n), n=n);"


def test_code_is_graded_with_each_control_at_its_first_value(source, tmp_path):
    task = exercise("twice = 0", "twice = 2 * n.value", "assert twice == 6")
    write_files(source, {"a.md": HOMEWORK + cell(SLIDER) + task})
    homework = Homework(build(source, tmp_path / "site", "--strict"), "a")
    codes = {"Right": "twice = n.value + n.value\nw.Label(str(twice))", "Wrong": "twice = n.max"}
    files = {f"{x}.json": homework.file(x, code={"task": code}) for x, code in codes.items()}
    rows, _ = graded(tmp_path, files, source)
    assert {name: float(row["Points"]) for name, row in rows.items()} == {"Right": 1, "Wrong": 0}
