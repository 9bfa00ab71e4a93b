import sys
import time
from collections.abc import Iterator
from typing import Annotated, Literal

from pycore.lab import Lines, Play, Progress, Range, Result

STARTED = []


def count(
    upto: Annotated[int, Range(1, 1_000_000, log=True)] = 3,
    midway: Literal["nothing", "raise", "import"] = "nothing",
) -> Iterator[Result]:
    STARTED.append(upto)
    for i in range(1, upto + 1):
        if i == 2 and midway == "raise":
            raise ValueError("midway")
        if i == 2 and midway == "import":
            __import__("statistics")
        if upto > 100:
            time.sleep(0.01)
        yield {
            "curve": Lines([0, i], {"rise": [0, i * i]}),
            "i": i,
            "of": upto,
            "runs": len(STARTED),
            "progress": Progress(i, upto),
        }


def costly(n: Annotated[int, Range(0, 10), Play(1, loop=False)] = 2) -> Result:
    return {"square": n * n, "live": sys.platform == "emscripten" and n != 2}
