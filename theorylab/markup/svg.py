"""An `<svg>` in the text becomes an image that holds it.

A browser runs no script in an image and lets it fetch nothing, and its ids and styles cannot
reach the page. It is cleaned as well, to tell the author what will not work, and since a reader
can open an image by itself.
"""

import re
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, tostring

from theorylab import limits
from theorylab.markup.attributes import split_style
from theorylab.markup.tags import TAG, attributes_of
from theorylab.markup.tokens import decode_entities
from theorylab.model.problems import Report
from theorylab.model.regex import regex

# HTML forgives the wrong case, and an image does not.
_ELEMENTS = {
    name.lower(): name
    for name in """svg g defs symbol use switch title desc style a image path rect circle ellipse
    line polyline polygon text tspan textPath marker pattern clipPath mask linearGradient
    radialGradient stop animate animateMotion animateTransform mpath set filter feBlend
    feColorMatrix feComponentTransfer feComposite feDisplacementMap feDropShadow feFlood feFuncA
    feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode feMorphology feOffset
    feTurbulence""".split()  # noqa: SIM905
}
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
_OWN_ADDRESS = regex(r"#|data:image/(?:png|jpeg|gif|webp)[;,]")
_FETCHES = regex(r"""url\((?!\s*+["']?(?:#|data:))|@import|image-set|\\|javascript:""", re.I)
_NOT_XML = regex("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SIZE = regex(r"([\d.]++%?)(?:px)?")


def drawing(source: str, line: int, report: Report) -> Element | None:
    """The `img` for a whole `<svg>`, if it has something to show."""
    root = _read(source, line, report)
    if root is None or not len(root):
        return None
    for style in list(root.iter("style")):
        if _FETCHES.search("".join(style.itertext())):
            report.warn(line, "a <style> in this <svg> asks for another file, and is left out")
            style.clear()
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
    root.set("xmlns", "http://www.w3.org/2000/svg")
    root.attrib.setdefault("font-family", "system-ui, sans-serif")
    xml = _NOT_XML.sub("", tostring(root, encoding="unicode"))
    image.set("src", f"data:image/svg+xml,{quote(xml, safe='/:=,;')}")
    return image


def _move_layout(root: Element, image: Element) -> None:
    """The drawing's box is the image's. Its colours and fonts stay inside."""
    inner: list[str] = []
    outer: list[str] = []
    for declaration in root.attrib.pop("style", "").split(";"):
        safe, _ = split_style(declaration)
        is_layout = safe and not safe.startswith(("color", "font", "background", "text"))
        (outer if is_layout else inner).append(safe or declaration)
    for element, declarations in ((root, inner), (image, outer)):
        if style := "; ".join(filter(str.strip, declarations)):
            element.set("style", style)


def _read(source: str, line: int, report: Report) -> Element | None:
    holder = Element("holder")
    stack = [holder]  # What is left out is on the stack too, but attached to nothing.
    hidden = set()
    for piece in _PIECE.finditer(source):
        parent = stack[-1]
        if not piece["name"]:
            _add_text(parent, piece["raw"] or decode_entities(piece["text"] or ""))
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
            if not piece["empty"]:
                stack.append(element)
        line += piece[0].count("\n")
    return holder.find("svg")


def _element(tag: re.Match[str], parent: Element, line: int, report: Report) -> Element | None:
    name = _ELEMENTS.get(tag["name"].lower())
    written = attributes_of(tag, keep_case=True)
    written = {_MIXED_CASE.get(key.lower(), key): value for key, value in written.items()}
    if tag["name"] == "metadata" or ":" in tag["name"]:  # A drawing program's own notes.
        return None
    if not name or re.search("href|^on", written.get("attributeName", "").strip().lower()):
        report.warn(line, f"a <{tag['name']}> inside <svg> is not supported, and is left out")
        return None
    element = SubElement(parent, name)
    for key, value in written.items():
        key = key.removeprefix("xlink:")
        if key == "xmlns" or (":" in key and key != "xml:space") or not key.isascii():
            continue
        is_outside = key.lower() == "href" and (name == "a" or not _OWN_ADDRESS.match(value))
        if is_outside or key.lower().startswith("on") or _FETCHES.search(value):
            report.warn(
                line, f"the attribute '{key}' of <{name}> is not supported, and is left out"
            )
        else:
            element.set(key, value)
    return element


def _add_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text
