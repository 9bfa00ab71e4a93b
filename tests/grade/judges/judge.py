"""Sets and grades an assignment in the current folder, through what each tool's commands call."""

import json
import sys
from pathlib import Path


def write(file, text):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(text)


def answered(released, code):
    """`code` has the student's text for each cell that begins with its key."""
    notebook = json.loads(Path(released).read_bytes())
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        cell["source"] = next((y for x, y in code.items() if source.startswith(x)), source)
    return json.dumps(notebook)


def by_nbgrader(teachers, students):
    from nbgrader.api import Gradebook
    from nbgrader.converters import Autograde, GenerateAssignment
    from nbgrader.coursedir import CourseDirectory

    course = CourseDirectory(assignment_id="a")
    write("source/a/a.ipynb", teachers)
    GenerateAssignment(coursedir=course).start()
    for name, code in students.items():
        write(f"submitted/{name}/a/a.ipynb", answered("release/a/a.ipynb", code))
    Autograde(coursedir=course).start()
    with Gradebook(course.db_url) as book:
        most = book.find_assignment("a").max_score
        return {name: [book.find_submission("a", name).score, most] for name in students}


def by_otter(teachers, students):
    from otter import assign, run

    write("a.ipynb", teachers)
    assign.main("a.ipynb", "dist", no_run_tests=True, no_pdfs=True)
    (grader,) = Path().glob("dist/autograder/*.zip")
    points = {}
    for name, code in students.items():
        write(f"{name}/a.ipynb", answered("dist/student/a.ipynb", code))
        run.main(f"{name}/a.ipynb", autograder=grader, output_dir=name, no_logo=True)
        results = json.loads(Path(name, "results.json").read_bytes())["tests"]
        points[name] = {x["name"]: round(x["score"], 2) for x in results if "score" in x}
    return points


if __name__ == "__main__":
    tool, teachers, students = json.load(sys.stdin)
    points = {"nbgrader": by_nbgrader, "otter": by_otter}[tool](teachers, students)
    write(sys.argv[1], json.dumps(points))
