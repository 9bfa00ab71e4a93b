"""Pandoc's `{#id .class key=value}`, which Quarto and MyST put after all sorts of things."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from theorylab.markup.html.attributes import split_style
from theorylab.model.answer_marks import marks_an_answer
from theorylab.model.regex import regex

_ONE = (
    r"""(?P<sign>[#.])(?P<word>[^\s{}"'=,]++)"""
    r"""|(?P<key>[A-Za-z][\w:.-]*+) *+= *+(?:"(?P<double>(?:\\.|[^"])*+)"|'(?P<single>[^']*+)'"""
    r"""|(?P<bare>[^\s{}"',]*+))|-(?=[\s}])"""
)
_LENGTH = regex(r"(\d*\.?\d+) *(px|%|in|cm|mm|pt|em|rem)?")
_ATTRIBUTE = regex(_ONE)
# Python's `re` can fail on a capturing group inside a possessive repeat.
_UNCAPTURED = re.sub(r"\?P<\w+>", "?:", _ONE)
_LIST = regex(rf"\{{(?:[\s,]*+(?:{_UNCAPTURED}))++[\s,]*+\}}")
_LAST_LIST = regex(rf"(?<![\\^_{{}}]){_LIST.pattern}\s*+\Z")


@dataclass
class Attributes:
    id: str = ""
    classes: list[str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)
    earlier: list[tuple[str, str]] = field(default_factory=list)
    """The key-value pairs that a later use of the same key has overridden."""

    @property
    def is_answer(self) -> bool:
        return marks_an_answer(self.classes)

    def all_of(self, key: str) -> list[str]:
        return [value for name, value in (*self.earlier, *self.values.items()) if name == key]

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    def for_html(self) -> dict[str, str]:
        """The HTML attributes that are safe on any element."""
        found = {
            "id": self.id,
            "class": " ".join(x for x in self.classes if not x.startswith("footnote")),
            "style": split_style(self["style"])[0],
            "lang": self["lang"],
            "title": self["title"],
        }
        return {name: value for name, value in found.items() if value}


def read_attributes(text: str) -> Attributes:
    found = Attributes()
    for match in _ATTRIBUTE.finditer(text):
        if match["sign"] == "#":
            found.id = match["word"]
        elif match["sign"]:
            found.classes.append(match["word"])
        elif match["key"]:
            quoted = (match["double"] or "").replace('\\"', '"') or match["single"]
            if match["key"] in found.values:
                found.earlier.append((match["key"], found[match["key"]]))
            found.values[match["key"]] = quoted or match["bare"] or ""
    return found


def attributes_at(text: str, at: int) -> tuple[Attributes, int] | None:
    match = _LIST.match(text, at)
    return (read_attributes(match[0]), match.end()) if match else None


def split_attributes(text: str) -> tuple[str, Attributes]:
    """Splits a trailing attribute list off a text, and returns both."""
    match = _LAST_LIST.search(text) if text.rstrip().endswith("}") else None
    # After a closing bracket, the list belongs to that span and not to the whole text.
    if not match or text[: match.start()].endswith("]"):
        return text, Attributes()
    return text[: match.start()].rstrip(), read_attributes(match[0])


def resize(picture: Element, width: str, height: str) -> None:
    """Sets an image's width, or else its height. Both would distort it in a narrow column."""
    name, length = ("width", width) if width else ("height", height)
    if match := _LENGTH.fullmatch(length.strip()):
        number, unit = match[1], match[2] or "px"
        if name == "width" and unit == "px" and number.isdecimal():
            picture.set("width", number)
        elif name == "width":
            picture.set("style", f"width: {number}{unit}")
        elif unit != "%":
            picture.set("style", f"width: auto; max-height: {number}{unit}")
