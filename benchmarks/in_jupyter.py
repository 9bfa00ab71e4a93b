"""Runs one notebook in ipykernel, and prints its cells as JSON. The peer's Python runs this."""

import json
import os
import sys
from pathlib import Path

import jupytext
from nbclient import NotebookClient


def main(file: Path, opening: str, seconds: int) -> None:
    os.environ["PIP_NO_INDEX"] = "1"  # A cell's `pip install` must not change the peer.
    notebook = jupytext.read(file)
    cells = [x for x in notebook.cells if x.cell_type == "code" and x.source.strip()]
    notebook.cells = [jupytext.reads(opening, "py:percent").cells[0], *cells]
    resources = {"metadata": {"path": str(file.parent)}}
    NotebookClient(notebook, timeout=seconds, kernel_name="python3", resources=resources).execute()
    json.dump(cells, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
