"""Groups the blocks of a very long lesson, so that a keystroke need not lay them all out."""

from collections.abc import Iterator

from theorylab.compile.blocks.cell import CellNode
from theorylab.model.nodes import Code, Fragment, Node, Tag

FEWEST_CELLS = 100
CELLS_IN_A_STRETCH = 25


def in_stretches(content: Fragment) -> Fragment:
    is_long = sum(isinstance(x, CellNode) for x in content) >= FEWEST_CELLS
    return Fragment(_grouped(content)) if is_long else content


def _grouped(content: Fragment) -> Iterator[Node | str]:
    """Each stretch ends with a cell, so that a heading stays beside the block that follows it."""
    held: list[Node | str] = []
    cells = 0
    for node in [*content, None]:
        fits = isinstance(node, str | Code | CellNode) or (
            isinstance(node, Tag) and "wide" not in node.attributes.get("class", "")
        )
        if not fits or cells == CELLS_IN_A_STRETCH:
            end = max((n + 1 for n, x in enumerate(held) if isinstance(x, CellNode)), default=0)
            yield from [Tag("div", {"class": "stretch"}, Fragment(held[:end]))] if end else []
            yield from held[end:]
            held, cells = [], 0
        if node and fits:
            held.append(node)
            cells += isinstance(node, CellNode)
        elif node:
            yield node
