"""The HTML tags that an author may write. Any other is shown as text."""

import re
from collections.abc import Callable
from functools import cached_property
from xml.etree.ElementTree import Element

from theorylab.markup.hiding import HIDDEN
from theorylab.markup.html.allowlist import ALLOWED, BLOCKS, WHOLE
from theorylab.markup.html.attributes import safe_attributes
from theorylab.markup.inline.attribute_lists import Attributes
from theorylab.markup.inline.tokens import Close, Open, Token, decode_entities
from theorylab.markup.schema import HEADINGS
from theorylab.model.problems import Report
from theorylab.model.regex import regex

VOID = frozenset({"br", "col", "hr", "img", "wbr", "source"})
# These tags are parsed elsewhere with their content, so one that reaches `Tags` is incomplete.
_READ_WHOLE = WHOLE | {"iframe", "style", "svg"}
_OTHER_HTML = _READ_WHOLE | {
    *("address", "applet", "area", "article", "base", "body", "button", "canvas", "dialog"),
    *("embed", "fieldset", "footer", "form", "frame", "frameset", "head", "header", "html"),
    *("input", "label", "legend", "link", "main", "map", "marquee", "math", "meta", "meter"),
    *("nav", "noscript", "object", "option", "output", "param", "progress", "script", "select"),
    *("template", "textarea", "title", "track", "xmp"),
}
_ONLY_BEHAVIOUR = ("target", "rel", "loading", "border")
_FLAGS = frozenset(
    {"open", "reversed", "markdown", "nowrap", "noshade", "border", "alt", "center", "hidden"}
    | {"allowfullscreen", "async", "autofocus", "checked", "contenteditable", "controls", "defer"}
    | {"disabled", "download", "readonly", "required", "scoped", "selected"}
)

_ATTRIBUTE = regex(
    r"""([A-Za-z_:][\w:.-]*+)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|((?:(?!/>)[^\s"'<>`])++)))?"""
)
TAG = regex(
    r"<(?P<closing>/?)(?P<name>[A-Za-z][A-Za-z0-9:-]*+)"
    rf"""(?P<attributes>(?:(?:\s++|(?<=["'])[,;]?\s*+){_ATTRIBUTE.pattern})*+);?\s*+(?P<empty>/?)>"""
)
BLOCK_TAG = regex(rf"</?(?:{'|'.join(sorted(BLOCKS))}|pre)(?:[ >]|/>|$)", re.IGNORECASE)
_PROLOGUE = regex(r"<(?:\?xml|!DOCTYPE)\s[^<>]*+>", re.IGNORECASE)
_BROKEN_TAG = regex(r"""<([A-Za-z][\w-]*+(?=\s++[\w-]++=["'])|\?php|!\[CDATA\[)""")
_CLOSING_TAG = regex(r"</(\w++)")
_AFTER_WORD = regex(r"(?<=[A-Za-z0-9_])")


def attributes_of(tag: re.Match[str], *, keep_case: bool = False) -> dict[str, str]:
    return {
        name if keep_case else name.lower(): decode_entities("".join(values))
        for name, *values in _ATTRIBUTE.findall(tag["attributes"])
    }


class Tags:
    """Reads the tags of one paragraph."""

    def __init__(self, text: str, report: Report, hides: Callable[[Attributes], bool]) -> None:
        self._hides = hides
        self._text = text
        self._report = report
        self._refused: set[str] = set()

    def read(self, at: int, line: int) -> tuple[list[Token], int] | None:
        """The tokens for an allowed tag, and where it ends."""
        match = TAG.match(self._text, at)
        if not match:
            if prologue := _PROLOGUE.match(self._text, at):
                return [], prologue.end()
            if broken := _BROKEN_TAG.match(self._text, at):
                self._report.warn(line, f"cannot read the tag <{broken[1]}, so it is shown as text")
            return None
        tag = match["name"].lower()
        if self._is_prose(match, tag):
            return None
        if tag in _OTHER_HTML and self._report.is_lenient:
            # The tool that this text was written for did not display the tag either.
            if not match["closing"]:
                self._report.warn(line, f"the tag <{tag}> is not supported, and is left out")
            return [], match.end()
        if tag not in ALLOWED or (match["closing"] and match["attributes"]):
            self._refuse(match, tag, line)
            return None
        return self._tokens(match, tag, line), match.end()

    def _is_prose(self, match: re.Match[str], tag: str) -> bool:
        """Whether this is text, not a tag, as in `a<b and c>d`, `List<Time>` or `<your name>`."""
        written = match["attributes"]
        if match["closing"] or '"' in written or "'" in written:
            return False
        if any(
            x.lastindex == 1 and x[1].lower() not in _FLAGS for x in _ATTRIBUTE.finditer(written)
        ):
            return True
        if tag not in ALLOWED and tag not in _OTHER_HTML:
            return not match["empty"]
        if written or not _AFTER_WORD.match(self._text, match.start()) or tag in self._closed:
            return False
        is_type_name = match["name"].istitle() and tag != "br" and not match["empty"]
        return is_type_name or tag not in ALLOWED

    @cached_property
    def _closed(self) -> set[str]:
        return {name.lower() for name in _CLOSING_TAG.findall(self._text)}

    def _refuse(self, match: re.Match[str], tag: str, line: int) -> None:
        if match["closing"] and tag in self._refused:
            return
        self._refused.add(tag)
        why = "is incomplete" if tag in _READ_WHOLE | ALLOWED else "is not supported"
        cause = f"the tag <{match['closing']}{match['name']}> {why}, so it is shown as text"
        self._report.warn(line, f"{cause}; put it in backticks if that is what you want")

    def _tokens(self, match: re.Match[str], tag: str, line: int) -> list[Token]:
        if match["closing"] and tag != "br":
            return [] if tag in VOID or tag == "picture" else [Close(tag, line)]
        if tag == "source":
            self._report.warn(line, "a <source> outside <video> and <audio> is left out")
            return []
        implied = _ONLY_BEHAVIOUR if self._report.is_lenient else ()
        written = attributes_of(match)
        if self._hides(Attributes(classes=written.get("class", "").split(), values=written)):
            safe = {HIDDEN: ""}
        else:
            safe = safe_attributes(tag, written, line, self._report, implied=implied)
        if tag == "picture":  # The `img` in it is enough.
            return []
        if tag == "img":
            safe.setdefault("src", "")
        if "id" in safe or tag in ("a", "img", "details") or tag in HEADINGS:
            safe["line"] = str(line)
        if tag in VOID:
            return [Element(tag, safe)]
        opening = Open(tag, safe, line, is_bare=not match["attributes"])
        return [opening, Close(tag)] if match["empty"] else [opening]
