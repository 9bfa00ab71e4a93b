"""Where links and images lead: inline, by reference, bare, or in Obsidian's double brackets."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.blockprocessors import ReferenceProcessor
from markdown.inlinepatterns import ImageReferenceInlineProcessor, ReferenceInlineProcessor

from theorylab.markup.html.media import player_for
from theorylab.markup.inline.tokens import CJK, unescape
from theorylab.model.problems import Report
from theorylab.model.regex import regex

_PARENTHESES = r"\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*+\))*+\))*+\)"
_WORD = rf"(?:\\.|[^ \n()]|{_PARENTHESES})++"
_TITLE = r"""(?:"(?:\\.|[^"])*+"|'(?:\\.|[^'])*+'|\((?:\\.|[^()])*+\))"""
_DESTINATION = regex(
    rf"\(\s*+(?:<(?P<angled>(?:\\.|[^<>\n])*+)>"
    rf"|(?!<)(?P<bare>{_WORD}(?: ++(?!{_TITLE}\s*+\)){_WORD})*+)?)"
    rf"(?:\s++(?P<title>{_TITLE}))?\s*+\)"
)
_PATH = regex(r"\.[A-Za-z][A-Za-z0-9]{1,4}(?:$|[#?])|^#|://")
_LONGEST_LABEL = 999


class Definitions(ReferenceProcessor):
    RE = regex(
        r"^\[((?:\\.|[^\[\]\\])++)\]: *+\n?(<[^<>\n]*+>|(?!<)\S++)"
        r"""(?:(?: ++| *+\n)((["'])(.*|(?:(?!\4)[\s\S])*+)\4|\((.*)\)))? *+$""",
        re.MULTILINE,
    )

    def __init__(self, parser: BlockParser, report: Report) -> None:
        super().__init__(parser)
        self._report = report
        self._unused: dict[str, int] = {}

    def take(self, paragraph: str, line: int) -> int:
        """Records the definitions that a paragraph begins with, and returns where they end."""
        at = 0
        while (match := self.RE.match(paragraph, at)) and (label := _normal(match[1])):
            is_comment = match[2] in ("#", "<>")  # As in `[//]: # (a remark)`.
            if label not in self.parser.md.references:
                self.run(Element("div"), [f"[{label}]{paragraph[match.end(1) + 1 : match.end()]}"])
                if not is_comment:
                    self._unused[label] = line
            elif not is_comment:
                self._report.warn(line, f"[{label}] is already defined, so this line is not used")
            line += match[0].count("\n") + 1
            at = match.end() + 1
        return at

    def use(self, label: str) -> tuple[str, str | None] | None:
        """The URL and title that a label is defined as, if any. It also marks the label as used."""
        self._unused.pop(label, None)
        return self.parser.md.references.get(label)

    def report_unused(self) -> None:
        for label, line in self._unused.items():
            cause = f"this line is hidden, as it defines the address [{label}], which no link uses"
            self._report.warn(line, f"{cause}; write \\[ to show it")


class Links(ReferenceInlineProcessor):
    RE_LINK = regex(r"\[((?:\\.|[^\[\]\\])*+)\]")

    def __init__(self, definitions: Definitions, md: Markdown) -> None:
        super().__init__(r"\[", md)
        self._definitions = definitions

    def target(self, text: str, start: int, end: int) -> tuple[Element, int] | None:
        """The empty element for the brackets around `text[start:end]`, and where it ends."""
        if match := _DESTINATION.match(text, end + 1):
            bare = match["bare"] or ""
            if self._may_lead_to(bare):
                title = (match["title"] or "")[1:-1]
                return self._element(match["angled"] or bare, title), match.end()
        if not self.md.references:
            return None
        own_text = text[start:end] if end - start <= _LONGEST_LABEL else ""
        label, after, labelled = self.evalId(text, end + 1, own_text)
        found = self._definitions.use(_normal(label or "" if labelled else own_text))
        return (self._element(*found), after) if found else None

    def _may_lead_to(self, destination: str) -> bool:
        """Whether this can be a link target. One with spaces must look like a file or an anchor.

        That keeps `[0, 1](a closed set)` as text.
        """
        return " " not in destination or bool(_PATH.search(destination))

    def _element(self, destination: str, title: str | None) -> Element:
        return self.makeTag(unescape(destination), unescape(title or ""), "")


class Images(Links, ImageReferenceInlineProcessor):
    def _may_lead_to(self, destination: str) -> bool:
        return True


def _normal(label: str) -> str:
    return " ".join(label.casefold().split())


# Korean belongs to an address only after a separator; anywhere else it is a particle.
_URL_CHARACTER = (
    rf"(?:[!#-'*-;=?-Z^_a-z~]|[^\W\x00-\x7f{CJK}]|(?<=[/=#_?&+:(\-])[{CJK}][{CJK}0-9]*+)"
)
_URL_PARTS = rf"(?:{_URL_CHARACTER}|\({_URL_CHARACTER}*+\)|\)(?=[+&]\w))++"
URL = regex(rf"(?<![A-Za-z0-9])(?:https?://|ftp://|www\.)(?=\w){_URL_PARTS}")
_PARTICLE = regex("(?<=/)(?:[은는이가을를와과의에도]|에서[는도]?|에는|으?로|입니다|이다)$")
_ENTITY_AT_END = regex(r"&[A-Za-z0-9]++;$")
EMAIL = (
    r"(?<![A-Za-z0-9._+-])[A-Za-z0-9][A-Za-z0-9._+-]*+@(?:[A-Za-z0-9-]++\.)+[a-z]++(?![-_A-Z0-9])"
)
CONTACT = rf"(?<![A-Za-z])(?:mailto:{EMAIL}|xmpp:{EMAIL}(?:/[A-Za-z0-9@.]*[A-Za-z0-9])?)"
AUTOLINK = regex(
    r"<(?:(?P<url>[A-Za-z][A-Za-z0-9+.-]{1,31}://[^\s<>]*+|(?i:mailto|tel):[^\s<>]++)"
    rf"|(?P<email>{EMAIL}))>"
)


def bare_url(text: str, at: int) -> str:
    """The address that starts here, without the sentence's own punctuation."""
    match = URL.match(text, at)
    url = _ENTITY_AT_END.sub("", match[0]) if match else ""
    return _PARTICLE.sub("", url.rstrip("?!.,:;*_~'="))


WIKI = regex(r"(?<![A-Za-z0-9\])])(!?)\[\[([^\[\]|\n]++)(?:\|([^\[\]\n]*+))?\]\](?!\()")
_ARRAY = regex(r"""-?[\d\s.]++|[\W_]++|["'$].*|(?:\s*+(?:-?[\d.]++|\w)\s*+(?:,|$)){2,}+""")
_PICTURE = regex(r"\.(?:png|jpe?g|gif|svgz?|webp|avif|bmp)$", re.IGNORECASE)
_OTHER_FILE = regex(r"\.(?:md|pdf|csv|txt|py|ipynb|zip)$", re.IGNORECASE)


class WikiLink(NamedTuple):
    address: str
    text: str
    is_embedded: bool
    end: int


def wiki_link(text: str, at: int) -> WikiLink | None:
    match = WIKI.match(text, at)
    if not match or _ARRAY.fullmatch(match[2]):
        return None
    name, _, heading = (part.strip() for part in match[2].partition("#"))
    if match[1] and (_PICTURE.search(name) or player_for(name)):
        return WikiLink(name, match[3] or "", True, match.end())
    shown = match[3] or " > ".join(filter(None, (name, heading)))
    if name and not (_PICTURE.search(name) or _OTHER_FILE.search(name) or player_for(name)):
        name += ".md"
    return WikiLink(f"{name}#{heading}" if heading else name, shown.strip(), False, match.end())
