"""Extracts the parts of a lesson that other pages link to, for link previews."""

from collections.abc import Collection, Iterator
from typing import TypedDict

from theorylab.model.nodes import Formula, Fragment, Node, Record, Tag

# A preview of a heading or a term also includes the content that follows it.
OPENERS = {"h2", "h3", "h4", "h5", "h6", "dt"}


class Previews(TypedDict):
    """A lesson's link previews.

    `parts` is HTML by id, with the summary under the empty id. `styles` are the stylesheets that
    its formulas need.
    """

    title: str
    parts: dict[str, str]
    styles: list[str]


def parts_named(content: object, wanted: Collection[str]) -> Iterator[tuple[str, Node]]:
    """Each wanted id, with the node that has it."""
    children = _children(content)
    for place, child in enumerate(children):
        for name in _ids(child):
            if name and name in wanted and isinstance(child, Node):
                yield name, _with_sequel(child, children[place + 1 :])
        yield from parts_named(child, wanted)


def _children(value: object) -> list[object]:
    if isinstance(value, Tag):
        return list(value.content)
    if isinstance(value, Record):
        return list(vars(value).values())
    return list(value) if isinstance(value, list | tuple) else []


def _ids(value: object) -> tuple[str, ...]:
    if isinstance(value, Formula):
        return value.ids
    return (value.attributes.get("id", "") if isinstance(value, Tag) else getattr(value, "id", ""),)


def _with_sequel(node: Node, following: list[object]) -> Node:
    nodes = [node]
    for sequel in (x for x in following if isinstance(x, Node)):
        is_opened = isinstance(nodes[-1], Tag) and nodes[-1].name in OPENERS
        if not is_opened and not (len(nodes) > 1 and _is_displayed_formula(sequel)):
            break
        nodes.append(sequel)
    return Fragment(nodes)


def _is_displayed_formula(node: Node) -> bool:
    """Whether the node is a displayed formula, which usually ends the preceding sentence."""
    first = next(iter(node.content), None) if isinstance(node, Tag) else node
    return isinstance(first, Formula) and first.display
