"""Quarto's settings, merged from all the files that hold them."""

import os
import posixpath
import re
from functools import reduce

from yaml import MappingNode, SequenceNode

from theorylab.load.books.config import Config
from theorylab.load.metadata import metadata_of
from theorylab.load.value import Value
from theorylab.model.folder import Folder
from theorylab.model.regex import regex

PROFILE = "QUARTO_PROFILE"
SETS_PROFILE = regex(rf"(?m)^(?:export +)?{PROFILE} *= *(.*)")
DEEPEST = 4


def project_files(project: Config) -> tuple[list[str], list[Config]]:
    """The active profiles, and the settings files. Later files take precedence."""
    own, local = _with_included(project), project.other(f"{project.path}.local")
    profiles = _profiles(project.folder, merged([*own, local])["profile"])
    named = (f"_quarto-{x}.{ending}" for x in reversed(profiles) for ending in ("yml", "yaml"))
    return profiles, [*own, *map(project.other, named), local]


def folders_metadata(project: Config) -> dict[str, dict[str, str]]:
    """The options in each _metadata.yml, keyed by the path prefix that they apply to."""
    return {
        path.removesuffix(name): metadata_of(merged(_with_included(project.other(path))))
        for path in project.folder.files
        if (name := posixpath.basename(path)) in ("_metadata.yml", "_metadata.yaml")
    }


def merged(configs: list[Config]) -> Value:
    return reduce(_merged, (x.root for x in configs))


def _merged(under: Value, over: Value, depth: int = 0) -> Value:
    low, high = under.node, over.node
    if isinstance(low, SequenceNode) and isinstance(high, SequenceNode):
        return Value(SequenceNode(high.tag, low.value + high.value, high.start_mark))
    if isinstance(low, MappingNode) and isinstance(high, MappingNode) and depth < DEEPEST:
        shared = [(key, Value(x)) for key, x in high.value if isinstance(key.value, str)]
        pairs = [(key, _merged(under[key.value], x, depth + 1).node) for key, x in shared]
        return Value(MappingNode(high.tag, low.value + pairs, high.start_mark))
    return over if high else under


def _with_included(config: Config) -> list[Config]:
    lists = config.root["metadata-file"], config.root["metadata-files"]
    return [config, *(config.other(x) for names in lists for x in config.files(names, config.path))]


def _profiles(folder: Folder, settings: Value) -> list[str]:
    asked = os.environ.get(PROFILE, "")
    for path in ("_environment.local", "_environment"):
        asked = asked or "".join(SETS_PROFILE.findall(folder.text_if_any(path))[-1:])
    active = re.findall(r"[\w.-]+", asked) or [x.text for x in settings["default"].items]
    groups = settings["group"].items
    for group in [settings["group"]] if groups and groups[0].text else groups:
        names = [x.text for x in group.items]
        active += [] if set(names) & set(active) else names[:1]
    return active
