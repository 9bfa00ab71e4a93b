"""What a keystroke costs in a long lesson, beside a short one: python -m benchmarks.keystrokes"""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.table import Row, report
from benchmarks.visits import fresh_page

LENGTHS = {"short": 15, "long": 1500}
KEYS = "total = first + second"
# Python would otherwise be starting while the keys are timed.
NO_PYTHON = "window.Worker = class { postMessage() {} }"
# From the key's event until the work of the next frame is done.
TIMER = """() => {
    window.times = [];
    addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => times.push(performance.now() - timeStamp);
        port2.postMessage(0);
    }), true);
}"""
ROWS = [
    Row("long", "From a key to its frame in 1,500 cells, ms", 1.5, None, "short"),
    Row("long work", "The page's processor time for a key, ms", 1.5, None, "short work"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="default: 5")
    options = parser.parse_args()
    measured: defaultdict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = built(Path(scratch))
        for _ in range(options.rounds):
            for name in LENGTHS:
                with fresh_page(playwright) as page:
                    latency, work = typed(page, site / f"en/{name}.html")
                measured[name].append(latency)
                measured[f"{name} work"].append(work)
    report(ROWS, measured)


def built(folder: Path) -> Path:
    (source := folder / "source").mkdir()
    for name, length in LENGTHS.items():
        texts = (f"## Part {n}\n\n" * (n % 10 == 0) + f"Step {n}.\n\n" for n in range(length))
        cells = (f"{x}```{{code-cell}} python\nprint({n})\n```\n" for n, x in enumerate(texts))
        (source / f"{name}.md").write_text("\n".join(cells))
    command = [sys.executable, "-m", "theorylab", "build", str(source), "--out", f"{folder}/site"]
    subprocess.run(command, check=True, stdout=sys.stderr)
    return folder / "site"


def typed(page: Page, file: Path) -> tuple[float, float]:
    """Types in the third cell, on which all later ones depend."""
    page.add_init_script(NO_PYTHON)
    page.goto(file.as_uri())
    page.locator("[data-action=edit]").nth(2).click()
    page.wait_for_selector(".cm-focused")
    page.keyboard.press("Enter")  # The first key also marks every later output as stale.
    page.wait_for_timeout(2000)
    page.evaluate(TIMER)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(x["value"] for x in metrics if x["name"] == "TaskDuration"))

    before = busy()
    page.keyboard.type(KEYS, delay=150)
    return median(page.evaluate("times")), (busy() - before) / len(KEYS)


if __name__ == "__main__":
    main()
