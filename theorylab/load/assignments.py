"""A teacher's nbgrader or otter notebook, as its own tool would give it to students."""

from theorylab.load.graders import nbgrader, otter
from theorylab.load.notebook_json import Json, as_list, as_mapping, as_text
from theorylab.model.problems import Report

# These hold otter's tests, and outputs.
PRIVATE_METADATA = ("otter", "widgets")


def for_students(notebook: Json) -> Json:
    """The same object, if it is no assignment."""
    cells = published_cells(notebook, Report(""))
    if not cells:
        return notebook
    about = as_mapping(notebook.get("metadata"))
    metadata = {key: x for key, x in about.items() if key not in PRIVATE_METADATA}
    return notebook | {"cells": list(filter(None, cells)), "metadata": metadata}


def published_cells(notebook: Json, report: Report, *, with_answers: bool = False) -> list[Json]:
    """Empty if it is no assignment. A cell that goes is `{}`, so the rest keep their numbers."""
    cells = list(map(as_mapping, as_list(notebook.get("cells"))))
    if is_otters := otter.is_source(notebook, cells):
        cells = otter.published(cells, report, with_answers=with_answers)
    is_nbgraders = nbgrader.is_source(cells)
    if not is_otters and not is_nbgraders:
        return []
    if with_answers:
        return cells
    kernel = as_mapping(as_mapping(notebook.get("metadata")).get("kernelspec"))
    language = as_text(kernel.get("language"))
    if is_nbgraders:
        cells = [
            x and nbgrader.students_cell(x, n, language, report) for n, x in enumerate(cells, 1)
        ]
    return list(map(_unrun, cells))


def _unrun(cell: Json) -> Json:
    is_code = cell.get("cell_type") == "code"
    return cell | {"outputs": [], "execution_count": None} if is_code else cell
