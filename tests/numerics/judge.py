"""Runs the same cells on the host's own numpy and in the browser's Python."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

OPENING = "import warnings; warnings.simplefilter('always'); import numpy as np"
PLAIN_PYTHON = """
import contextlib, io, json, sys
names, seen = {"__name__": "__main__"}, []
for code in json.load(sys.stdin):
    out, err, error = io.StringIO(), io.StringIO(), ""
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            exec(compile(code, "<cell>", "exec"), names)
        except Exception as raised:
            error = type(raised).__name__
    seen.append([out.getvalue(), err.getvalue(), error])
json.dump(seen, sys.stdout)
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


def on_host(cells, python=sys.executable):
    sent = json.dumps([OPENING, *map(_printing, cells)])
    done = subprocess.check_output([python, "-c", PLAIN_PYTHON], input=sent, text=True)
    return [_outcome(*each) for each in json.loads(done)[1:]]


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
