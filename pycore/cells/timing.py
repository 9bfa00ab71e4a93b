"""`%time`, `%timeit` and `%prun`."""

import ast
import math
import os
import re
import time
from collections.abc import Callable
from typing import Any

from pycore.cells import scanning
from pycore.cells.interface import Kernel, Names

TIMEIT_OPTION = re.compile(r"\s*-([qotc]*)(?:([nrp])\s*(\d+)|(?<=[qotc])\b)")
PRUN_OPTION = re.compile(r"\s*-(?:([lsTD])\s*(\S+)|[qr]\b)")
LOOP = """
def __timed__(__loops__, __clock__):
    __start__ = __clock__()
    for __loop__ in __loops__:
        pass
    return __clock__() - __start__
"""


class TimeitResult:
    def __init__(self, loops: int, all_runs: list[float]) -> None:
        self.loops, self.repeat, self.all_runs = loops, len(all_runs), all_runs
        self.timings = [total / loops for total in all_runs]
        self.best, self.worst = min(self.timings), max(self.timings)
        self.average = math.fsum(self.timings) / self.repeat
        self.stdev = math.dist(self.timings, [self.average] * self.repeat) / self.repeat**0.5

    def __str__(self) -> str:
        runs = f"{self.repeat} run{'s' * (self.repeat != 1)}"
        loops = f"{self.loops:,} loop{'s' * (self.loops != 1)}"
        spread = f"{_duration(self.average)} ± {_duration(self.stdev)}"
        return f"{spread} per loop (mean ± std. dev. of {runs}, {loops} each)"

    def __repr__(self) -> str:
        return f"<TimeitResult : {self}>"


def timed(run: Callable[[], object]) -> object:
    started, worked, in_system = time.perf_counter(), time.process_time(), os.times().system
    value = run()
    wall, total = time.perf_counter() - started, time.process_time() - worked
    system = min(total, os.times().system - in_system)
    parts = f"user {_duration(total - system)}, sys: {_duration(system)}"
    print(f"CPU times: {parts}, total: {_duration(total)}\nWall time: {_duration(wall)}")
    return value


def repeated(kernel: Kernel, text: str, body: str, names: Names) -> object:
    import timeit

    counts, flags = {}, ""
    while option := TIMEIT_OPTION.match(text):
        counts[option[2]], flags = int(option[3] or 0), flags + option[1]
        text = text[option.end() :]
    statement, setup = (body, text) if body.strip() else (text, "")
    # The loop is built here and not by timeit, so that it is compiled like the lesson's other code.
    tree: Any = ast.parse(LOOP)
    tree.body[0].body[1].body += scanning.parse(statement, "<magic>").body
    tree.body[0].body[:0] = scanning.parse(setup, "<magic>").body
    made: dict[str, Any] = {}
    exec(kernel.compiled(tree, "<magic>"), names, made)
    timer = timeit.Timer()
    timer.inner = made["__timed__"]  # type: ignore[attr-defined]
    loops = counts.get("n") or next(10**x for x in range(10) if timer.timeit(10**x) >= 0.2)
    result = TimeitResult(loops, timer.repeat(counts.get("r") or 7, loops))
    if "q" not in flags:
        print(result)
    return result if "o" in flags else None


def profiled(text: str, run: Callable[[str], object]) -> None:
    """Profiles `run`, which is given the text after `%prun`'s options, and prints the report."""
    import cProfile
    import pstats

    options = {}
    while option := PRUN_OPTION.match(text):
        options[option[1]], text = option[2], text[option.end() :]
    with cProfile.Profile() as profile:
        run(text.strip())
    limit = options.get("l", "")
    report = pstats.Stats(profile).strip_dirs().sort_stats(options.get("s", "time"))
    report.print_stats(*filter(None, [int(limit) if limit.isdigit() else limit]))


def _duration(seconds: float) -> str:
    if seconds >= 60:
        return "{}min {}s".format(*divmod(round(seconds), 60))
    units = [("s", 1.0), ("ms", 1e-3), ("μs", 1e-6), ("ns", 1e-9)]
    unit, size = next((x for x in units if seconds >= x[1]), units[-1])
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"
