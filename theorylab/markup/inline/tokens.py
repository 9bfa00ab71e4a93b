"""The flat form that a paragraph has between scanning and nesting."""

import html
import re
from html.entities import html5
from typing import NamedTuple
from xml.etree.ElementTree import Element

from theorylab.model.answer_marks import marks_an_answer
from theorylab.model.regex import regex


class Open(NamedTuple):
    tag: str
    attributes: dict[str, str]
    line: int = 0  # The source line, which is set only for a tag that the author wrote.
    is_bare: bool = False  # A tag with no attributes may only be mentioned in a sentence.


class Close(NamedTuple):
    tag: str
    line: int = 0


Token = str | Open | Close | Element
"""A plain `str` may still hold emphasis marks; Python-Markdown's `AtomicString` is final."""

PUNCTUATION = r"[!-/:-@\[-`{-~]"
CJK = "\u1100-\u11ff\u3040-\u30ff\u3131-\u318e\u3400-\u9fff\uac00-\ud7a3"
ENTITY = regex(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_ESCAPE_OR_ENTITY = regex(rf"\\({PUNCTUATION})|{ENTITY.pattern}")


def decode_entities(text: str) -> str:
    """Decodes HTML entities. Unlike `html.unescape`, it leaves `?a=1&copy=2` alone."""
    return ENTITY.sub(_character, text)


def unescape(text: str) -> str:
    return _ESCAPE_OR_ENTITY.sub(lambda match: match[1] or _character(match), text)


def leaf(tag: str, text: str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = text
    return element


def code_block(text: str, line: int, language: str = "") -> Element:
    pre = Element("pre", line=str(line))
    if language:
        pre.set("language", language)
    pre.append(leaf("code", text))
    return pre


def plain_text(tokens: list[Token]) -> str:
    """The text without any span that is an answer, since that could not be withheld later."""
    parts, depth_in_answer = [], 0
    for token in tokens:
        if depth_in_answer:
            depth_in_answer += isinstance(token, Open) - isinstance(token, Close)
        elif isinstance(token, Open):
            depth_in_answer = int(marks_an_answer(token.attributes.get("class", "").split()))
        elif isinstance(token, str):
            parts.append(token)
        elif isinstance(token, Element):
            parts.append(token.get("alt") or "".join(token.itertext()))
    return "".join(parts).replace("\n", " ")


def _character(entity: re.Match[str]) -> str:
    name = entity[0][1:]
    return html.unescape(entity[0]) if name[0] == "#" else html5.get(name, entity[0])
