"""Nests Markdown's own elements and an author's tags, however those are matched, in one tree."""

from dataclasses import dataclass
from typing import Literal
from xml.etree.ElementTree import Element, TreeBuilder

from theorylab import limits
from theorylab.markup.html.allowlist import BLOCKS
from theorylab.markup.inline.tokens import Close, Open, Token
from theorylab.markup.parser import Parser
from theorylab.markup.schema import HEADINGS

_ONE_LINE = (*HEADINGS, "p")
_TEXT_ONLY = {*_ONE_LINE, "summary", "caption", "dt"}
_WANTS_PARAGRAPHS = frozenset({"details", "blockquote", "section", "aside"})
_SECTIONS = ("table", "thead", "tbody", "tfoot")
# HTML lets these go unclosed: the next one ends whatever is open inside the same parent.
_PARENTS = {
    **dict.fromkeys(("caption", "colgroup", "thead", "tbody", "tfoot"), ("table",)),
    **dict.fromkeys(("td", "th"), ("tr", *_SECTIONS)),
    **dict.fromkeys(("dt", "dd"), ("dl",)),
    "tr": _SECTIONS,
    "li": ("ul", "ol"),
}


@dataclass(slots=True)
class _Frame:
    tag: str
    # An "outline" frame comes from Markdown, and an author's tag cannot close it. A "wrapper" is
    # an inline tag that was opened around blocks.
    kind: Literal["outline", "block", "wrapper", "inline"]
    depth: int
    closed: bool = False
    doubtful_line: int = 0  # Where to warn if the tag is unclosed: it may be meant as text.


class Tree:
    def __init__(self, root: str, parser: Parser) -> None:
        self._parser = parser
        self._builder = TreeBuilder()
        self._builder.start(root, {})
        self._stack = [_Frame(root, "outline", 0)]
        self._waiting: list[Open] = []  # Inline tags that may yet turn out to be wrappers.
        self._space = ""  # Pending whitespace, which is dropped at the edge of a block.
        self._in_text = False
        self._after_block_tag = False
        self._line = 0
        self._opened: set[str] = set()  # The names of the tags that the author has opened.

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        self._end_paragraph()
        self._builder.start(tag, attributes)
        self._stack.append(_Frame(tag, "outline", self._stack[-1].depth))

    def leave(self) -> None:
        while self._pop().kind != "outline":
            pass
        while self._stack[-1].closed:
            self._pop()

    def add_block(self, element: Element) -> None:
        self._end_paragraph()
        self._copy(element)

    def write(self, tokens: list[Token], line: int, *, paragraph: bool) -> None:
        """Adds one leaf of the outline. With `paragraph`, its text goes into a `p`."""
        self._line = line
        self._after_block_tag = False
        self._space = "\n"
        if paragraph and self._parent().tag not in _TEXT_ONLY:
            self._in_text = False
        for token in tokens:
            if isinstance(token, str):
                self._text(token, paragraph)
            elif isinstance(token, Close):
                self._close(token, paragraph)
            elif is_block(token):
                self._block(token)
            elif isinstance(token, Element):
                self._begin_text(paragraph)
                self._copy(token)
            elif self._in_text or token.tag == "a":
                self._begin_text(paragraph)
                self._push(token, "inline")
            else:
                self._waiting.append(token)
        self._open_waiting("wrapper")
        while self._stack[-1].kind == "inline":
            self._pop()
        if self._in_text and self._find(_ONE_LINE):
            self._end_paragraph()

    def close_tags(self) -> None:
        """Closes the tags that the author left open in the current block of the outline."""
        while self._stack[-1].kind != "outline":
            self._pop()
        self._in_text = False

    def finish(self) -> Element:
        while self._stack:
            self._pop()
        return self._builder.close()

    def _text(self, text: str, paragraph: bool) -> None:
        if words := text.rstrip(" \n"):
            shown = words if self._in_text else words.lstrip(" \n")
            self._begin_text(paragraph)
            self._builder.data(shown)
        self._space = text[len(words) :] if words else self._space or text

    def _begin_text(self, paragraph: bool) -> None:
        if self._in_text:
            self._builder.data(self._space)
        else:
            parent = self._parent()
            if parent.kind == "block":
                paragraph = parent.tag in _WANTS_PARAGRAPHS or not self._after_block_tag
            if paragraph and parent.tag not in _TEXT_ONLY:
                self._builder.start("p", {})
                self._stack.append(_Frame("p", "block", self._stack[-1].depth))
            self._open_waiting("inline")
        self._space = ""
        self._in_text = True

    def _block(self, token: Open | Element) -> None:
        in_sentence = self._in_text and self._space == " "
        self._end_paragraph()
        self._open_waiting("wrapper")
        self._after_block_tag = True
        if isinstance(token, Element):
            self._copy(token)
            return
        if parents := _PARENTS.get(token.tag):
            if parent := self._find(parents):
                self._pop_to(parent + 1)
                in_sentence = False
            elif token.tag == "li":
                self._close(Close("li"), paragraph=False)
            else:
                self._warn(token.line, f"a <{token.tag}> outside <{parents[0]}> is left out")
                return
        if (parents or token.tag == "p") and not in_sentence:
            token = token._replace(is_bare=False)
        self._push(token, "block")

    def _close(self, token: Close, paragraph: bool) -> None:
        tag = token.tag
        if self._waiting:
            self._begin_text(paragraph)
        if index := self._find((tag,)):
            self._stack[index].closed = True
            self._pop_to(index)
        elif token.line and tag not in self._opened:
            self._warn(token.line, f"this </{tag}> closes nothing, and is left out")
        elif tag in BLOCKS and tag != "p":
            # `</details>` at the end of a list item takes effect when the list ends.
            for frame in reversed(self._stack):
                if frame.tag == tag and frame.kind == "block" and not frame.closed:
                    frame.closed = True
                    break
        self._after_block_tag |= tag in BLOCKS

    def _parent(self) -> _Frame:
        return next(frame for frame in reversed(self._stack) if frame.kind in ("outline", "block"))

    def _find(self, tags: tuple[str, ...]) -> int:
        """The stack index of the innermost of `tags` that can be closed from here, or 0."""
        for index in range(len(self._stack) - 1, 0, -1):
            if self._stack[index].kind == "outline":
                break
            if self._stack[index].tag in tags:
                return index
        return 0

    def _end_paragraph(self) -> None:
        if index := self._find(_ONE_LINE):
            self._pop_to(index)
        self._in_text = False

    def _open_waiting(self, kind: Literal["wrapper", "inline"]) -> None:
        for token in self._waiting:
            self._push(token, kind)
        self._waiting.clear()

    def _push(self, token: Open, kind: Literal["block", "wrapper", "inline"]) -> None:
        depth = self._stack[-1].depth + 1
        if depth > limits.NESTING:
            self._parser.too_deep(self._line)
            return
        self._builder.start(token.tag, token.attributes)
        self._stack.append(_Frame(token.tag, kind, depth, doubtful_line=token.line * token.is_bare))
        if token.line:
            self._opened.add(token.tag)

    def _pop_to(self, length: int) -> None:
        while len(self._stack) > length:
            self._pop()

    def _pop(self) -> _Frame:
        frame = self._stack.pop()
        self._builder.end(frame.tag)
        if frame.doubtful_line and not frame.closed:
            self._warn(frame.doubtful_line, f"this <{frame.tag}> is not closed")
        self._in_text &= frame.kind in ("inline", "wrapper")
        return frame

    def _warn(self, line: int, cause: str) -> None:
        self._parser.report.warn(line, f"{cause}; to show a tag as text, put it in backticks")

    def _copy(self, element: Element) -> None:
        if element.get("is-bare-link") and any(frame.tag == "a" for frame in self._stack):
            self._builder.data(element.text or "")
            return
        element.attrib.pop("is-bare-link", None)
        copy = self._builder.start(element.tag, element.attrib)
        self._builder.end(element.tag)
        copy.text = element.text
        copy.extend(element)


def is_block(token: Token) -> bool:
    return not isinstance(token, str) and (token.tag in BLOCKS or token.tag == "pre")
