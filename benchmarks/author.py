"""What a large course costs its author, beside Hugo: python -m benchmarks.author"""

import argparse
import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.corpus import edit, write_course
from benchmarks.hugo import hugo_build
from benchmarks.memory import memory_samples, resident
from benchmarks.table import Row, report
from benchmarks.visits import fresh_page
from theorylab.locations import PACKAGE
from theorylab.memo import memo_folder

THEORYLAB = [sys.executable, "-m", "theorylab"]
UNITS = 600
EDITS = 3
PARTS_HELP = "default: all but edit, which measures only the second row of build, more often"
LOADED_AT = "performance.timeOrigin + performance.getEntriesByType('navigation')[0].loadEventStart"

Samples = Iterator[tuple[str, float]]

ROWS = [
    Row("cold", "Cold build, s", 0.4, 0.2, "Hugo cold"),
    Row("edit", "Build after editing one unit, s", 0.4, 0.25, "Hugo edit"),
    Row("save", "From save to reloaded page, ms", 500, 200),
    Row("save syllable", "The same with a Hangul syllable new to the course, ms", 500, 200),
    Row("cold memory", "Peak memory of a cold build, all processes, MB", 500, 250),
    Row("Hugo cold memory", "The same for Hugo, MB"),
    Row("large", "Cold build of 6,000 units against 600, s", 10, None, "small"),
    Row("large edit", "The same after editing one unit, s", 10, None, "small edit"),
    Row("large size", "Their output, KB a unit", 1.01, None, "small size"),
    Row("large memory", "Their peak memory, MB"),
    Row("live", "Cold build of 600 units with an experiment each, s"),
    Row("live edit", "The same after editing one unit, s"),
    Row("live memory", "Their peak memory, MB", 500, 250),
]


def main() -> None:
    parts = {"build": builds, "serve": saves, "scale": scale, "experiments": experiments}
    choices = parts | {"edit": edits}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=choices, default=parts, help=PARTS_HELP)
    parser.add_argument("--rounds", type=int, default=3, help="of build and serve (default: 3)")
    parser.add_argument("--long-rounds", type=int, default=1, help="of the others (default: 1)")
    options = parser.parse_args()
    measured: defaultdict[str, list[float]] = defaultdict(list)
    compileall.compile_dir(PACKAGE, quiet=1)  # As pip does when it installs.
    with course(1, experiments=True) as source:
        run(theorylab_build(source))  # Third-party files are no part of a build.
    for name in options.parts:
        rounds = options.rounds if name in ("build", "serve") else options.long_rounds
        for done in range(rounds):
            print(f"{name}: round {done + 1} of {rounds}", file=sys.stderr)
            for figure, value in choices[name]():
                measured[figure].append(value)
    report(ROWS, measured)


def builds() -> Samples:
    with course(UNITS) as source:
        ours, hugo = theorylab_build(source), hugo_build(source.parent)
        yield from cold("Hugo cold", hugo)
        yield from cold("cold", ours)
        yield from rebuilds(source, EDITS)


def edits() -> Samples:
    with course(UNITS) as source:
        run(hugo_build(source.parent))
        run(theorylab_build(source))
        yield from rebuilds(source, 5 * EDITS)


def rebuilds(source: Path, count: int) -> Samples:
    ours, hugo = theorylab_build(source), hugo_build(source.parent)
    for _ in range(count):
        mark = edit(source)
        yield "Hugo edit", run(hugo)
        yield "edit", run(ours)
        for page in ("public/unit-1/index.html", "site/en/unit-1.html"):
            html = (source.parent / page).read_text("utf-8")
            assert mark in html and html.count("<math") == html.count('"katex-html"') > 10


def saves() -> Samples:
    with course(UNITS) as source, sync_playwright() as playwright, fresh_page(playwright) as page:
        command = [*THEORYLAB, "serve", str(source), "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(x for x in server.stdout or () if "http://" in x).split()[1]
                page.goto(f"{address}en/unit-1.html")
                for syllable in "뷁쀍꿿":
                    yield "save", save(page, source, "")
                    yield "save syllable", save(page, source, syllable)
            finally:
                server.terminate()


def save(page: Page, source: Path, words: str) -> float:
    page.wait_for_timeout(500)
    with page.expect_event("load"):
        saved = time.time() * 1000
        mark = edit(source, words)
    assert mark in page.content()
    return float(page.evaluate(LOADED_AT)) - saved


def scale() -> Samples:
    for name, units in [("small", UNITS), ("large", 10 * UNITS)]:
        with course(units) as source:
            yield from cold_then_edited(name, source)
            files = [file for file in (source.parent / "site").rglob("*") if file.is_file()]
            yield f"{name} size", sum(file.stat().st_size for file in files) / units / 1000


def experiments() -> Samples:
    with course(UNITS, experiments=True) as source:
        yield from cold_then_edited("live", source)


def cold_then_edited(name: str, source: Path) -> Samples:
    yield from cold(name, theorylab_build(source))
    edit(source)
    yield f"{name} edit", run(theorylab_build(source))


def cold(name: str, command: list[str]) -> Samples:
    with memory_samples(resident) as samples:
        seconds = run(command)
    yield name, seconds
    yield f"{name} memory", max(samples)


def run(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def theorylab_build(source: Path) -> list[str]:
    return [*THEORYLAB, "build", str(source), "--out", str(source.parent / "site")]


@contextmanager
def course(units: int, *, experiments: bool = False) -> Iterator[Path]:
    """A source folder that nothing has built yet."""
    with tempfile.TemporaryDirectory() as scratch:
        source = write_course(Path(scratch, "content"), units, experiments=experiments)
        try:
            yield source
        finally:
            shutil.rmtree(memo_folder(source), ignore_errors=True)


if __name__ == "__main__":
    main()
