"""Detects the copies of an assignment that must not become pages."""

import re
from collections.abc import Container

from theorylab.model.regex import regex

# What Jupytext and otter write, in Markdown, for a cell's metadata and for a raw cell.
IN_TEXT = regex(
    r"""^(?::?nbgrader:|(?:\+\+\+|```\w|<!--\ \#|\#\|).*?\bnbgrader\b)
            (?s:.{0,300}?)\b(?:solution|grade|task)"?:\ true
        |^(?:<!--(?:\ \#raw\ -->)?|```\{raw-cell\})
            \s*+\#\ (?:ASSIGNMENT\ CONFIG|BEGIN\ QUESTION)""",
    re.MULTILINE | re.VERBOSE,
)
HANDED_IN = regex(r"(.*/|)(?:submitted|autograded|feedback)/(?:[^/]+/)?(.*)")


def assignment_line(source: str) -> int:
    """The line of the first nbgrader or otter marker in a Markdown file, or 0 if it has none."""
    match = IN_TEXT.search(source) if "nbgrader" in source or "# BEGIN Q" in source else None
    return source.count("\n", 0, match.start()) + 1 if match else 0


def is_students_work(path: str, files: Container[str]) -> bool:
    """Whether the file is in a folder where nbgrader collects what students hand in."""
    match = HANDED_IN.match(path)
    if not match:
        return False
    # Below the student's folder, the path is the one that the assignment has.
    signs = ("nbgrader_config.py", "gradebook.db", f"source/{match[2]}", f"release/{match[2]}")
    return any(match[1] + x in files for x in signs)
