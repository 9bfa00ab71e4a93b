"""An `<svg>` in the text becomes an image that holds it.

A browser runs no script in an image and lets it fetch nothing, and its ids and styles cannot
reach the page. It is cleaned as well, to tell the author what will not work, and since a reader
can open an image by itself.
"""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from theorylab import limits
from theorylab.markup.html.attributes import split_style
from theorylab.markup.html.tags import TAG, attributes_of
from theorylab.markup.inline.tokens import decode_entities
from theorylab.model.problems import Report
from theorylab.model.regex import regex
from theorylab.svg.policy import add_text, address_of, cleaned
from theorylab.svg.vocabulary import ELEMENTS, SVG, XML

# Names are case-insensitive in HTML, but an SVG image needs the exact case.
_ELEMENTS = {name.lower(): name for name in ELEMENTS[SVG]}
_MIXED_CASE = {
    name.lower(): name
    for name in """viewBox preserveAspectRatio markerWidth markerHeight markerUnits refX refY
    gradientUnits gradientTransform patternUnits patternTransform stdDeviation startOffset
    textLength attributeName repeatCount""".split()  # noqa: SIM905
}
_PIECE = regex(
    rf"{TAG.pattern}|<!--.*?(?:-->|$)|<!\[CDATA\[(?P<raw>.*?)(?:\]\]>|$)|(?P<text><?[^<]*+)",
    re.DOTALL,
)
_NOT_XML = regex("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ATTRIBUTE_NAME = regex(r"[A-Za-z_][A-Za-z0-9_.-]*")
_SIZE = regex(r"([\d.]++%?)(?:px)?")


def drawing(source: str, line: int, report: Report) -> Element | None:
    """The `img` for a whole `<svg>`, if it has something to show."""
    lines: dict[Element, int] = {}
    written = _read(source, line, lines, report)
    if written is None:
        return None
    root = cleaned(written, lambda element, what: _warn(report, lines[element], what))
    if not len(root):
        return None
    ids = {element.get("id") for element in root.iter()}
    for use in root.iter("use"):
        if (target := use.get("href", "")[1:]) and target not in ids:
            report.warn(line, f"this <svg> uses '#{target}', which must be defined inside it")
    words = (element for element in root.iter() if element.tag in ("title", "desc", "text"))
    shown = " ".join(" ".join("".join(element.itertext()) for element in words).split())
    image = Element("img", alt=root.get("aria-label") or shown, line=str(line), source=source)
    for name in ("id", "class"):
        if name in root.attrib and "footnote" not in root.attrib[name]:
            image.set(name, root.attrib[name])
    for name in ("width", "height"):
        if size := _SIZE.fullmatch(root.get(name, "")):
            image.set(name, size[1])
    _move_layout(root, image)
    root.attrib.setdefault("font-family", "system-ui, sans-serif")
    image.set("src", address_of(tostring(root, encoding="unicode").encode()))
    return image


def _move_layout(root: Element, image: Element) -> None:
    """Moves the SVG's layout styles to the `img`. Colours and fonts stay in the SVG."""
    inner: list[str] = []
    outer: list[str] = []
    for declaration in root.attrib.pop("style", "").split(";"):
        safe, _ = split_style(declaration)
        is_layout = safe and not safe.startswith(("color", "font", "background", "text"))
        (outer if is_layout else inner).append(safe or declaration)
    for element, declarations in ((root, inner), (image, outer)):
        if style := "; ".join(filter(str.strip, declarations)):
            element.set("style", style)


def _read(source: str, line: int, lines: dict[Element, int], report: Report) -> Element | None:
    """Parses an `<svg>` as leniently as HTML does, and records each element's line in `lines`."""
    holder = Element("holder")
    stack = [holder]  # Dropped elements go on the stack too, but have no parent.
    hidden = set()
    for piece in _PIECE.finditer(source):
        parent = stack[-1]
        if not piece["name"]:
            text = piece["raw"] or decode_entities(piece["text"] or "")
            add_text(parent, _NOT_XML.sub("", text))
        elif piece["closing"]:
            names = [element.tag.lower() for element in stack]
            if piece["name"].lower() in names[1:]:
                del stack[len(names) - 1 - names[::-1].index(piece["name"].lower()) :]
        elif len(stack) > limits.NESTING:
            report.error(line, f"this is nested more than {limits.NESTING} levels deep")
            return None
        else:
            element = None if parent in hidden else _element(piece, parent, line, report)
            if element is None:
                hidden.add(element := Element(piece["name"]))
            lines[element] = line
            if not piece["empty"]:
                stack.append(element)
        line += piece[0].count("\n")
    return holder.find("svg")


def _element(tag: re.Match[str], parent: Element, line: int, report: Report) -> Element | None:
    name = _ELEMENTS.get(tag["name"].lower(), tag["name"])
    if name == "metadata" or ":" in name:  # These hold an SVG editor's own data.
        return None
    if name == "foreignObject":  # This reader knows no namespaces, so it cannot tell HTML apart.
        _warn(report, line, f"a <{name}>")
        return None
    element = SubElement(parent, name)
    for key, value in attributes_of(tag, keep_case=True).items():
        key = _MIXED_CASE.get(key.lower(), key).removeprefix("xlink:")
        if name == "a" and key.lower() == "href":  # Nothing in an image can be clicked.
            _warn(report, line, f"the attribute '{key}' of <a>")
        elif key == "xml:space":
            element.set(f"{{{XML}}}space", _NOT_XML.sub("", value))
        elif key != "xmlns" and _ATTRIBUTE_NAME.fullmatch(key):
            element.set(key, _NOT_XML.sub("", value))
    return element


def _warn(report: Report, line: int, what: str) -> None:
    report.warn(line, f"{what} is not supported inside <svg>, and is left out")
