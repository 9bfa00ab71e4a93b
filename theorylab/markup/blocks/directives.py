"""Parses the first line of a named block: `::: note`, `> [!note]` or `!!! note`."""

import re
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.inline.spans import Spans
from theorylab.model.problems import Report
from theorylab.model.regex import regex

CALLOUT = regex(r"\[!([\w-]++)(?:\|[^\]]*+)?\]([+-]?)(?!\() *+(.*)")
ADMONITION = regex(r'(!!!|\?\?\?\+?) *+([A-Za-z][\w-]*+)(?: inline(?: end)?)?(?: ++"(.*)")?$')
MYST_OPTION = regex(r":([A-Za-z][\w-]*+):(?: ++(.*))?$")
# A block that starts open still counts as folded, since that decides whether it is withheld as an
# answer, and whether it is part of a question's wording.
_FOLDED: dict[str, str | bool] = {"-": True, "???": True, "+": "open", "???+": "open"}
_NAME = regex(r"\{([^\W\d][\w:-]*+)\}|([^\W\d][\w-]*+)")
_OPTIONS_START = regex(r"(?:(?<![^ ])\{ *+(?:[.#]|[^\W\d]|\})|\{#)")
_JOINED = regex(r"[^(\[{,]*+,([^\W\d][\w-]*+)=")
_OPTION = regex(
    r""" *+(?:(?P<sign>[#.])(?P<word>[^\s{}"'=]++)|(?P<name>[^\W\d][\w-]*+)(?: *+= *+"""
    r"""(?:"(?P<double>(?:\\.|[^"])*+)"|'(?P<single>[^']*+)'|[“‘](?P<curly>[^“”]*?)[”’]"""
    r"""|(?P<bare>\{\{ [^{}]++\}\}|[^\s{}"']++)))?),?(?= |$)"""
)


def callout(match: re.Match[str], line: int) -> Element:
    folded = _FOLDED.get(match[2], False)
    element = shapes.block(match[1].lower(), line, title=match[3], folded=folded)
    element.set("callout", "true")
    return element


def admonition(match: re.Match[str], line: int) -> Element:
    folded = _FOLDED.get(match[1], False)
    element = shapes.block(match[2].lower(), line, title=match[3] or "", folded=folded)
    element[0].set("no-html", "true")
    if element.get("name") == "question":
        element.set("callout", "true")
    return element


def fenced(header: str, line: int, report: Report) -> Element:
    """The block for the header after `:::`. One with no name is reported, and becomes a `div`."""
    header = header.replace("\xa0", " ").strip()
    if header.endswith(":::"):
        header = header.rstrip(": ")
    match = _NAME.match(header)
    name = match[1] or match[2] if match else ""
    title, written = _split_options(header[match.end() if match else 0 :].strip())
    options = _options(written, line, report)
    if not name:
        name = options.pop("class", "")
        name, _, more = name.partition(" ")
        if more:
            options["class"] = more
    if not name:
        report.error(line, "this block has no name; write '::: name', such as '::: note'")
        return Element("div")
    element = shapes.block(name, line, title=title)
    element[0].set("no-html", "true")
    for key, value in options.items():
        shapes.add_option(element, key, value)
    return element


def _split_options(text: str) -> tuple[str, str]:
    masked = Spans(text, computed=True).masked("\0")
    for match in _OPTIONS_START.finditer(masked):
        close, reopen = masked.find("}", match.start()), masked.find("{", match.end())
        is_in_title = 0 <= close < len(masked) - 1 and (reopen < 0 or close < reopen)
        if not is_in_title or match[0][-1] == "#" or "=" in masked[match.start() : close]:
            return text[: match.start()].rstrip(), text[match.start() :]
    return text, ""


def _options(written: str, line: int, report: Report) -> dict[str, str]:
    if written and not written.endswith("}"):
        report.error(line, "the options of this block must end its line with '}'")
        return {}
    text, at = written[1:-1].strip(), 0
    options: dict[str, str] = {}
    while at < len(text):
        match = _OPTION.match(text, at)
        if not match:
            report.error(
                line,
                f"cannot read the option '{text[at:].strip()[:40]}'; "
                'write #id, flag, key=value or key="some words", with spaces between them',
            )
            break
        at = match.end()
        name = match["name"] or ("id" if match["sign"] == "#" else "class")
        quoted = (match["double"] or "").replace('\\"', '"') or match["single"] or match["curly"]
        if joined := _JOINED.match(match["bare"] or ""):
            report.error(line, f"put a space before the option '{joined[1]}', or quote the value")
        value = quoted or (match["word"] or match["bare"] or "").removesuffix(",")
        if name == "class" and name in options:
            value = f"{options[name]} {value}"
        elif name in options:
            report.error(line, f"the option '{name}' is given twice")
        options[name] = value
    return options
