"""Reads site.yml, the settings of the whole course."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from yaml import Node

from theorylab.load.data import listed_files, named_files
from theorylab.load.dates import time_zone
from theorylab.load.fields import Fields
from theorylab.load.outline import Entry, read_outline
from theorylab.load.requirements import declared_packages
from theorylab.model.drawing import Tone
from theorylab.model.folder import Folder
from theorylab.model.needs import DISTRIBUTION_LOCK
from theorylab.model.problems import BuildError, Report
from theorylab.model.sources import LANGUAGE, Settings
from theorylab.runtime import is_address

SETTINGS_FILE = "site.yml"


def read_settings(
    source: str, report: Report, inherited: Mapping[str, Any], folder: Folder, pyodide: str
) -> tuple[Settings, list[Entry]]:
    """The settings and the outline. Settings override those `inherited` from another tool."""
    # A file written like front matter ends in ---, which YAML takes for a second document.
    fields = Fields(source.rstrip().removesuffix("\n---"), report)

    def tone(node: Node) -> str:
        return "grey" if node.value == "gray" else fields.one_of(node, get_args(Tone))

    def matching(node: Node, pattern: str, expected: str) -> str:
        if not re.fullmatch(pattern, value := fields.text(node)):
            raise BuildError(f"expected {expected}, not '{value}'")
        return value

    found = fields.read(
        {
            "id": lambda node: matching(node, r"\w[\w.-]{0,79}", "letters, digits and hyphens"),
            "title": fields.by_language,
            "description": fields.by_language,
            "language": lambda node: matching(node, LANGUAGE, "a language code such as en or ko"),
            "timezone": lambda node: time_zone(fields.text(node)),
            "macros": fields.macros,
            "colors": fields.table(tone),
            "matching_translations": fields.flag,
            "requirements": lambda node: tuple(x.value for x in fields.texts(node)),
            "data": lambda node: tuple(listed_files(fields.texts(node), "", folder, report)),
            "pyodide": lambda node: pyodide or _distribution_at(fields.text(node), folder.root),
            "bibliography": lambda node: named_files(fields.texts(node), "", folder, report),
            "outline": lambda node: read_outline(fields, node),
        }
    )
    if pyodide:
        found["pyodide"] = _distribution_at(pyodide, Path())
    found["declared"] = declared_packages(folder.root, report.problems)
    outline = found.pop("outline", [])
    found["macros"] = inherited.get("macros", {}) | found.get("macros", {})
    given: dict[str, Any] = {
        key: value for key, value in (*inherited.items(), *found.items()) if value or value is False
    }
    return Settings(**given), outline


def _distribution_at(given: str, start: Path) -> str:
    """Returns a URL unchanged, or the absolute path of a folder given relative to `start`."""
    if is_address(given):
        return given
    folder = start / os.path.expanduser(given.removesuffix(DISTRIBUTION_LOCK))  # noqa: PTH111
    if not os.path.isfile(folder / DISTRIBUTION_LOCK):  # noqa: PTH113 (Path raises on bad names)
        raise BuildError(
            f"'{given}' is not a Pyodide distribution; name a folder that holds "
            f"{DISTRIBUTION_LOCK}, or its http(s) address"
        )
    return str(folder.resolve())
