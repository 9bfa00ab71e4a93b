"""What `otter assign` leaves of the lines of a code cell."""

import re

from theorylab.load.graders.regions import without_regions
from theorylab.model.problems import Report
from theorylab.model.regex import regex
from theorylab.model.sources import Text

LEFT_OUT = ("# SOLUTION NO PROMPT", "# BEGIN PROMPT", "# END PROMPT", "# SEED")
SOLUTION = regex(r"# ?SOLUTION")
# The names that a line assigns to, as in `a, b["key"] =`.
TARGETS = regex(
    r"\s*+(?:[\w.]++(?:\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+(?:,\s*+)?)++\s*+(?:=(?!=)|<-)"
)


def without_ignored(lines: list[Text], report: Report) -> list[Text]:
    lines = [x for x in lines if not x.value.rstrip().endswith("# IGNORE")]
    lines = without_regions(lines, r"(?i)#\s*{}\s*IGNORE", report)
    return without_regions(lines, "# {} PLUGIN", report)


def without_solutions(lines: list[Text], report: Report) -> list[Text]:
    lines = [x for x in lines if not x.value.rstrip().endswith(LEFT_OUT)]
    lines = without_regions(
        lines, "# {} SOLUTION", report, lambda first: "" if "NO PROMPT" in first else "..."
    )
    return [Text(_prompt(x.value), x.line) if SOLUTION.search(x.value) else x for x in lines]


def with_seed(lines: list[Text], variable: str, seed: str) -> list[Text]:
    """Sets the seed variable to the students' value, since the grader's seed reveals answers."""
    assignment = regex(rf"^(\s*+{re.escape(variable)})\s*+(=(?!=)|<-).*")
    return [Text(assignment.sub(lambda x: f"{x[1]} {x[2]} {seed}", x.value), x.line) for x in lines]


def _prompt(line: str) -> str:
    targets = TARGETS.match(line)
    return f"{targets[0]} ..." if targets else f"{line[: -len(line.lstrip())]}..."
