"""Opening cells that the grader runs again, because a student has edited one."""

from tests.grade.hand_ins import HOMEWORK, Homework, graded
from tests.published import built, cell, exercise

OPENING = "with open('log.txt', 'a') as log: log.write('x')"


def test_the_cells_find_the_files_as_they_did_the_first_time(tmp_path):
    right = "n = len(open('log.txt').read())"
    text = HOMEWORK + cell(OPENING) + exercise("n = 0", right, "assert n == 1")
    work = Homework(built(tmp_path, {"a.md": text}).site, "a")
    files = {"a.json": work.file("A", code={0: f"{OPENING}  # mine", "task": right})}
    rows, _ = graded(tmp_path, files, tmp_path / "source")
    assert rows["A"]["task"] == "1"
