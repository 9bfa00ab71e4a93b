"""What large pictures cost a page, beside a bare canvas: python -m benchmarks.drawing"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.sites import lesson_with
from benchmarks.table import Row, report
from benchmarks.visits import fresh_page

SCRIPT = Path(__file__).with_name("drawing.js")
PYTHON = """
import numpy as np
from pycore.lab import Scatter, Seed
from pycore.plots import Heatmap, Layers

def surface(seed: Seed = 0):
    rng, side = np.random.default_rng(seed), np.linspace(-3, 3, 200)
    (a, b), x = rng.normal(size=2), rng.normal(size=(4, 1000))
    z = np.sin(2 * side + a) * np.cos(2 * side + b)[:, None]
    dots = Scatter(x[0], {"a": x[1]}), Scatter(x[2], {"b": x[3]})
    return {"plane": Layers(Heatmap(side, side, {"z": z}, center=0), *dots)}

def cloud(seed: Seed = 0):
    x, y = np.random.default_rng(seed).normal(size=(2, 100_000))
    return {"cloud": Scatter(x, {"y": y})}
"""
# Each picture's function, and the side of its grid and its points, for the peer.
PICTURES = {"surface": (200, 2000), "cloud": (0, 100_000)}
ROWS = [
    Row("surface", "200 × 200 heatmap under 2,000 points, ms", peer="surface peer"),
    Row("surface cpu", "The page's processor time for it, from the change on, ms"),
    Row("cloud", "100,000 points, ms", peer="cloud peer"),
    Row("cloud cpu", "The page's processor time for them, from the change on, ms"),
    Row("cloud task", "Their longest task in any redraw, ms (0: under 50)"),
    Row("surface page", "The heatmap's HTML, KB"),
    Row("cloud page", "The 100,000 points' HTML, KB"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help="redraws of each (default: 15)")
    options = parser.parse_args()
    measured: defaultdict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        for name, size in PICTURES.items():
            file = lesson_with(Path(scratch), PYTHON, name)
            measured[f"{name} page"].append(file.stat().st_size / 1000)
            with fresh_page(playwright) as page:
                page.add_init_script(path=SCRIPT)
                page.goto(file.as_uri())
                page.wait_for_selector("form[data-state=ready]", timeout=120_000)
                redraws, clock = [], processor_clock(page)
                for seed in range(1, options.rounds + 1):
                    before = clock()
                    redraws.append(redraw(page, name, seed))
                    measured[f"{name} cpu"].append(clock() - before)
                    peer = page.evaluate("(size) => bareCanvas(...size)", size)
                    measured[f"{name} peer"].append(peer)
                measured[name] = [x["drawn"] for x in redraws]
                measured[f"{name} task"].append(max(x["longest"] for x in redraws))
    report(ROWS, measured)


def processor_clock(page: Page) -> Callable[[], float]:
    """Milliseconds that the page's thread has worked, which other programs hardly affect."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def read() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(float(x["value"]) for x in metrics if x["name"] == "TaskDuration")

    return read


def redraw(page: Page, name: str, seed: int) -> dict[str, float]:
    times: dict[str, float] = page.evaluate("(given) => redraw(...given)", [name, seed])
    return times


if __name__ == "__main__":
    main()
