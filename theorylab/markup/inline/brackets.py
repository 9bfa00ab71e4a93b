"""Pairs square brackets, as they are met, into links, images, spans and inline footnotes."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.markup.hiding import defines
from theorylab.markup.html.media import as_player
from theorylab.markup.inline.attribute_lists import Attributes, attributes_at, resize
from theorylab.markup.inline.footnotes import Footnotes
from theorylab.markup.inline.tokens import Close, Open, Token, plain_text
from theorylab.markup.parser import Parser
from theorylab.model.regex import regex

_SPAN = regex(r"\{((?: *+[.#][\w:-]++)++) *+\}")
_SIZES = regex(r"""\{:?((?: *+(?:width|height)=["']?[\d.]++(?:px|%)?["']?)++) *+\}""")
_SIZE = regex(r"(width|height)=\W?([\d.]+%?)")
_OBSIDIAN_SIZE = regex(r"(\d+)(?:x(\d+))?")
# Matches the content of `x^[2]`, `W^[l-1]` or the regex `^[A-Za-z]`, which are not footnotes.
_EXPONENT = regex(r"(?!\*)(?:[A-Za-zα-ω]{1,2}+(?![A-Za-z])|\d(?:\.\d)?|[-+−×·*/^_(),= ]){1,40}+")
_YEAR = regex(r"\d{4}")
_SYMBOL = regex(r"(?<![A-Za-z])[A-Za-zα-ω]|\d")
_WORD = regex(r"[!-~]{1,40}+")


@dataclass(slots=True)
class _Opener:
    mark: str
    index: int
    inside: int
    line: int
    depth: int = 0
    holds_link: bool = False


class Brackets:
    def __init__(
        self, text: str, tokens: list[Token], parser: Parser, footnotes: Footnotes | None
    ) -> None:
        self._text = text
        self._tokens = tokens
        self._parser = parser
        self._footnotes = footnotes
        self._openers: list[_Opener] = []

    def open(self, mark: str, inside: int, line: int) -> None:
        """Records an opening bracket. `mark` is `[`, `![` or `^[`."""
        self._openers.append(_Opener(mark, len(self._tokens), inside, line))
        self._tokens.append(mark)

    def close(self, at: int) -> int | None:
        """Handles a `]`. Returns where to resume scanning, or None if it closes nothing."""
        if not self._openers:
            return None
        opener = self._openers.pop()
        end = None
        if opener.depth <= limits.NESTING:
            end = self._link(opener, at) or self._span(opener, at) or self._footnote(opener, at)
        else:
            self._parser.too_deep(opener.line)
        if self._openers:
            outer = self._openers[-1]
            outer.depth = max(outer.depth, opener.depth + bool(end))
            outer.holds_link |= opener.holds_link
        return end

    def _link(self, opener: _Opener, at: int) -> int | None:
        is_image = opener.mark == "!["
        if opener.holds_link and not is_image:
            return None
        processor = self._parser.images if is_image else self._parser.links
        target = processor.target(self._text, opener.inside, at)
        if not target:
            return None
        element, end = target
        element.set("line", str(opener.line))
        attributes, end = self._attributes(end) or (Attributes(), end)
        if self._parser.hides(attributes):
            self._hide(opener)
            return end
        element.attrib.update(attributes.for_html())
        opener.holds_link = not is_image
        if not is_image:
            self._wrap(opener, Open("a", element.attrib))
            return end
        description = self._take(opener)
        if any(isinstance(x, Element) and x.tag == "computed" for x in description):
            cause = "{{ … }} is not computed in an image's description; put it in the caption"
            self._parser.report.warn(opener.line, cause)
        describe(element, plain_text(description))
        element.set("alt", attributes["fig-alt"] or element.attrib["alt"])
        resize(element, attributes["width"] or attributes["w"], attributes["height"])
        if sizes := _SIZES.match(self._text, end):
            element.attrib.update(_SIZE.findall(sizes[1]))
            end = sizes.end()
        self._tokens.append(as_player(element))
        return end

    def _attributes(self, at: int) -> tuple[Attributes, int] | None:
        return attributes_at(self._text, at) if self._parser.dialect.has_attribute_lists else None

    def _span(self, opener: _Opener, at: int) -> int | None:
        if found := self._attributes(at + 1):
            if self._parser.hides(found[0]):
                self._hide(opener, before=opener.mark[:-1])
            else:
                self._wrap(opener, Open("span", found[0].for_html() | {"line": str(opener.line)}))
            return found[1]
        match = _SPAN.match(self._text, at + 1)
        if not match:
            return None
        attributes = {}
        if classes := re.findall(r"\.([\w:-]+)", match[1]):
            attributes["class"] = " ".join(classes)
        if anchor := re.search(r"#([\w:-]+)", match[1]):
            attributes["id"] = anchor[1]
            attributes["line"] = str(opener.line)
        self._wrap(opener, Open("span", attributes))
        return match.end()

    def _footnote(self, opener: _Opener, at: int) -> int | None:
        if opener.mark != "^[" or not self._footnotes or at == opener.inside:
            return None
        caret = opener.inside - 2
        after_symbol = _SYMBOL.search(self._text, max(caret - 1, 0), caret)
        if _EXPONENT.fullmatch(self._text, opener.inside, at) and (
            after_symbol or not _YEAR.fullmatch(self._text, opener.inside, at)
        ):
            return None
        if after_symbol and (word := _WORD.fullmatch(self._text, opener.inside, at)):
            cause = f"^[{word[0]}] is read as a footnote; write \\^ if it is a power"
            self._parser.report.warn(opener.line, cause)
        self._tokens.append(self._footnotes.add(self._take(opener), opener.line))
        opener.holds_link = False
        return at + 1

    def _wrap(self, opener: _Opener, tag: Open) -> None:
        content = self._take(opener)
        self._tokens += [opener.mark[:-1], tag, *content, Close(tag.tag)]

    def _hide(self, opener: _Opener, before: str = "") -> None:
        content = self._take(opener)
        self._tokens += [before, *(x for x in content if isinstance(x, Element) and defines(x))]

    def _take(self, opener: _Opener) -> list[Token]:
        content = self._tokens[opener.index + 1 :]
        del self._tokens[opener.index :]
        return self._parser.emphasis.resolve(content)


def describe(image: Element, text: str, *, may_be_only_size: bool = False) -> None:
    """Sets `alt`, and the size that Obsidian puts after a bar: `text|300` or `text|300x200`."""
    alt, bar, last = text.rpartition("|")
    size = _OBSIDIAN_SIZE.fullmatch(last.strip()) if bar or may_be_only_size else None
    image.set("alt", alt.strip() if size else text)
    if size:
        image.set("width", size[1])
        if size[2]:
            image.set("height", size[2])
