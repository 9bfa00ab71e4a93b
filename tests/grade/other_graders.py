"""nbgrader and otter themselves, in an environment of their own, since they need much else."""

import csv
import json
import os
import subprocess
import sys

from filelock import FileLock

from theorylab.locations import cache_folder

PACKAGES = ["nbgrader==0.9.6", "otter-grader==7.0.0"]


def _run(folder, *command):
    home = cache_folder() / "test-graders" / "-".join(PACKAGES)
    home.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(home.parent / "lock"):
        if not (home / "ready").exists():
            subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
            subprocess.run([home / "bin/pip", "install", "--quiet", *PACKAGES], check=True)
            (home / "ready").touch()
    environment = os.environ | {"PATH": f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def _answered(released, code):
    """`code` has the student's text for each cell that begins with its key."""
    notebook = json.loads(released.read_bytes())
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        cell["source"] = next((y for x, y in code.items() if source.startswith(x)), source)
    return json.dumps(notebook)


def by_nbgrader(folder, teachers, students):
    """Each student's points, and the most that there are."""
    (folder / "source/a").mkdir(parents=True)
    (folder / "source/a/a.ipynb").write_text(teachers)
    _run(folder, "nbgrader", "generate_assignment", "a")
    for name, code in students.items():
        (folder / f"submitted/{name}/a").mkdir(parents=True)
        answered = _answered(folder / "release/a/a.ipynb", code)
        (folder / f"submitted/{name}/a/a.ipynb").write_text(answered)
    _run(folder, "nbgrader", "autograde", "a")
    _run(folder, "nbgrader", "export")
    with (folder / "grades.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    return {x["student_id"]: (float(x["score"]), float(x["max_score"])) for x in rows}


def by_otter(folder, teachers, students):
    """Each student's points, by question."""
    folder.mkdir()
    (folder / "a.ipynb").write_text(teachers)
    _run(folder, "otter", "assign", "--no-run-tests", "--no-pdfs", "a.ipynb", "dist")
    grader = next(folder.glob("dist/autograder/*.zip"))
    points = {}
    for name, code in students.items():
        (folder / name).mkdir()
        (folder / name / "a.ipynb").write_text(_answered(folder / "dist/student/a.ipynb", code))
        _run(folder / name, "otter", "run", "--autograder", grader, "--no-logo", "a.ipynb")
        results = json.loads((folder / name / "results.json").read_bytes())["tests"]
        points[name] = {x["name"]: round(x["score"], 2) for x in results if "score" in x}
    return points
