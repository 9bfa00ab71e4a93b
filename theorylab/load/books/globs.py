"""The patterns by which other tools name files."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from theorylab.model.folder import beside
from theorylab.model.sources import ENDINGS


def named_by(patterns: Iterable[str], paths: Iterable[str]) -> set[str]:
    """The pages that match a pattern, or are in a folder that does. Only `**` crosses a slash."""
    split = [beside("", x).split("/") for x in patterns if x]
    pages = (x for x in paths if x.lower().endswith(ENDINGS))
    return {path for path in pages if any(_leads_to(x, path.split("/")) for x in split)}


def in_any_folder(pattern: str) -> str:
    return pattern if pattern.startswith(("/", "./")) else f"**/{pattern}"


def _leads_to(pattern: list[str], names: list[str]) -> bool:
    reached = {0}  # How many of the names the pattern so far can have matched.
    for part in pattern:
        if "**" in part:
            spans = ((a, b) for a in reached for b in range(a, len(names) + 1))
            reached = {b for a, b in spans if fnmatchcase("/".join(names[a:b]), part)}
        elif part != ".":
            reached = {at + 1 for at in reached if names[at:] and fnmatchcase(names[at], part)}
    return bool(reached)
