"""Quarto Live's exercises, whose parts can be anywhere and are linked by an `exercise` option."""

import json
from xml.etree.ElementTree import Element

from pycore.cells.messages import CheckGroup
from theorylab.markup.blocks import shapes
from theorylab.markup.extensions.cell_options import LIVE
from theorylab.markup.schema import GRADING
from theorylab.model.grading import Grading, Group
from theorylab.model.lines import line_of


def link_exercises(outline: Element) -> None:
    parents = {child: parent for parent in outline.iter() for child in parent}
    parts: dict[str, dict[str, list[Element]]] = {}
    for element in outline.iterfind(f".//*[@{LIVE}]"):
        role, *names = element.attrib.pop(LIVE).split()
        for name in names:
            parts.setdefault(name, {}).setdefault(role, []).append(element)
    for name, own in parts.items():
        if starters := own.get("exercise"):
            starters[0].set(GRADING, json.dumps(_grading(name, own)))
            _rearrange(starters[0], own, parents)


def _grading(name: str, parts: dict[str, list[Element]]) -> Grading:
    grading = Grading(id=name, is_foreign=True)
    for listing in (y for x in parts.get("solution", [])[:1] for y in x.findall(".//pre")[:1]):
        grading |= {"solution": "".join(listing.itertext()), "solution_line": line_of(listing)}
    for listing in (y for x in parts.get("check", [])[:1] for y in x.iter("pre")):
        checks = CheckGroup(style="feedback", code="".join(listing.itertext()), points=1)
        checks["solution"] = grading.get("solution", "")
        setups = (y for x in parts.get("setup", []) for y in x.iter("pre"))
        checks["setup"] = "\n".join("".join(x.itertext()) for x in setups)
        group = Group(checks=checks, line=line_of(listing), shown="with the answers")
        grading |= {"points": 1, "groups": [group]}
    return grading


def _rearrange(
    starter: Element, parts: dict[str, list[Element]], parents: dict[Element, Element]
) -> None:
    """Folds hints and solutions, drops checks, and puts set-up cells before the starter, hidden."""
    for role, elements in parts.items():
        for cell in (x for x in elements if role != "exercise" and x.get("name") == "cell"):
            shown = []
            if role in ("hint", "solution"):
                name = "tip" if role == "hint" else role
                shown = [shapes.block(name, line_of(cell), cell.findall("pre"), folded=True)]
            if cell in parents[cell]:
                place = list(parents[cell]).index(cell)
                parents[cell][place : place + 1] = shown
            if role == "setup":
                copy = shapes.block("cell", line_of(cell), cell.findall("pre"))
                shapes.add_option(copy, "remove-cell")
                parents[starter].insert(list(parents[starter]).index(starter), copy)
