"""Keeps the paths of the author's machine out of what a page shows."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from theorylab.model.regex import regex

_START = r"(?:(?<![\w./+-])|(?<=file://))"
_PACKAGES = regex(rf"{_START}(?:[A-Za-z]:\\|~?/)[^\s\"'<>:]*?[/\\](?=(?:site|dist)-packages\b)")
_CELL = regex(rf"{_START}(?:[A-Za-z]:\\|~?/)[^\s\"'<>:]*?ipykernel_\d+[/\\]\d+\.py")
_HOME = regex(
    rf"{_START}(?:(?:/mnt/[a-z])?/(?:home|Users)/[\w.@-]+"
    r"|[A-Za-z]:[\\/]{1,2}Users[\\/]{1,2}(?:[\w.@ -]+(?=[\\/])|[\w.@-]+))"
)
_COLOUR = regex(r"(\x1b\[[\d;]*m)")


def without_this_machine(value: Any, lesson: Path) -> Any:
    """Shortens this machine's paths in a result. `lesson` is the folder that the code ran in."""
    places: list[str | Path] = [
        lesson.parent.parent,
        Path.home(),
        sys.prefix,
        sys.base_prefix,
        *sys.path,
    ]
    places += [os.environ.get("PWD", ""), Path(__file__).parents[2]]
    names = {str(x): Path(x).name for x in places if len(Path(x).parts) > 2}
    names |= {str(Path.home()): "~"} if Path.home().name else {}
    names |= {str(lesson): "/lesson"}
    names |= {repr(place)[1:-1]: name for place, name in names.items()}
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"{_START}(?:{longest_first})(?![\w-])")
    return _changed(value, lambda text: pattern.sub(lambda place: names[place[0]], text))


def without_stored_paths(outputs: Any, code: str) -> Any:
    """Removes machine paths from a notebook's stored outputs, except home folders in `code`."""

    def plain(text: str) -> str:
        text = _CELL.sub("<cell>", _PACKAGES.sub("", text))
        return _HOME.sub(lambda home: home[0] if home[0] in code else "~", text)

    return _changed(outputs, lambda text: "".join(map(plain, _COLOUR.split(text))))


def _changed(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value) if "/" in value or "\\" in value else value
    if isinstance(value, dict):
        return {key: x if _is_encoded(key) else _changed(x, change) for key, x in value.items()}
    return [_changed(x, change) for x in value] if isinstance(value, list | tuple) else value


def _is_encoded(key: str) -> bool:
    return key.startswith(("image/", "audio/", "video/")) and "svg" not in key
