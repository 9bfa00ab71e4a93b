"""A book's results in Chromium, beside Jupyter's: python -m benchmarks.same_results BOOK SITE"""

import argparse
import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Browser, sync_playwright
from playwright.sync_api import Error as BrowserError

from tests.pycore.cells.judge import comparable
from theorylab.load.course import load_course

Cell = dict[str, Any]

SECONDS = 300
# The third run of a lesson is as on a desktop whose processor has no fused multiply-add.
OLDER_PROCESSOR = {"OPENBLAS_CORETYPE": "Nehalem", "NPY_DISABLE_CPU_FEATURES": "AVX2 FMA3 AVX512F"}
NOT_COUNTED = "does not reach its end in Jupyter"
# Both sides start with it, so that simulations without a seed can be compared too.
SEEDING = """\
import importlib.util as _util, random as _random
_random.seed(0)
if _util.find_spec("numpy"):
    __import__("numpy").random.seed(0)
"""
LISTENER = """(seeding) => {
    window.heard = [];
    window.Worker = class extends Worker {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data }) => {
                if (data.event) heard.at(-1).outputs.push(JSON.parse(data.event));
            });
        }
        postMessage(message) {
            if (message.call) {
                const request = JSON.parse(message.call.argument);
                heard.push({ source: request.code, outputs: [] });
                if (request.workspace && !request.code.startsWith("%%")) {
                    request.code = seeding + request.code;
                    message.call.argument = JSON.stringify(request);
                }
            }
            super.postMessage(message);
        }
    };
}"""
BUSY = "[data-cell]:is([data-state=waiting], [data-state=running])"


@dataclass
class Jupyter:
    """Runs one lesson."""

    python: str
    book: Path
    path: str
    kept_in: Path | None

    def results(self, run: int) -> list[Cell] | str:
        """The cells, or why they did not reach their end."""
        if not self.kept_in:
            return self._run(run)
        file = self.kept_in / f"{self.path}.{run}.json"
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(self._run(run)), "utf-8")
        results: list[Cell] | str = json.loads(file.read_bytes())
        return results

    def _run(self, run: int) -> list[Cell] | str:
        settings = os.environ | (OLDER_PROCESSOR if run == 3 else {})
        runner = Path(__file__).with_name("in_jupyter.py")
        with tempfile.TemporaryDirectory() as scratch:  # Cells write files.
            copy = Path(scratch, "book")
            shutil.copytree(self.book, copy, ignore=shutil.ignore_patterns(".git"))
            command = [self.python, "-I", str(runner), str(copy / self.path), SEEDING, str(SECONDS)]
            done = subprocess.run(
                command, capture_output=True, text=True, check=False, env=settings
            )
        if done.returncode:
            return re.sub(r"\x1b.*?m", "", done.stderr).strip().splitlines()[-1][:120]
        cells: list[Cell] = json.loads(done.stdout)
        return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="the source folder")
    parser.add_argument("site", type=Path, help="what was built from it")
    parser.add_argument("--peer", required=True, help="a Python with nbclient and jupytext")
    parser.add_argument("--keep", type=Path, help="a folder that keeps Jupyter's results")
    parser.add_argument("--only", default="*", help="a pattern for the lessons' paths")
    parser.add_argument("--sample", type=int, help="stop when this many lessons have counted")
    options = parser.parse_args()
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise SystemExit("This runs other people's code, so give it no network but loopback.")
    chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    files = load_course(options.book, [], with_drafts=False).files
    files = [x for x in files if Path(x.path).match(options.only)]
    Random(0).shuffle(files)
    verdicts = Counter[str]()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for file in files:
            page = (options.site / file.address).resolve()
            if 'id="tl-cells"' not in page.read_text("utf-8"):
                continue
            jupyter = Jupyter(options.peer, options.book, file.path, options.keep)
            verdict, cause = judged(jupyter, browser, page)
            print(f"{file.path}: {verdict}{': ' * bool(cause)}{cause}", flush=True)
            verdicts[verdict] += 1
            if verdicts.total() - verdicts[NOT_COUNTED] == options.sample:
                break
    for verdict, count in verdicts.most_common():
        print(count, verdict)


def judged(jupyter: Jupyter, browser: Browser, page: Path) -> tuple[str, str]:
    theirs = jupyter.results(1)
    if isinstance(theirs, str):
        return NOT_COUNTED, theirs
    try:
        ours = in_chromium(browser, page)
    except BrowserError as error:
        return "stops", error.message.splitlines()[0]
    if not ours:
        return "is not offered", ""
    if not differences(theirs, ours):
        return "is the same", ""
    # What Jupyter itself does not repeat, such as a time, says nothing.
    left = differences(theirs, ours)
    for run, verdict in ((2, "is the same"), (3, "differs only where two desktops do")):
        again = jupyter.results(run)
        unsteady = {} if isinstance(again, str) else differences(theirs, again)
        if not (left := {n: x for n, x in left.items() if n not in unsteady}):
            return verdict, ""
    return "differs", "".join(f"\n    {x}" for x in left.values())


def in_chromium(browser: Browser, file: Path) -> list[Cell]:
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"({LISTENER})({json.dumps(SEEDING)})")
        page.goto(file.as_uri())
        button = page.locator("[data-action=run-all]")
        if not button.count():
            return []
        button.first.click()
        page.wait_for_function(f"!document.querySelector('{BUSY}')", timeout=3 * SECONDS * 1000)
        cells: list[Cell] = page.evaluate("heard")
        return cells


def differences(theirs: list[Cell], ours: list[Cell]) -> dict[int, str]:
    """By the cell's number. Only the first of the cells that did not run is named."""
    found, left = {}, list(ours)
    for number, cell in enumerate(theirs, 1):
        twin = next((x for x in left if x["source"].strip() == cell["source"].strip()), None)
        if twin:
            left.remove(twin)
            wanted, got = printed(cell), printed(twin)
            if wanted != got:
                same = next(n for n, x in enumerate(f"{wanted}\0") if got[n : n + 1] != x)
                part = slice(max(same - 40, 0), same + 80)
                found[number] = f"cell {number} gives {got[part]!r} for {wanted[part]!r}"
        elif not {"remove-cell", "remove_cell"} & set(cell["metadata"].get("tags", [])):
            return found | {number: f"cell {number} did not run"}
    return found


def printed(cell: Cell) -> str:
    """Its printed text, values and errors. Pictures and warnings are left out."""
    if re.fullmatch(r"[\w.]+\?\??", cell["source"].strip()):
        return ""  # Jupyter shows this in its pager, which is no output.
    lines = []
    for kind, *content in (x for x in comparable(cell["outputs"]) if isinstance(x, tuple)):
        if kind in ("stdout", "error"):
            lines += content
        elif kind != "stderr" and not any(x.startswith("image/") for x in content[0]):
            lines.append(content[0].get("text/plain", ""))
    return re.sub(r"[\d,]+ loops? each", "loops", "\n".join(lines))


if __name__ == "__main__":
    main()
