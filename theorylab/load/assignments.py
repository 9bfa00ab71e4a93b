"""Turns a teacher's nbgrader or otter notebook into the students' copy, as those tools do."""

from theorylab.load.graders import nbgrader, nbgrader_marks, otter, otter_marks
from theorylab.load.graders.marks import Marks
from theorylab.load.notebook_json import Cell, Json, as_mapping, as_text, cells_of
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
    return notebook | {"cells": [x.json for x in cells if x.json], "metadata": metadata}


def published_cells(
    notebook: Json, report: Report, *, with_answers: bool = False
) -> tuple[list[Cell], Marks]:
    """An assignment's cells as published, and how they are graded. Empty for any other notebook."""
    cells, marks, about = cells_of(notebook), Marks(), as_mapping(notebook.get("metadata"))
    if is_otters := otter.is_source(cells, has_tests="otter" in about):
        assignment = otter.Assignment(cells, report, with_answers=with_answers)
        cells, marks = assignment.kept, otter_marks.marks_of(assignment)
    is_nbgraders = nbgrader.is_source(cells)
    if not is_otters and not is_nbgraders:
        return [], {}
    if with_answers:
        return cells, {}
    language = as_text(as_mapping(about.get("kernelspec")).get("language")).lower() or "python"
    if is_nbgraders:
        given = [nbgrader.students_cell(x, language, report) if x.json else x for x in cells]
        cells, marks = given, marks | nbgrader_marks.marks_of(cells, given, report)
    unrun = [x.changed(outputs=[], execution_count=None) if x.is_code else x for x in cells]
    return unrun, marks if language == "python" else {}
