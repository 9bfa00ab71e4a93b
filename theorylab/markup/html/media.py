"""Video, audio and frames of other sites."""

import re
from xml.etree.ElementTree import Element, SubElement

from theorylab.markup.html.attributes import safe_attributes
from theorylab.markup.html.tags import TAG, attributes_of
from theorylab.markup.inline.tokens import decode_entities, leaf
from theorylab.model.problems import Report
from theorylab.model.regex import regex

_SUFFIX = regex(
    r"\.(?:(?P<video>mp4|m4v|webm|ogv|mov)|(?P<audio>mp3|m4a|wav|og[ga]|opus|flac|aac))(?:$|[#?])",
    re.IGNORECASE,
)
_OTHER_SITE = regex(r"(?:https?:)?//[^\s/\\?#@]++(?:[/?#]|$)", re.IGNORECASE)
_PARTS = regex(r"(?:\s*+<(?:source|track)\b[^<>]*+>)*+", re.IGNORECASE)
_COMMENT = regex(r"<!--(?:[^-<]|-(?!->)|<(?!!--))*+-->")
# Attributes common in sites' embed code. They are dropped silently, as we set each frame's own.
_FRAME_SETTINGS = (
    *("allow", "allowfullscreen", "webkitallowfullscreen", "mozallowfullscreen", "frameborder"),
    *("loading", "marginheight", "marginwidth", "referrerpolicy", "sandbox", "scrolling"),
)


def player_for(address: str) -> str | None:
    """`video` or `audio`, if the address names such a file."""
    match = _SUFFIX.search(address)
    return match.lastgroup if match else None


def as_player(image: Element) -> Element:
    """`![](clip.mp4)` is a video. Any other image stays as it is."""
    if tag := player_for(image.attrib["src"]):
        image.tag = tag
        if description := image.attrib.pop("alt", ""):
            image.set("aria-label", description)
    return image


def end_of_unclosed(text: str, start: int) -> int | None:
    """Where a player or frame that has no closing tag ends."""
    opening = TAG.match(text, start)
    parts = opening and _PARTS.match(text, opening.end())
    return parts.end() if parts else None


def embedded(source: str, line: int, report: Report) -> Element | None:
    """The element for a whole `<video>`, `<audio>` or `<iframe>`, if it has something to show."""
    opening = TAG.match(source)
    if not opening:
        return None
    tag, written = opening["name"].lower(), attributes_of(opening)
    inside = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source[opening.end() :])
    if not written.get("src") and (tag == "iframe" or "<source" not in inside.lower()):
        return None
    implied = _FRAME_SETTINGS if tag == "iframe" else ("type",)
    element = Element(tag, safe_attributes(tag, written, line, report, implied=implied))
    element.set("line", str(line))
    _add_parts(element, inside, line + opening[0].count("\n"), report)
    # As in HTML, the words inside are for a browser that cannot show the rest.
    fallback = TAG.sub("", inside).strip()
    if "\n\n" in fallback or (fallback and tag == "iframe"):
        report.warn(line, f"the text between <{tag}> and </{tag}> is not shown")
    if tag == "iframe":
        return _frame(element, line, report)
    element.text = " ".join(decode_entities(fallback).split())
    return element


def _add_parts(player: Element, inside: str, line: int, report: Report) -> None:
    counted = 0
    for part in TAG.finditer(inside):
        line += inside.count("\n", counted, part.start())
        counted, tag = part.start(), part["name"].lower()
        if part["closing"] or tag in ("a", "p", "code"):
            continue
        if tag in ("source", "track") and player.tag != "iframe":
            safe = safe_attributes(tag, attributes_of(part), line, report)
            SubElement(player, tag, {"src": "", **safe, "line": str(line)})
        else:
            report.warn(line, f"a <{tag}> inside <{player.tag}> is left out")


def _frame(frame: Element, line: int, report: Report) -> Element:
    address = frame.attrib["src"].strip()
    if _OTHER_SITE.match(address):
        frame.set("src", f"https:{address}" if address.startswith("//") else address)
        return frame
    report.warn(line, "an <iframe> can show only another site, so this one becomes a link")
    return leaf("a", frame.get("title") or address, href=address, line=str(line))
