"""Runs cells in a real Jupyter, and puts outputs in a form in which they can be compared."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat

from tests.command import PROJECT
from tests.jupyter import notebook_client
from theorylab.compile.outputs import settled

# What differs from one run to the next in Jupyter too.
UNSTEADY = {
    r"0x[0-9a-f]+": "0x",
    r"[\d.]+(?:e\+\d+)? [mμµn]?s\b": "a time",
    r"(?m)^(?:<cell \d+>|\S*ipykernel\S*\.py)(?=:\d)": "the cell",
    r" \(\d+\.py, line \d+\)$": "",
    r'(?s).*<audio.*?src="(.*?)".*': r"\1",
}
ON_HOST = """
import json, os, sys
from pycore.cells import kernel
kernel.run({"name": "", "code": "", "workspace": {"folder": "", "modules": {}}}, id, os.getcwd())
for number, code in enumerate(json.load(sys.stdin), 1):
    kernel.run({"name": f"<cell {number}>", "code": code}, (events := []).append)
    print(json.dumps(events))
"""


def cells_in(name):
    """By title. They run in order, in one namespace."""
    text = Path(__file__).with_name(name).read_text("utf-8")
    parts = re.split(r"(?m)^# %% (.*)\n", text)[1:]
    return {title: code.rstrip() for title, code in zip(parts[::2], parts[1::2], strict=True)}


def in_jupyter(cells, folder):
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells.values())])
    client = notebook_client(
        notebook,
        allow_errors=True,
        resources={"metadata": {"path": str(folder)}},
    )
    # Without the settings of whoever runs the tests, and without bytecode, by which Python
    # misses an edit that keeps a module's size and falls in the same second.
    clean = {"IPYTHONDIR": str(folder / "ipython"), "PYTHONDONTWRITEBYTECODE": "1"}
    ran = client.execute(env=os.environ | clean)
    return by_title(cells, [cell.outputs for cell in ran.cells])


def on_host(cells, folder):
    command = [sys.executable, "-c", f"import sys; sys.path[0] = {str(PROJECT)!r}{ON_HOST}"]
    codes = json.dumps(list(cells.values()))
    lines = subprocess.check_output(command, input=codes, text=True, cwd=folder).splitlines()
    return by_title(cells, map(json.loads, lines))


def by_title(cells, events):
    return dict(zip(cells, map(comparable, events), strict=True))


def comparable(events):
    """Jupyter sends its two streams apart, so their order between displays says nothing."""
    outputs, streams = [], {}
    for output in [*settled(events), {"output_type": "end"}]:
        kind = output["output_type"]
        if kind == "stream":
            streams[output["name"]] = streams.get(output["name"], "") + output["text"]
            continue
        outputs += [(name, steady(_as_seen(text))) for name, text in sorted(streams.items())]
        streams = {}
        if kind == "error":
            outputs.append((kind, output["ename"], steady(output["evalue"])))
        elif "data" in output:
            forms = output["data"].items()
            outputs.append(
                (kind, {x: "" if "png" in x else steady(str(form)) for x, form in forms})
            )
        elif kind != "end":
            outputs.append(output)
    return outputs


def steady(text):
    for pattern, replacement in UNSTEADY.items():
        text = re.sub(pattern, replacement, text)
    return text


def _as_seen(text):
    def line(parts):
        seen = ""
        for part in parts.split("\r"):
            seen = part + seen[len(part) :]
        return seen

    return "\n".join(map(line, text.split("\n")))
