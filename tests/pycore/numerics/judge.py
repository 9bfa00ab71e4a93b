"""Runs the same cells in Jupyter and in the browser's Python."""

import ast
import re
from pathlib import Path

import nbformat

from tests.jupyter import notebook_client

OPENING = "import warnings; warnings.simplefilter('always'); import numpy as np"
SEOUL = """
from datetime import datetime
from zoneinfo import ZoneInfo
noon = datetime(2024, 7, 1, 12, tzinfo=ZoneInfo("Asia/Seoul"))
there = noon.astimezone(ZoneInfo("America/New_York"))
"""


def cases_in(name):
    """Each line is a cell, and so is each paragraph that starts with `# cell`."""
    text = Path(__file__).with_name(name).read_text()
    return [
        code
        for part in text.strip().split("\n\n")
        for code in ([part] if part.startswith("# cell") else part.splitlines())
        if part.startswith("# cell") or not code.startswith("#")
    ]


def in_jupyter(cells):
    codes = [OPENING, *map(_printing, cells)]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, codes)])
    ran = notebook_client(notebook, allow_errors=True).execute()
    return [_outcome(*printed(cell.outputs)) for cell in ran.cells[1:]]


def in_browser(python, cells):
    run_cell(python, OPENING, workspace={"folder": "", "modules": {}})
    return [_outcome(*printed(run_cell(python, _printing(code)))) for code in cells]


def run_cell(python, code, **more):
    return python.call("pycore.cells.kernel:run", {"name": "<cell>", "code": code, **more})[1]


def printed(outputs):
    """What went to stdout and to stderr, and the name of what was raised."""
    texts = [
        "".join(x["text"] for x in outputs if x.get("name") == name)
        for name in ("stdout", "stderr")
    ]
    return *texts, "".join(x["ename"] for x in outputs if x["output_type"] == "error")


def _printing(code):
    *_, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        return code
    shown = ast.get_source_segment(code, last)
    return f"{code.rpartition(shown)[0]}print(repr(({shown})))"


def _outcome(out, err, error):
    return {"printed": out, "warned": set(re.findall(r"\w+Warning: .*", err)), "raised": error}
