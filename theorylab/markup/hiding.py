"""What another tool keeps off its pages by a class, a condition or an attribute."""

from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from theorylab.markup.inline.attribute_lists import Attributes
from theorylab.model.regex import regex

HIDDEN = "hidden"
"""The attribute that marks an element for `remove_hidden`."""

DEFINITION = regex(r"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\b")
# Bootstrap and Tailwind can hide a thing on narrow screens alone.
_SHOWN_WHEN_WIDE = regex(r"(?:d-(?:sm|md|lg|x+l)-|(?:sm|md|lg|2?xl):)(?:block|inline|flex|grid)")
_NOT_DISPLAYED = regex(r"(?i)\bdisplay\s*:\s*none\b")


def is_hidden(attributes: Attributes, metadata: Mapping[str, str]) -> bool:
    classes = attributes.classes
    if "content-visible" in classes and not _holds(attributes, metadata):
        return True
    if "content-hidden" in classes and _holds(attributes, metadata):
        return True
    if "hidden" in classes or "d-none" in classes:
        return not any(map(_SHOWN_WHEN_WIDE.match, classes))
    if "notes" in classes and metadata.get("format", "").endswith("revealjs"):
        return True
    visibility = attributes["visibility"] or attributes["data-visibility"]
    is_marked = HIDDEN in attributes.values or visibility == "hidden"
    return is_marked or bool(_NOT_DISPLAYED.search(attributes["style"]))


def _holds(attributes: Attributes, metadata: Mapping[str, str]) -> bool:
    """Whether all of Quarto's `when-` and `unless-` conditions hold.

    A condition that is given twice matches either value.
    """
    own = metadata.get("format", "")
    formats = ["html", "html5", "html:js"]
    formats += [y for x in ("html", "revealjs", "dashboard") if x in own for y in (x, own)]
    tests = {
        "format": formats.__contains__,
        "profile": lambda name: f"profile {name.lower()}" in metadata,
        "meta": lambda key: metadata.get(key) == "true",
    }
    return all(
        any(map(test, values)) == (way == "when")
        for subject, test in tests.items()
        for way in ("when", "unless")
        if (values := attributes.all_of(f"{way}-{subject}"))
    )


def defines(element: Element) -> bool:
    """Whether the element defines TeX macros, which the page needs even if it is hidden."""
    return element.tag in ("formula", "paragraph") and bool(DEFINITION.search(element.text or ""))


def definitions_in(blocks: Iterable[Element]) -> list[Element]:
    """The parts of hidden blocks that define TeX macros, in a hidden `div`, if there are any."""
    holder = Element("div", {HIDDEN: ""})
    holder.extend(x for block in blocks for x in block.iter() if defines(x))
    return [holder] if len(holder) else []


def remove_hidden(tree: Element) -> None:
    for parent in tree.findall(f".//*[@{HIDDEN}]/.."):
        kept: list[Element] = []
        for child in parent:
            if HIDDEN in child.attrib:
                child.attrib, child.text = {HIDDEN: ""}, None
                child[:] = filter(defines, list(child.iter()))
                for formula in child:
                    formula.tail = None
            if HIDDEN not in child.attrib or len(child):
                kept.append(child)
            elif kept:
                kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
            else:
                parent.text = (parent.text or "") + (child.tail or "")
        parent[:] = kept
