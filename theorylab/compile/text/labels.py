"""Matches a lesson's labels with the names in its results."""

import re

from theorylab.compile.block import Blocks
from theorylab.compile.state import LessonState
from theorylab.model.problems import suggestion
from theorylab.model.sources import Text


def names_in(data: object) -> set[str]:
    """The names of a result's items, series, columns, axes, rules, points and controls."""
    if isinstance(data, dict):
        own = {data[key] for key in ("name", "label") if isinstance(data.get(key), str)}
        return own | names_in(list(data.values()))
    return set().union(*map(names_in, data)) if isinstance(data, list) else set()


def implied_labels(state: LessonState, blocks: Blocks) -> dict[str, Text]:
    """Labels for the result names that contain `$…$`, which label themselves as in matplotlib."""
    used = {
        name: block.line for block in blocks.values() for name in sorted(names_in(block.computed))
    }
    _report_misspelt(state, set(used))
    formulas = (name for name in used if name not in state.matter.labels and name.count("$") > 1)
    return {name: Text(name, used[name]) for name in formulas}


def _report_misspelt(state: LessonState, used: set[str]) -> None:
    """Reports labels that nearly match a result's name, and appear nowhere in the Python.

    A label that is merely unused is allowed, since other control values may produce other names.
    """
    unlabelled = used - state.matter.labels.keys()
    if not unlabelled or not state.program:
        return
    words = set(re.findall(r"\w+", " ".join(state.program["files"].values())))
    for name, text in state.matter.labels.items():
        # Python may put a name together from parts, as in f"w{i}" or f"{kind}_risk".
        is_word = name.replace("_", "").isalpha()
        is_known = name in words or name in used or words.issuperset(name.split("_"))
        if is_word and not is_known and (hint := suggestion(name, unlabelled)):
            state.report.error(text.line, f"the Python has no name '{name}' to label{hint}")
