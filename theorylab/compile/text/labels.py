"""Matches a lesson's labels with the names in its results."""

import re
from collections.abc import Iterator

from theorylab.compile.block import Blocks
from theorylab.compile.function_block import FunctionBlock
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
    _report_misspelt(state, {(name,) for name in used} | set(_dotted_names(blocks)))
    formulas = (name for name in used if name not in state.matter.labels and name.count("$") > 1)
    return {name: Text(name, used[name]) for name in formulas}


def _dotted_names(blocks: Blocks) -> Iterator[tuple[str, ...]]:
    """The parts of each key such as `function.name` or `parameter.option` that a label may have."""
    for block in blocks.values():
        if isinstance(block, FunctionBlock) and block.computed:
            yield from ((block.function, name) for name in names_in(block.computed))
            for control in block.computed.get("controls", ()):
                yield from ((control["name"], x["text"]) for x in control.get("choices", ()))


def _report_misspelt(state: LessonState, used: set[tuple[str, ...]]) -> None:
    """Reports labels that nearly match a result's name, and appear nowhere in the Python.

    A label that is merely unused is allowed, since other control values may produce other names.
    """
    unlabelled = {x for x in used if ".".join(x) not in state.matter.labels}
    if not unlabelled or not state.program:
        return
    words = set(re.findall(r"\w+", " ".join(state.program["files"].values())))
    for key, text in state.matter.labels.items():
        parts = tuple(key.split("."))
        for at, name in enumerate(() if parts in used or (key,) in used else parts):
            # Python may put a name together from parts, as in f"w{i}" or f"{kind}_risk".
            is_word = name.replace("_", "").isalpha()
            is_known = name in words or words.issuperset(name.split("_"))
            before, after = parts[:at], parts[at + 1 :]
            fitting = (x[at] for x in unlabelled if x[at:] and (*before, x[at], *after) == x)
            if is_word and not is_known and (hint := suggestion(name, fitting)):
                state.report.error(text.line, f"the Python has no name '{name}' to label{hint}")
