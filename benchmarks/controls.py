"""What dragging costs a page, beside a bare canvas: python -m benchmarks.controls"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.sites import lesson_with
from benchmarks.table import Figures, Row, report
from benchmarks.visits import fresh_page

SCRIPTS = [Path(__file__).with_name(name) for name in ("drawing.js", "controls.js")]
PYTHON = """
from typing import Annotated
import numpy as np
from pycore.lab import Drag, Play, Points, Range, Scatter
from pycore.plots import Heatmap, Layers

SIDE, CLOUD = np.linspace(-3, 3, 200), np.random.default_rng(0).uniform(-3, 3, (2, 2000))

def ripples(
    centres: Annotated[Points, Drag((-3, 3), (-3, 3))] = np.array([(-2, 0), (1, 1)]),
    phase: Annotated[float, Range(0, 6.25), Play(4)] = 0.0,
):
    z = sum(np.sin(3 * np.hypot(SIDE - x, SIDE[:, None] - y) - phase) for x, y in centres)
    dots = Scatter(CLOUD[0], {"cloud": CLOUD[1]})
    return {"plane": Layers(Heatmap(SIDE, SIDE, {"z": z}, center=0), dots)}
"""
ROWS = [
    Row("drawn", "A point dragged over that picture, from Python's answer, ms", peer="canvas"),
    Row("whole", "The same from the pointer's move, with Python, ms"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help="moves of a point (default: 15)")
    options = parser.parse_args()
    measured: defaultdict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        lesson = lesson_with(Path(scratch), PYTHON, "ripples")
        with fresh_page(playwright) as page:
            page.add_init_script("\n".join(script.read_text() for script in SCRIPTS))
            page.goto(lesson.as_uri())
            page.wait_for_selector("form[data-state=ready]", timeout=120_000)
            rounds = dragged(page, options.rounds)
    for figures in rounds:
        for figure, value in figures.items():
            measured[figure].append(value)
    report(ROWS, measured)


def dragged(page: Page, moves: int) -> list[Figures]:
    handle = page.locator("[data-handles] > button").first
    handle.hover()
    box = handle.bounding_box()
    assert box
    page.mouse.down()
    rounds = []
    for move in range(moves):
        page.evaluate("watchDrag()")
        page.mouse.move(box["x"] + 30 + 5 * (move % 40), box["y"])
        times: Figures = page.evaluate("dragged")
        rounds.append(times | {"canvas": page.evaluate("bareCanvas(200, 2000)")})
    page.mouse.up()
    return rounds


if __name__ == "__main__":
    main()
