"""Runs of lines between two marks, such as BEGIN SOLUTION and END SOLUTION."""

import re
from collections.abc import Callable

from theorylab.model.problems import Report
from theorylab.model.sources import Text


def without_regions(
    lines: list[Text], mark: str, report: Report, stub: Callable[[str], str] = lambda _: ""
) -> list[Text]:
    """Replaces each region with the text that `stub` returns for the region's first line.

    `mark` is a regex with {} in place of BEGIN or END. If a mark is unpaired, every line that could
    be inside its region is removed.
    """
    kept: list[Text] = []
    opening, after_last = None, 0
    for line in lines:
        begins = re.search(mark.format("BEGIN"), line.value)
        ends = re.search(mark.format("END"), line.value)
        if not opening and (begins or ends):
            if not begins:
                cause = "this END has no matching BEGIN, so the lines before it are left out"
                report.warn(line.line, f"{cause}; add the BEGIN line")
                del kept[after_last:]
            indent = line.value[: -len(line.value.lstrip())]
            kept += [Text(indent + x, line.line) for x in stub(line.value).splitlines()]
            opening, after_last = line if begins else None, len(kept)
        elif ends:
            opening = None
        elif not opening:
            kept.append(line)
    if opening:
        cause = "this BEGIN has no matching END, so the rest of the cell is left out"
        report.warn(opening.line, f"{cause}; add the END line")
    return kept
