from typing import Annotated

from pycore.lab import Accept, File, Result, Text
from pycore.plots import Download

EXAMPLE = File("example.csv", "1,2\n3,4\n")


def tally(
    table: Annotated[File, Accept(".csv")] = EXAMPLE,
    word: Annotated[str, Text(most=20)] = "<b>hello</b>",
    poem: Annotated[str, Text(lines=3, most=5000)] = "\none\ntwo",
) -> Result:
    total = sum(float(x) for line in table.text.split() for x in line.split(","))
    return {
        "total": total,
        "file": table.name,
        "echo": word,
        "lines": len(poem.split("\n")),
        "report": Download("report.txt", f"{table.name}: {total:g}"),
    }
