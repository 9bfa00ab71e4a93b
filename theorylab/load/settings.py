"""Reads site.yml, the settings of the whole course."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from yaml import MappingNode, Node

from theorylab.load.data import listed_files
from theorylab.load.dates import is_time_zone
from theorylab.load.fields import Fields
from theorylab.load.outline import Entry, read_outline
from theorylab.load.requirements import declared_packages
from theorylab.model.drawing import Tone
from theorylab.model.folder import Folder, beside
from theorylab.model.needs import DISTRIBUTION_LOCK
from theorylab.model.problems import BuildError, Report, suggestion
from theorylab.model.sources import Settings, Text
from theorylab.runtime import is_address

SETTINGS_FILE = "site.yml"
LANGUAGE = r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*"


def read_settings(
    source: str, report: Report, inherited: Mapping[str, Any], folder: Folder, pyodide: str
) -> tuple[Settings, list[Entry]]:
    """The settings and the outline. Settings override those `inherited` from another tool."""
    # A file written like front matter ends in ---, which YAML takes for a second document.
    fields = Fields(source.rstrip().removesuffix("\n---"), report)

    def tone(node: Node) -> str:
        return "grey" if node.value == "gray" else fields.one_of(node, get_args(Tone))

    def by_language(node: Node) -> dict[str, str]:
        if isinstance(node, MappingNode):
            return fields.table(fields.text)(node)
        return {"": fields.text(node)}

    def bibtex_file(name: Text) -> str:
        if (path := beside("", name.value)) in folder.files:
            return path
        hint = suggestion(path, folder.files)
        report.error(name.line, f"there is no file '{name.value}' in the source folder{hint}")
        return ""

    def zone(node: Node) -> str:
        if is_time_zone(name := fields.text(node)):
            return name
        fields.reject(node, f"'{name}' is not a time zone such as Asia/Seoul or Europe/London")
        return ""

    def distribution(node: Node) -> str:
        try:
            return "" if pyodide else _distribution_at(fields.text(node), folder.root)
        except BuildError as error:
            fields.reject(node, str(error))
            return ""

    found = fields.read(
        {
            "id": fields.matching(r"\w[\w.-]{0,79}", "letters, digits and hyphens"),
            "title": by_language,
            "description": by_language,
            "language": fields.matching(LANGUAGE, "a language code such as en or ko"),
            "timezone": zone,
            "macros": fields.macros,
            "colors": fields.table(tone),
            "matching_translations": fields.flag,
            "requirements": lambda node: tuple(x.value for x in fields.texts(node)),
            "data": lambda node: tuple(listed_files(fields.texts(node), "", folder, report)),
            "pyodide": distribution,
            "bibliography": lambda node: [x for x in map(bibtex_file, fields.texts(node)) if x],
            "outline": lambda node: read_outline(fields, node, by_language),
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
