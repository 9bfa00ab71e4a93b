"""One pass from left to right over a paragraph, heading or cell, giving its tokens."""

import re
from itertools import groupby
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from theorylab.markup.html import media
from theorylab.markup.html.tags import Tags
from theorylab.markup.inline import guesses, links
from theorylab.markup.inline.brackets import Brackets, describe
from theorylab.markup.inline.footnotes import Footnotes
from theorylab.markup.inline.spans import OPENER, WHOLE_TAG, Spans
from theorylab.markup.inline.tokens import (
    ENTITY,
    PUNCTUATION,
    Close,
    Open,
    Token,
    decode_entities,
    leaf,
)
from theorylab.markup.inline.verbatim import span_element, whole_tag
from theorylab.markup.parser import Parser
from theorylab.markup.tree import Tree, is_block
from theorylab.model.regex import regex

_MARKS = (
    rf"(?P<span>{OPENER})|(?P<escape>\\{PUNCTUATION})|(?P<line_break>\\ *+\n|  \n)"
    rf"|(?P<reference>\\(?:eq)?ref\{{[^\s{{}}]++\}})|(?P<entity>{ENTITY.pattern})|(?P<angle><)"
    r"|(?P<open>[!^]?\[)|(?P<close>\])|(?P<url>https?://|ftp://|www\.)|(?P<run>[*_~=]{200,}+)"
    r"|(?P<code_like>(?<=[A-Za-z]{2})\*(?=[A-Za-z]++\*[A-Za-z])"
    r"|__(?=(?:init|main|name|call|repr|str|len|iter|next|getitem|eq|add|dict|file|doc)__))"
)
# The lookahead only saves time.
_MARK = regex(rf"(?=[$`\\<%{{&!^\[\]*_~=]|  |ht|ww|ftp)(?:{_MARKS})")
_MARK_OR_EMAIL = regex(rf"{_MARKS}|(?P<email>{links.CONTACT}|{links.EMAIL})")
_NOT_PLAIN = regex(r"[$`\\<&\[*_@\n]|~~|==|%%|\{\{|://|www\.")
_FOOTNOTE = regex(r"\[\^([^\s\[\]]++)\](?!\([!-'*-~]++\))")
_WHOLE_TAG = regex(WHOLE_TAG)
_DOLLARS = regex(r"\$+")
_JUPYTER_PRICE = regex(r"\\\\\$\d")
_LINE_BREAK = Element("br")


def is_plain(text: str) -> bool:
    return not _NOT_PLAIN.search(text)


def tokenize(
    text: str, line: int, parser: Parser, footnotes: Footnotes | None = None, *, html: bool = True
) -> list[Token]:
    is_extended = parser.marks and re.search(parser.marks, text)
    if is_plain(text) and not is_extended:
        return [AtomicString(text)]
    scanner = _Scanner(text, line, parser, footnotes, html)
    tokens = _without_idle_breaks(scanner.scan(parser.marks if is_extended else ""))
    resolved: list[Token] = []
    for _, run in groupby(tokens, is_block):  # Emphasis does not reach from one `td` to the next.
        resolved += parser.emphasis.resolve(list(run))
    return resolved


def as_span(text: str, line: int, parser: Parser, *, html: bool = True) -> Element:
    tree = Tree("span", parser)
    tree.write(tokenize(text, line, parser, html=html), line, paragraph=False)
    return tree.finish()


class _Scanner:
    """Each group of `_MARKS` has a `_read_` method, which returns where to resume, or None."""

    def __init__(
        self, text: str, line: int, parser: Parser, footnotes: Footnotes | None, html: bool
    ) -> None:
        self._text = text
        self._parser = parser
        self._footnotes = footnotes
        self._html = html
        self._line, self._counted = line, 0
        self._tokens: list[Token] = []
        self._marks = _MARK_OR_EMAIL if "@" in text else _MARK
        self._spans = Spans(text, computed=parser.computed)
        self._tags = Tags(text, parser.report, parser.hides)
        self._brackets = Brackets(text, self._tokens, parser, footnotes)

    def scan(self, extended: str) -> list[Token]:
        text, at, marks = self._text, 0, self._marks
        if extended:
            marks = regex(f"(?P<extended>{extended})|{marks.pattern}")
        while mark := marks.search(text, at):
            if mark.start() > at:
                self._tokens.append(text[at : mark.start()])
            self._line += text.count("\n", self._counted, mark.start())
            self._counted = mark.start()
            at = self._read(mark)
        self._tokens.append(text[at:])
        return self._tokens

    def _read(self, mark: re.Match[str]) -> int:
        return getattr(self, f"_read_{mark.lastgroup}")(mark) or self._add(mark[0], mark.end())

    def _add(self, token: Token, end: int) -> int:
        self._tokens.append(token)
        return end

    def _read_extended(self, mark: re.Match[str]) -> int | None:
        text, at = self._text, mark.start()
        if found := self._parser.first(lambda extension: extension.inline(text, at, self._line)):
            self._tokens += found[0]
            return found[1]
        usual = self._marks.match(text, at)
        return self._read(usual) if usual else self._add(text[at], at + 1)

    def _read_span(self, mark: re.Match[str]) -> int | None:
        opener, start = mark[0], mark.start()
        if opener == "%%" and not self._parser.dialect.has_percent_comments:
            return None
        span = self._spans.at(start) if self._html or opener[0] not in "<%" else None
        if self._html and _WHOLE_TAG.match(self._text, start):
            return self._whole_tag(mark, span.end if span else None) or self._read_angle(mark)
        if span:
            element, end = span_element(self._text, start, span, self._line, self._parser)
            return end if element is None else self._add(element, end)
        if opener == "$":
            if guesses.is_stray_dollar(self._text, start):
                near = " ".join(self._text[max(start - 12, 0) : start + 13].split())
                cause = f"the $ in '{near}' has no partner; add one, or write \\$ for a dollar sign"
                self._parser.report.warn(self._line, cause)
        elif opener == "$$":
            if (run := _DOLLARS.match(self._text, start)) and len(run[0]) > 2:
                return self._add(run[0], run.end())
            self._parser.report.error(
                self._line, "this $$ is never closed; write \\$ for a dollar sign"
            )
        elif opener.startswith("\\begin"):
            if self._html and self._text[start - 1 : start] in ("", "\n"):
                self._parser.report.error(self._line, f"this {opener} has no \\end{opener[6:]}")
        elif opener[0] == "\\":
            return self._add(AtomicString(opener[1]), start + 2)
        elif opener[0] == "<":
            return self._read_angle(mark)
        elif opener == "{{":
            return self._add("{", start + 1)
        return None

    def _whole_tag(self, mark: re.Match[str], end: int | None) -> int | None:
        text, start = self._text, mark.start()
        if end is None and mark[0].lower() == "<style":
            end = len(text) if text[start - 1 : start] in ("", "\n") else None
        elif end is None:
            end = media.end_of_unclosed(text, start)
        shown = whole_tag(text[start:end], self._line, self._parser.report) if end else None
        if shown is None:
            return None
        self._tokens += shown
        return end

    def _read_code_like(self, mark: re.Match[str]) -> None:
        """Warns that the marks in `width*height*depth` or `__init__` are read as emphasis."""
        cause = f"this {mark[0]} is read as emphasis and not shown; put code in backticks"
        self._parser.report.warn(self._line, cause)

    def _read_escape(self, mark: re.Match[str]) -> int:
        if _JUPYTER_PRICE.match(self._text, mark.start()):
            return self._add("$", mark.end() + 1)
        return self._add(AtomicString(mark[0][1]), mark.end())

    def _read_entity(self, mark: re.Match[str]) -> int:
        return self._add(AtomicString(decode_entities(mark[0])), mark.end())

    def _read_run(self, mark: re.Match[str]) -> int:
        return self._add(AtomicString(mark[0]), mark.end())

    def _read_line_break(self, mark: re.Match[str]) -> int:
        self._tokens += [" ", _LINE_BREAK]
        return self._add("\n", mark.end())

    def _read_reference(self, mark: re.Match[str]) -> int:
        label = mark[0].partition("{")[2][:-1]
        link = Element("a", href=f"#{label}", line=str(self._line))
        if mark[0].startswith("\\ref"):
            link.set("bare", "true")
        return self._add(link, mark.end())

    def _read_angle(self, mark: re.Match[str]) -> int | None:
        if link := links.AUTOLINK.match(self._text, mark.start()):
            scheme = "mailto:" if link["email"] else ""
            return self._bare_link(scheme, link[0][1:-1], link.end())
        if self._html and (tag := self._tags.read(mark.start(), self._line)):
            self._tokens += tag[0]
            return tag[1]
        return None

    def _read_url(self, mark: re.Match[str]) -> int | None:
        url = links.bare_url(self._text, mark.start())
        scheme = "https://" if mark[0] == "www." else ""
        return self._bare_link(scheme, url, mark.start() + len(url)) if url else None

    def _read_email(self, mark: re.Match[str]) -> int:
        return self._bare_link("" if ":" in mark[0] else "mailto:", mark[0], mark.end())

    def _bare_link(self, scheme: str, address: str, end: int) -> int:
        address = decode_entities(address)
        attributes = {"href": scheme + address, "line": str(self._line), "is-bare-link": "true"}
        return self._add(leaf("a", address, **attributes), end)

    def _read_open(self, mark: re.Match[str]) -> int | None:
        if wiki := links.wiki_link(self._text, mark.start()):
            return self._wiki(wiki)
        if self._footnotes and (name := _FOOTNOTE.match(self._text, mark.end() - 1)):
            reference = self._footnotes.refer(name[1], self._line)
            self._tokens.append(mark[0][:-1])
            return self._add(name[0] if reference is None else reference, name.end())
        self._brackets.open(mark[0], mark.end(), self._line)
        return mark.end()

    def _read_close(self, mark: re.Match[str]) -> int | None:
        return self._brackets.close(mark.start())

    def _wiki(self, link: links.WikiLink) -> int:
        attributes = {"wiki": "true", "line": str(self._line)}
        if link.is_embedded:
            image = Element("img", attributes, src=link.address)
            describe(image, link.text, may_be_only_size=True)
            return self._add(media.as_player(image), link.end)
        self._tokens.append(Open("a", {"href": link.address, **attributes}))
        self._tokens += tokenize(link.text, self._line, self._parser, html=False)
        return self._add(Close("a"), link.end)


def _without_idle_breaks(tokens: list[Token]) -> list[Token]:
    """Drops hard line breaks at the ends of the text, and beside a display formula or block tag."""
    if _LINE_BREAK not in tokens:
        return tokens
    shown = [i for i, token in enumerate(tokens) if not isinstance(token, str) or token.strip()]
    for before, index, after in zip([-1, *shown], shown, [*shown[1:], -1], strict=False):
        if tokens[index] is _LINE_BREAK:
            is_idle = any(i < 0 or _is_own_line(tokens[i]) for i in (before, after))
            tokens[index] = "" if is_idle else Element("br")
            tokens[index - 1] = ""
    return tokens


def _is_own_line(token: Token) -> bool:
    return is_block(token) or (isinstance(token, Element) and "display" in token.attrib)
