"""Chooses the pictures that stand for a lesson: at its top, and in the list of units."""

from base64 import b64decode
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from theorylab.compile.blocks.captioned import CaptionedNode
from theorylab.compile.blocks.cell import CellNode
from theorylab.compile.blocks.experiment import ExperimentNode
from theorylab.compile.blocks.figure import FigureNode
from theorylab.compile.blocks.prose import ProseNode
from theorylab.compile.blocks.stepper import StepperNode
from theorylab.compile.blocks.tabs import TabsNode
from theorylab.compile.state import LessonState
from theorylab.model.lesson import PICTURE_BYTES, Cover, Picture
from theorylab.model.nodes import Drawing, EmbeddedImage, Fragment, Image, LeadAndRest, Tag, Trusted
from theorylab.toolchain.cache import digest

FIGURE, EXPERIMENT, OTHER = range(3)
# An image may turn out to be too large or on another site, so a few are kept in reserve.
MOST_KEPT = 4


def pictures_of(state: LessonState, body: Fragment) -> list[Picture]:
    """The candidates, best first. `body` is the published one, which has no withheld answers."""
    kept: list[Picture] = []
    for _, node in sorted(_in_plain_sight(body, OTHER), key=lambda found: found[0]):
        picture = _miniature(state, node) if isinstance(node, Drawing) else node
        kept += [picture] if picture else []
        if len(kept) == MOST_KEPT or (picture and isinstance(node, Drawing)):
            break
    return kept


def with_cover(state: LessonState, body: Fragment) -> tuple[Fragment, Cover | None]:
    """Chooses the cover: the first stepper's chart, or else the first figure's or experiment's.

    The block that is copied gets an id, if it has none.
    """
    headings = (n for n, x in enumerate(body) if isinstance(x, Tag) and x.name == "h2")
    start = next(headings, len(body))
    if any(_in_plain_sight(Fragment(body[:start]), OTHER)):
        return body, None  # The lesson opens with a picture by itself.
    blocks = [x for x in body if isinstance(x, StepperNode | FigureNode | ExperimentNode)]
    for block in sorted(blocks, key=lambda x: not isinstance(x, StepperNode)):
        drawing = block.picture if isinstance(block, FigureNode) else block.result.drawing
        if isinstance(drawing, Drawing) and _small_svg(state, drawing):
            copy = replace(drawing, context=replace(drawing.context, id="tl-cover", live=False))
            named = replace(block, id=block.id or "tl-pictured")
            body = Fragment(named if x is block else x for x in body)
            return body, Cover(LeadAndRest(copy), named.id)
    return body, None


def _in_plain_sight(node: object, rank: int) -> Iterator[tuple[int, Drawing | Picture]]:
    """Only these kinds of node are searched, so that no solution or folded text is given away."""
    match node:
        case Drawing() | Image() | EmbeddedImage():
            yield rank, node
        case StepperNode():
            yield FIGURE, node.result.drawing
        case ExperimentNode():
            yield EXPERIMENT, node.result.drawing
        case FigureNode():
            yield from _in_plain_sight(node.picture, FIGURE)
        case Fragment():
            for child in node:
                yield from _in_plain_sight(child, rank)
        case Tag() if node.name != "details" and "hidden" not in node.attributes:
            yield from _in_plain_sight(node.content, rank)
        case CaptionedNode() | ProseNode(folded=False):
            yield from _in_plain_sight(node.body, rank)
        case TabsNode():
            yield from _in_plain_sight(Fragment(x.body for x in node.panels if x.selected), rank)
        case CellNode(shows_output=True, has_checks=False, folded="" | "input"):
            yield from _in_plain_sight(node.outputs, rank)


def _small_svg(state: LessonState, drawing: Drawing) -> str:
    """The drawing's first chart as a small SVG. Empty if it has none, or only matplotlib's."""
    name, items = drawing.context.id, drawing.items.value
    if items and name not in state.miniatures:
        # The list holds many units' drawings, whose ids must differ.
        prefix, colors = f"tl-{digest(state.file.slug)[:6]}-", drawing.context.colors
        state.miniatures[name] = state.tools.typesetter.miniature(items, prefix, colors)
    return state.miniatures.get(name, "")


def _miniature(state: LessonState, drawing: Drawing) -> Picture | None:
    if svg := _small_svg(state, drawing):
        return Trusted(svg)
    items: Any = drawing.items.value
    images = (b64decode(x["picture"]["png"]) for x in items if x["kind"] == "matplotlib")
    png = next((x for x in images if len(x) <= PICTURE_BYTES), None)
    return state.embed("figure.png", png, {}) if png else None
