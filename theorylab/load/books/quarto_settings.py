"""Quarto's settings, merged from all the files that hold them."""

import os
import posixpath
import re
from contextlib import suppress
from functools import reduce

from yaml import MappingNode, SequenceNode

from theorylab.load.books.config import Config
from theorylab.load.metadata import metadata_of
from theorylab.load.value import Value
from theorylab.model.folder import Folder, beside
from theorylab.model.problems import Problem, SourceError
from theorylab.model.regex import regex

PROFILE = "QUARTO_PROFILE"
SETS_PROFILE = regex(rf"(?m)^(?:export +)?{PROFILE} *= *(.*)")
DEEPEST = 4


def project_files(
    folder: Folder, path: str, problems: list[Problem]
) -> tuple[list[str], list[str]]:
    """The active profiles, and the paths of the settings files. Later files take precedence."""
    own = _with_included(folder, path, problems)
    local = [x for x in [f"{path}.local"] if x in folder.files]
    profiles = _profiles(folder, merged(folder, [*own, *local], problems)["profile"])
    named = (f"_quarto-{x}.{ending}" for x in reversed(profiles) for ending in ("yml", "yaml"))
    return profiles, [*own, *filter(folder.files.__contains__, named), *local]


def folders_metadata(folder: Folder, problems: list[Problem]) -> dict[str, dict[str, str]]:
    """The options in each _metadata.yml, keyed by the path prefix that they apply to."""
    return {
        path.removesuffix(name): metadata_of(
            merged(folder, _with_included(folder, path, problems), problems)
        )
        for path in folder.files
        if (name := posixpath.basename(path)) in ("_metadata.yml", "_metadata.yaml")
    }


def merged(folder: Folder, paths: list[str], problems: list[Problem]) -> Value:
    return reduce(_merged, (Config.read(folder, x, problems).root for x in paths))


def _merged(under: Value, over: Value, depth: int = 0) -> Value:
    low, high = under.node, over.node
    if isinstance(low, SequenceNode) and isinstance(high, SequenceNode):
        return Value(SequenceNode(high.tag, low.value + high.value, high.start_mark))
    if isinstance(low, MappingNode) and isinstance(high, MappingNode) and depth < DEEPEST:
        shared = [(key, Value(x)) for key, x in high.value if isinstance(key.value, str)]
        pairs = [(key, _merged(under[key.value], x, depth + 1).node) for key, x in shared]
        return Value(MappingNode(high.tag, low.value + pairs, high.start_mark))
    return over if high else under


def _with_included(folder: Folder, path: str, problems: list[Problem]) -> list[str]:
    config = Config.read(folder, path, problems)
    names = [*config.root["metadata-file"].items, *config.root["metadata-files"].items]
    for name in names:
        if beside(path, name.text) not in folder.files:
            cause = f"there is no file '{name.text}' in the source folder"
            config.report.warn(name.located.line, cause)
    return [path, *filter(folder.files.__contains__, (beside(path, x.text) for x in names))]


def _profiles(folder: Folder, settings: Value) -> list[str]:
    asked = os.environ.get(PROFILE, "")
    for path in ("_environment.local", "_environment"):
        with suppress(SourceError):  # Few projects have these files.
            asked = asked or "".join(SETS_PROFILE.findall(folder.text(path))[-1:])
    active = re.findall(r"[\w.-]+", asked) or [x.text for x in settings["default"].items]
    groups = settings["group"].items
    for group in [settings["group"]] if groups and groups[0].text else groups:
        names = [x.text for x in group.items]
        active += [] if set(names) & set(active) else names[:1]
    return active
