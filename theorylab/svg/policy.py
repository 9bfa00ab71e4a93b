"""What is kept of an SVG from any source. The output is always serialised anew from the tree."""

import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, tostring

from theorylab.model.frozen import frozen
from theorylab.model.regex import regex
from theorylab.svg.reading import UnreadableError, content_at, tree_of
from theorylab.svg.styles import without_requests
from theorylab.svg.vocabulary import (
    CREDITS,
    ELEMENTS,
    HTML,
    HTML_ATTRIBUTES,
    PICTURES,
    SVG,
    XLINK,
    XML,
)

Tell = Callable[[Element, str], None]
"""A callback that gets an element and a description of what was removed there."""

_LINK = regex(r"#|https?://|mailto:", re.ASCII | re.IGNORECASE)
_WORDS = regex(r"aria-|data-|(?:content|alt|title)$")
_FRAGMENT = regex(r"#[\w-]++\Z")
_PREFIXED = {f"{{{XML}}}space", f"{{{XML}}}lang", f"{{{XLINK}}}title"}


@frozen
class Inert:
    content: bytes
    left_out: tuple[str, ...]


def is_drawing(name: str) -> bool:
    return name.lower().endswith((".svg", ".svgz"))


def published(name: str, content: bytes) -> tuple[str, bytes]:
    """The name and content under which a file is published. An SVG is sanitised first."""
    # Few servers send Content-Encoding for an .svgz, and without it no browser shows the image.
    return (uncompressed(name), inert(content).content) if is_drawing(name) else (name, content)


def uncompressed(name: str) -> str:
    return name[:-1] if name.lower().endswith(".svgz") else name


@lru_cache(maxsize=1024)  # A preview validates and names every file after each save.
def inert(content: bytes) -> Inert:
    left_out: dict[str, None] = {}
    try:
        root = cleaned(tree_of(content), lambda _, what: left_out.setdefault(what))
        return Inert(tostring(root, encoding="unicode").encode(), tuple(left_out))
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None


def inert_address(address: str) -> str:
    """Sanitises a data: URL. One that a browser would open as a document must be an SVG."""
    # Browsers ignore tabs and line breaks in a URL.
    kind = "".join(address.partition(",")[0].lower().split())
    if not re.search("xml|html|xsl", kind):
        return address
    fragment = found[0] if (found := _FRAGMENT.search(address)) else ""
    return address_of(inert(content_at(address.removesuffix(fragment))).content) + fragment


def address_of(drawing: bytes) -> str:
    return f"data:image/svg+xml,{quote(drawing, safe='/:=,;')}"


def cleaned(root: Element, tell: Tell) -> Element:
    """A sanitised copy with unprefixed tags. An element with no namespace counts as SVG."""
    if _split(root.tag) != (SVG, "svg"):
        raise UnreadableError(f"it starts with <{_split(root.tag)[1]}>, which is not SVG's <svg>")
    copy = Element("svg", xmlns=SVG)
    _fill(copy, root, tell)
    return copy


def _fill(copy: Element, element: Element, tell: Tell) -> None:
    space, name = _split(element.tag)
    copy.attrib |= _attributes(element, tell)
    if name == "style":
        copy.text, had_requests = without_requests("".join(element.itertext()), _own)
        if had_requests:
            tell(element, "another file that a <style> asks for")
        return
    copy.text = element.text
    for child in element:
        if _is_kept(child, tell):
            inner_space, inner_name = _split(child.tag)
            inner = SubElement(copy, inner_name)
            if inner_space != space:
                inner.set("xmlns", inner_space)
            _fill(inner, child, tell)
        add_text(copy, child.tail or "")


def add_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def _is_kept(element: Element, tell: Tell) -> bool:
    space, name = _split(element.tag)
    if space not in ELEMENTS:
        return space in CREDITS  # Other namespaces hold editor data, such as file paths.
    animated = element.get("attributeName", "").strip().lower()
    if name in ELEMENTS[space] and not re.search("href|src|^on", animated):
        return True
    tell(element, f"a <{name}>")
    return False


def _attributes(element: Element, tell: Tell) -> dict[str, str]:
    space, name = _split(element.tag)
    attributes = {}
    for key, value in element.items():
        if key == f"{{{XLINK}}}href" and "href" not in element.attrib:
            key = "href"
        if key.startswith("{"):
            if key in _PREFIXED or _split(key)[0] in CREDITS:
                attributes[key] = value
            continue
        kept, is_whole = _value(space, name, key.lower(), value)
        if kept is not None:
            attributes[key] = kept
        if not is_whole:
            what = "the attribute" if kept is None else "another file in the attribute"
            tell(element, f"{what} '{key}' of <{name}>")
    return attributes


def _value(space: str, name: str, key: str, value: str) -> tuple[str | None, bool]:
    """An attribute's sanitised value, or None to drop it, and whether nothing was removed."""
    if _WORDS.match(key):
        return value, True
    if key.startswith("on") or (space == HTML and key not in HTML_ATTRIBUTES):
        return None, False
    if key not in ("href", "src"):
        css, had_requests = without_requests(value, _own)
        return css, not had_requests
    address = value.strip()
    if name in PICTURES:
        kept = _own(address)
    else:
        is_allowed = _LINK.match(address) if name == "a" else address.startswith("#")
        kept = address if is_allowed else None
    return kept, kept is not None


def _own(address: str) -> str | None:
    """The URL if it is a fragment, a sanitised copy if it is a data: URL, and otherwise None."""
    if address[:5].lower() != "data:":
        return address if address.startswith("#") else None
    try:
        return inert_address(address)
    except UnreadableError:
        return None


def _split(tag: str) -> tuple[str, str]:
    space, _, name = tag.removeprefix("{").rpartition("}")
    return space or SVG, name
