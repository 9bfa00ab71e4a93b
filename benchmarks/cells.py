"""What running an edited cell costs a reader, beside its peers: python -m benchmarks.cells

One peer is JupyterLite. With --pyodide, the other is that distribution on a bare page.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.jupyterlite import write_peer
from benchmarks.memory import memory_samples, private_to_chromium
from benchmarks.stock_pyodide import write_distribution
from benchmarks.table import Row, report
from benchmarks.visits import fresh_page, gzipped_kilobytes, served

NUMPY = "import numpy as np\nprint('sum', np.arange(COUNT).sum())"
SCIPY = (
    "import matplotlib.pyplot as plt, numpy as np, scipy.stats\n"
    "plt.plot(scipy.stats.norm.pdf(np.arange(COUNT))); plt.show()\n"
    "print('sum', np.arange(COUNT).sum())"
)
# A bare page has nowhere to show a figure, so it only makes the picture that a cell would show.
STOCK = "import io, matplotlib; matplotlib.use('agg')\n" + SCIPY.replace(
    "plt.show()", "plt.savefig(io.BytesIO(), dpi=200, bbox_inches='tight')"
).replace("COUNT", "101")
RERUNS = 15
PATIENCE_MS = 180_000
RERUN = """() => new Promise((resolve) => {
    const cell = document.querySelector("[data-cell]"), start = performance.now();
    const observer = new MutationObserver(() => {
        if (cell.dataset.state !== "ready") return;
        observer.disconnect();
        cell.getBoundingClientRect();
        resolve(performance.now() - start);
    });
    observer.observe(cell, { attributeFilter: ["data-state"] });
    cell.querySelector("[data-action=run]").click();
})"""


@dataclass(frozen=True)
class Product:
    name: str
    address: str
    code: str
    """The selectors of a cell's code and of its output, and what shows once it can be run."""
    output: str
    ready: str


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="visits to each page (default: 5)")
    parser.add_argument("--jupyter-lite", default=shutil.which("jupyter-lite"), help="its command")
    parser.add_argument("--pyodide", type=Path, help="a distribution with scipy and matplotlib")
    parser.add_argument("--only-stock", action="store_true", help="skip JupyterLite and memory")
    options = parser.parse_args()
    if options.only_stock and not options.pyodide:
        parser.error("--only-stock needs --pyodide")
    jupyter = None if options.only_stock else options.jupyter_lite
    if not jupyter and not options.only_stock:
        raise SystemExit(
            "This needs jupyterlite-core, jupyterlite-pyodide-kernel and jupyter-server."
        )
    code = SCIPY if options.pyodide else NUMPY
    measured: defaultdict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        products = built(Path(scratch), code, jupyter, options.pyodide)
        if options.pyodide:
            packages = ["scipy", "matplotlib"]
            write_distribution(Path(scratch, "stock"), options.pyodide, packages, STOCK)
        for done in range(options.rounds):
            print(f"Round {done + 1} of {options.rounds}", file=sys.stderr)
            if options.pyodide:
                with served(Path(scratch)) as (host, sent), fresh_page(playwright) as page:
                    page.goto(f"{host}/stock/index.html")
                    measured["stock"].append(page.evaluate("firstAnswer"))
                measured["stock size"].append(gzipped_kilobytes(sent))
            for product in products:
                with served(Path(scratch)) as (host, sent), fresh_page(playwright) as page:
                    measured[product.name].append(edit_and_run(page, host, product, code))
                    if product.name == "ours":
                        measured["again"].append(trivial_reruns(page))
                measured[f"{product.name} size"].append(gzipped_kilobytes(sent))
                if not jupyter:
                    continue
                with served(Path(scratch)) as (host, _), fresh_page(playwright) as page:
                    with memory_samples(private_to_chromium) as samples:
                        edit_and_run(page, host, product, code)
                    measured[f"{product.name} memory"].append(max(samples))
    report([x for x in rows(bool(options.pyodide)) if not x.peer or x.peer in measured], measured)


def rows(with_scipy: bool) -> list[Row]:
    label = "From opening the page to an edited cell's output, beside"
    must, aim = (0.4, 0.3) if with_scipy else (0.3, 0.15)
    return [
        Row("ours", f"{label} JupyterLite, ms", must, aim, "peer"),
        Row("ours", f"{label} stock Pyodide, ms", 0.65, 0.5, "stock"),
        Row("ours size", "Gzipped, beside stock Pyodide, KB", peer="stock size"),
        Row("ours memory", "Peak memory, beside JupyterLite, MB", 1, 0.7, "peer memory"),
        Row("again", "Running a trivial cell again, ms", 50, 16),
    ]


def built(folder: Path, code: str, jupyter: str | None, pyodide: Path | None) -> list[Product]:
    cell: dict[str, object] = {"cell_type": "code", "id": "a", "metadata": {}}
    cell |= {"outputs": [], "execution_count": None}
    notebook = {
        "cells": [cell | {"source": code.replace("COUNT", "10")}],
        "metadata": {
            "kernelspec": {"name": "python", "display_name": "Python", "language": "python"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    (source := folder / "content").mkdir()
    (source / "lesson.ipynb").write_text(json.dumps(notebook))
    command = [
        sys.executable,
        "-m",
        "theorylab",
        "build",
        str(source),
        "--out",
        str(folder / "site"),
    ]
    flags = ["--strict", *(["--pyodide", str(pyodide)] if pyodide else [])]
    subprocess.run([*command, *flags], check=True, stdout=sys.stderr)
    ours = Product("ours", "site/en/lesson.html", ".cell-code", "output", "[data-cell]")
    if not jupyter:
        return [ours]
    peer = write_peer(folder / "peer", source / "lesson.ipynb", jupyter, pyodide)
    return [
        # JupyterLite drops a run that is asked for before it has chosen its kernel.
        Product(
            "peer",
            f"peer/{peer}",
            ".jp-CodeCell .cm-content",
            ".jp-OutputArea",
            ".jp-Toolbar-kernelName:has-text('Pyodide')",
        ),
        ours,
    ]


def edit_and_run(page: Page, host: str, product: Product, code: str) -> float:
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{host}/{product.address}")
    page.click(product.code)
    page.wait_for_selector(".cm-focused")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code.replace("COUNT", "101"))
    page.wait_for_selector(product.ready)
    page.keyboard.press("Shift+Enter")
    is_there = "(x) => document.querySelector(x)?.textContent.includes('5050') && performance.now()"
    return float(page.wait_for_function(is_there, arg=product.output, polling=10).json_value())


def trivial_reruns(page: Page) -> float:
    page.wait_for_selector("[data-state=ready]")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("1 + 1")
    times = []
    for _ in range(RERUNS):
        page.wait_for_timeout(50)
        times.append(page.evaluate(RERUN))
    return float(median(times))


if __name__ == "__main__":
    main()
