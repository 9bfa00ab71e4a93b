"""Finds an image's size, so that the layout does not shift when the image loads."""

import re
from contextlib import suppress
from io import BytesIO
from xml.etree.ElementTree import ParseError, iterparse

PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
LENGTH = re.compile(r"\s*(\d{1,9}(?:\.\d*)?|\.\d+)([a-z]*)\s*")


def sized(name: str, image: bytes, attributes: dict[str, str]) -> dict[str, str]:
    width, ratio = _shape(name, image)
    if not 1e-9 < ratio < 1e9 or "height" in attributes:
        return attributes
    if not width and "width" not in attributes:
        # A viewBox has no unit. Such a drawing takes the width of the text, as in any browser.
        return {"style": f"width:100%;aspect-ratio:{ratio:.5g}"} | attributes
    wanted = attributes.get("width", str(round(width)))
    if not wanted.isdecimal() or len(wanted) > 9:
        return attributes
    return attributes | {"width": wanted, "height": str(round(int(wanted) / ratio))}


def _shape(name: str, image: bytes) -> tuple[float, float]:
    """The width in pixels and the aspect ratio. Each is 0 if the file does not give it."""
    import imagesize

    # imagesize takes the first width in an SVG, whichever element has it.
    if name.lower().endswith(".svg"):
        with suppress(ParseError, ValueError, LookupError):
            _, root = next(iterparse(BytesIO(image), ["start"]))
            return _svg_shape(root.attrib)
    try:
        width, height = imagesize.get(BytesIO(image))
    except ValueError:
        return 0, 0
    return (width, width / height) if min(width, height) > 0 else (0, 0)


def _svg_shape(svg: dict[str, str]) -> tuple[float, float]:
    width, height = _pixels(svg.get("width", "")), _pixels(svg.get("height", ""))
    if width and height:
        return width, width / height
    try:
        _, _, across, down = map(float, svg.get("viewBox", "").replace(",", " ").split())
        ratio = across / down
    except (ValueError, ZeroDivisionError):
        return 0, 0
    is_relative = any(svg.get(side, "").endswith(("em", "ex")) for side in ("width", "height"))
    return (0, 0) if is_relative else (width or height * ratio, ratio)


def _pixels(length: str) -> float:
    match = LENGTH.fullmatch(length)
    return float(match[1]) * PIXELS.get(match[2], 0) if match else 0
