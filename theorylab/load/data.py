"""Finds the files that the entries of a list, such as `data:`, name or match."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from theorylab.locations import HOMEWORK_LOCK
from theorylab.model.folder import Folder, beside
from theorylab.model.problems import Report, suggestion
from theorylab.model.sources import ENDINGS, Text

# An editor's backup of a lesson, such as a.md~ or a.py.bak, has the answers too.
PRIVATE = (*ENDINGS, ".py", ".pyc", HOMEWORK_LOCK)
BACKUP = r"[~#]|[._ -](?:bak|backup|orig|old|new|save|te?mp|rej|sw[nop]|copy|~?\d)\d*+"
NOT_DATA = re.compile(rf"(?:{'|'.join(map(re.escape, PRIVATE))})(?:{BACKUP})*$", re.IGNORECASE)
SETTINGS = ("site.yml", "_toc.yml", "_config.yml", "myst.yml", "_quarto.yml", "style.css")


def named_files(names: Iterable[Text], path: str, folder: Folder, report: Report) -> list[str]:
    """The paths of the files that are named in the file at `path`. A missing one is reported."""
    found = []
    for name in names:
        if (wanted := beside(path, name.value)) in folder.files:
            found.append(wanted)
        else:
            hint = suggestion(wanted, folder.files)
            report.error(name.line, f"there is no file '{name.value}' in the source folder{hint}")
    return found


def listed_files(
    names: Iterable[Text], path: str, folder: Folder, report: Report
) -> dict[str, int]:
    """The files that the `data:` entries in the file at `path` match, with each entry's line."""
    found: dict[str, int] = {}
    for name in names:
        wanted = beside(path, name.value)
        matches = [] if wanted in folder.files else _matching(wanted, folder)
        found |= dict.fromkeys(matches or named_files([name], path, folder, report), name.line)
    return found


def possible_data(folder: Folder) -> list[str]:
    return list(filter(may_be_data, folder.files))


def may_be_data(path: str) -> bool:
    """Whether a pattern may match it. Lessons, Python and settings must be named in full."""
    return not NOT_DATA.search(path) and path not in SETTINGS


def _matching(pattern: str, folder: Folder) -> list[str]:
    is_folder = any(path.startswith(f"{pattern}/") for path in folder.files)
    parts = f"{pattern}/**".split("/") if is_folder else pattern.split("/")
    return [path for path in possible_data(folder) if _matches(path.split("/"), parts)]


def _matches(names: Sequence[str], parts: Sequence[str]) -> bool:
    """Matches a path to a glob. Only ** crosses folders, and no wildcard matches a leading _."""
    if not names or not parts:
        return not names and set(parts) <= {"**"}
    is_private = names[0].startswith("_") and not parts[0].startswith("_")
    if parts[0] == "**":
        return (not is_private and _matches(names[1:], parts)) or (
            len(parts) > 1 and _matches(names, parts[1:])
        )
    return not is_private and fnmatchcase(names[0], parts[0]) and _matches(names[1:], parts[1:])
