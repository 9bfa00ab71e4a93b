"""What a desktop's numbers cost a tight loop: python -m benchmarks.numerics"""

import argparse
import json
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.table import Row, report
from benchmarks.visits import fresh_page
from tests.runtime.harness import write_site

OPENING = """
import numpy as np
rng = np.random.default_rng(0)
X, y, w, v = rng.normal(size=(20, 3)), rng.normal(size=20), np.zeros(3), np.ones(3)
counts = np.arange(5)
"""
LOOPS = {
    "Gradient descent": "gap = X @ w - y; w = w - 0.01 * np.dot(X.T, gap); loss = np.mean(gap**2)",
    "Softmax": "e = np.exp(v - np.max(v)); p = e / e.sum(); h = -np.sum(p * np.log(p))",
    "Bare calls on floats": "np.dot(v, v); np.abs(v); np.maximum(v, 0); v.sum(); np.zeros(3)",
    "Bare calls on integers": "np.arange(5).sum(); np.array([1, 2, 3]); np.add(counts, i)",
    "Dice": "rolls = rng.integers(1, 7, size=5); sixes = (rolls == 6).sum(); top = rolls.max()",
    "Positions": "best = np.argmax(y); order = y.argsort(); above = np.where(y > 0)[0]",
    "Lists of integers": "np.array([i, i + 1]); np.sum([i, 2, 3])",
    "No numpy": "total = (i * i + 3 * i) % 7 + abs(i - 5) / 2",
}
PLACES = {"in a cell": "{loop}", "in a function": "def f(w):\n    {loop}\nf(w)"}
TIMER = """
import ast, json, time
from pycore.numerics import as_on_desktop

def milliseconds(rewrite):
    names = dict(globals())
    exec(compile(rewrite(ast.parse({opening!r})), "<opening>", "exec"), names)
    started = time.perf_counter()
    exec(compile(rewrite(ast.parse({source!r})), "<loop>", "exec"), names)
    return 1000 * (time.perf_counter() - started)

# Other work on the machine only ever adds time, so the quickest round counts.
rounds = [(milliseconds(as_on_desktop), milliseconds(lambda x: x)) for _ in range({rounds})]
print(json.dumps([min(times) for times in zip(*rounds)]))
"""
RUN = """async (code) => {
  let text = "";
  const onEvent = (output) => (text += output.text);
  await python.call("pycore.cells.kernel:run", { name: "<timer>", code }, { onEvent });
  return text;
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="runs of each loop (default: 7)")
    parser.add_argument("--turns", type=int, default=50_000, help="of each loop (default: 50000)")
    options = parser.parse_args()
    measured: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = write_site(Path(scratch))
        with fresh_page(playwright) as page:
            page.goto((site / "ko/page.html").as_uri())
            for (name, body), (place, form) in product(LOOPS.items(), PLACES.items()):
                source = form.format(loop=f"for i in range({options.turns}): {body}")
                code = TIMER.format(opening=OPENING, source=source, rounds=options.rounds)
                ours, peer = json.loads(page.evaluate(RUN, code))
                measured |= {f"{name}, {place}": [ours], f"{name}, {place} peer": [peer]}
    figures = [x for x in measured if not x.endswith(" peer")]
    report([Row(x, f"{x}, ms", must=1.2, peer=f"{x} peer") for x in figures], measured)


if __name__ == "__main__":
    main()
