"""Video, audio, and the placeholder for a frame of another site."""

import binascii
import re
from xml.etree.ElementTree import Element

from theorylab.compile.state import LessonState
from theorylab.media import ending_of
from theorylab.model.frozen import frozen
from theorylab.model.lines import line_of
from theorylab.model.nodes import Fragment, Media, Node, Reference, ReferenceKind, Templated
from theorylab.model.regex import regex
from theorylab.svg.reading import UnreadableError

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_OTHER_SITE = regex(r"\s*(?:https?:)?//", re.IGNORECASE)
_PASTED = regex(r"data:(image/[\w+.-]+);base64,")
_PIXELS = regex(r"([1-9]\d{0,3})(?:px)?")


@frozen
class EmbedNode(Templated):
    template = "embed"
    id: str
    address: str
    site: str
    title: str
    style: str


def player(
    state: LessonState, element: Element, attributes: dict[str, str], content: Fragment
) -> Media:
    """The node for a `video` or `audio` element, or for a `source` or `track` inside one."""
    kinds: dict[str, ReferenceKind] = {
        "src": "track" if element.tag == "track" else "media",
        "poster": "image",
    }
    addresses = {
        name: Reference(kind, element.attrib[name], line_of(element), "wiki" in element.attrib)
        for name, kind in kinds.items()
        if name in element.attrib
    }
    state.lesson.references.extend(addresses.values())
    if element.tag in ("video", "audio"):
        attributes = {"controls": "", "preload": "metadata"} | attributes
        if any(_OTHER_SITE.match(part.get("src", "")) for part in element.iter()):
            attributes["preload"] = "none"
            if attributes.pop("autoplay", None) is not None:
                cause = (
                    "'autoplay' is left out, since media from another site loads only on a click"
                )
                state.report.warn(line_of(element), cause)
    return Media(element.tag, addresses, attributes, content)


def embed(frame: Element) -> EmbedNode:
    address = frame.attrib["src"]
    width, height = (_PIXELS.fullmatch(frame.get(name, "")) for name in ("width", "height"))
    size = ""
    if width and height:
        size = f"max-width: {width[1]}px; aspect-ratio: {width[1]} / {height[1]}"
    elif height:
        size = f"height: {height[1]}px"
    return EmbedNode(
        id=frame.get("id", ""),
        address=address,
        site=re.split("[/?#]", address)[2].removeprefix("www."),
        title=frame.get("title", ""),
        style="; ".join(filter(None, [size, frame.get("style")])),
    )


def pasted(state: LessonState, address: str, attributes: dict[str, str]) -> Node | None:
    """Turns an image in a `data:` URL into a file of the site. Returns None for any other URL.

    In theorylab's own Markdown, only the formats in PICTURES become files.
    """
    match = _PASTED.match(address)
    ending = match and ending_of(match[1])
    if not match or not ending or not (match[1] in PICTURES or state.file.is_imported):
        return None
    try:
        content = binascii.a2b_base64(address[match.end() :])
        return state.embed(f"image{ending}", content, attributes)
    except (ValueError, UnreadableError):
        return None  # The URL is kept, and validation checks it like any other.
