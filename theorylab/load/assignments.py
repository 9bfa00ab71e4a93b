"""Turns a teacher's nbgrader or otter notebook into the students' copy, as those tools do."""

from theorylab.load.graders import nbgrader, nbgrader_marks, otter, otter_marks
from theorylab.load.graders.marks import Marks
from theorylab.load.notebook_json import Json, as_list, as_mapping, as_text
from theorylab.model.problems import Report

# These keys of a notebook's metadata hold otter's tests and widgets' outputs.
PRIVATE_METADATA = ("otter", "widgets")


def for_students(notebook: Json) -> Json:
    """The students' copy of an assignment. Any other notebook is returned as the same object."""
    cells, _ = published_cells(notebook, Report(""))
    if not cells:
        return notebook
    about = as_mapping(notebook.get("metadata"))
    metadata = {key: x for key, x in about.items() if key not in PRIVATE_METADATA}
    return notebook | {"cells": list(filter(None, cells)), "metadata": metadata}


def published_cells(
    notebook: Json, report: Report, *, with_answers: bool = False
) -> tuple[list[Json], Marks]:
    """An assignment's cells as published, and how they are graded. Empty for any other notebook.

    A removed cell becomes `{}`, so that the others keep their numbers.
    """
    cells, marks = list(map(as_mapping, as_list(notebook.get("cells")))), Marks()
    if is_otters := otter.is_source(notebook, cells):
        read = otter.read_cells(cells, report, with_answers=with_answers)
        cells, marks = read.kept, otter_marks.marks_of(read, cells)
    is_nbgraders = nbgrader.is_source(cells)
    if not is_otters and not is_nbgraders:
        return [], {}
    if with_answers:
        return cells, {}
    kernel = as_mapping(as_mapping(notebook.get("metadata")).get("kernelspec"))
    language = as_text(kernel.get("language"))
    if is_nbgraders:
        given = [
            x and nbgrader.students_cell(x, n, language, report) for n, x in enumerate(cells, 1)
        ]
        cells, marks = given, marks | nbgrader_marks.marks_of(cells, given, report)
    return list(map(_unrun, cells)), marks if language.lower() in ("python", "") else {}


def _unrun(cell: Json) -> Json:
    is_code = cell.get("cell_type") == "code"
    return cell | {"outputs": [], "execution_count": None} if is_code else cell
