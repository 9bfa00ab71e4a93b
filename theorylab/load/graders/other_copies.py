"""Detects the copies of an assignment that must not become pages."""

import re
from collections.abc import Collection

from theorylab.model.regex import regex

# What Jupytext and otter write, in Markdown, for a cell's metadata and for a raw cell.
IN_TEXT = regex(
    r"""^(?::?nbgrader:|(?:\+\+\+|```\w|<!--\ \#|\#\|).*?\bnbgrader\b)
            (?s:.{0,300}?)\b(?:solution|grade|task)"?:\ true
        |^(?:<!--(?:\ \#raw\ -->)?|```\{raw-cell\})
            \s*+\#\ (?:ASSIGNMENT\ CONFIG|BEGIN\ QUESTION)""",
    re.MULTILINE | re.VERBOSE,
)
IN_CELL = regex(r"(?m)^```\{(?:python|code-cell)[^`]*?^ *+#+ *BEGIN (?:SOLUTION|HIDDEN TESTS)")
HANDED_IN = regex(r"(.*/|)(?:submitted|autograded|feedback)/(?:[^/]+/)?(.*)")
IN_EXCHANGE = regex(r"(?:^|/)inbound/[^/+]+\+[^/+]+\+[^/]+/")  # STUDENT+ASSIGNMENT+TIME


def assignment_line(path: str, source: str) -> int:
    """The line of the first nbgrader or otter marker in a Markdown file, or 0 if it has none."""
    match = IN_TEXT.search(source) if "nbgrader" in source or "# BEGIN Q" in source else None
    if not match and (path.lower().endswith(".qmd") or "\njupytext:" in source):
        match = IN_CELL.search(source)
    return source.count("\n", 0, match.start()) + 1 if match else 0


def is_students_work(path: str, files: Collection[str]) -> bool:
    """Whether the file is in a folder where nbgrader collects what students hand in."""
    match = HANDED_IN.match(path)
    if not match:
        return bool(IN_EXCHANGE.search(path))
    # Below the student's folder, the path starts with the assignment's own folder or file.
    assignment = "".join(match[2].partition("/")[:2])
    signs = ("nbgrader_config.py", "gradebook.db", f"source/{assignment}", f"release/{assignment}")
    starts = tuple(match[1] + x for x in signs)
    return any(x.startswith(starts) for x in files)
