"""Opening cells that the grader runs again, because a student has edited one."""

from tests.grade.hand_ins import HOMEWORK, Homework, graded
from tests.published import built, cell, exercise

OPENING = """import logging, os, shutil
os.mkdir('out')
shutil.copy('raw/a.txt', 'out/a.txt')
shutil.rmtree('raw')
with open('out/a.txt', 'a') as file: file.write('x')
logging.basicConfig(filename='run.log', level=logging.INFO, format='%(message)s')
logging.info('hi')"""


def test_the_cells_find_the_files_as_they_did_the_first_time(tmp_path):
    right = "text = open('out/a.txt').read() + open('run.log').read()"
    checks = r"assert text == 'givenxhi\n'"
    files = {
        "a.md": HOMEWORK + cell(OPENING) + exercise("text = ''", right, checks),
        "raw/a.txt": "given",
        "site.yml": "data: [raw/a.txt]",
    }
    work = Homework(built(tmp_path, files).site, "a")
    handed_in = {"a.json": work.file("A", code={0: f"{OPENING}  # mine", "task": right})}
    rows, _ = graded(tmp_path, handed_in, tmp_path / "source")
    assert rows["A"]["task"] == "1"
