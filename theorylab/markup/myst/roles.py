"""Roles: a name in braces before a code span, as in {eq}`energy`."""

import posixpath
import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.extensions.citations import Cited, Form, citation
from theorylab.markup.inline.tokens import Close, Open, Token, leaf
from theorylab.markup.inline.verbatim import formula
from theorylab.markup.myst import glue
from theorylab.markup.myst.glossary import term_id
from theorylab.markup.parser import Inline, Parser
from theorylab.model.frozen import frozen
from theorylab.model.patterns import EQUATION
from theorylab.model.problems import suggestion
from theorylab.model.regex import regex

_ROLE = regex(r"\{([\w:+-]++)\}(`++)(.{1,2000}?)(?<!`)\2(?!`)", re.DOTALL)
_TITLED = regex(r"(.*?) ?<([^<>]++)>")
_NAMED = regex(r"(?i)\b(?:figure|fig\.|table|listing)\s\Z")
_CITED = regex(r"(?:\{([^{}]*+)\})? *+([^\s,;{}]++)(?:\{([^{}]*+)\})?")
_CITATION_FORMS: dict[str, Form] = {
    **dict.fromkeys(("t", "ts", "ct", "cts"), "sentence"),
    **dict.fromkeys(("alp", "alps"), "bare"),
    **dict.fromkeys(("author", "authors", "cauthor", "cauthors"), "author"),
    "year": "year",
}
_TAGS = {
    **dict.fromkeys(("sub", "subscript"), "sub"),
    **dict.fromkeys(("sup", "superscript"), "sup"),
    **dict.fromkeys(("kbd", "keyboard"), "kbd"),
    **dict.fromkeys(("u", "underline"), "u"),
    **dict.fromkeys(("del", "strike", "delete"), "del"),
    **dict.fromkeys(("strong", "guilabel", "menuselection", "command", "program"), "strong"),
    **dict.fromkeys(("emphasis", "dfn", "title-reference"), "em"),
    **dict.fromkeys(("code", "literal", "file", "samp", "envvar", "option"), "code"),
    **dict.fromkeys(("sc", "smallcaps", "span", "si"), "span"),
}
_API = regex(r"(?:external\S*:)?(?:py:)?(?:func|class|meth|mod|attr|obj|data|exc|const)")
_ICON = regex(r"octicon|fa[bsr]?|material-.*")


@frozen
class Role:
    name: str
    content: str
    title: str
    """The first part of content like `title <target>`. Other content is all `target`."""
    target: str
    line: int
    parser: Parser

    def link(self, element: Element, otherwise: str = "") -> list[Token]:
        text = nested.tokens(self.title, self.line, self.parser)
        return [Open("a", element.attrib), *(text if self.title else [otherwise]), Close("a")]


def read(text: str, at: int, line: int, parser: Parser) -> Inline | None:
    match = _ROLE.match(text, at)
    if not match:
        return None
    name, content = match[1].lower(), " ".join(match[3].split())
    title, target = parts.groups() if (parts := _TITLED.fullmatch(content)) else ("", content)
    if name == "numref" and not title and _NAMED.search(text, max(at - 12, 0), at):
        title = "%s"  # Avoids "Figure Figure 1".
    if reader := _reader(name):
        return reader(Role(name, content, title, target, line, parser)), match.end()
    if not parser.dialect.has_all_of_myst:
        return None
    hint = suggestion(name, _ROLES)
    parser.report.warn(line, f"unknown role '{name}', shown as plain text{hint}")
    return [AtomicString(title or content)], match.end()


def _reader(name: str) -> Callable[[Role], list[Token]] | None:
    if name.partition(":")[0] in ("cite", "footcite"):
        return _cite
    if name in _TAGS:
        arrow = "→" if name == "menuselection" else "-->"
        return lambda role: [leaf(_TAGS[name], role.content.replace("-->", arrow))]
    if name in ("pep", "rfc"):
        return lambda role: [role.title or f"{name.upper()} {role.content}"]
    if _API.fullmatch(name):
        return lambda role: [leaf("code", role.title or re.sub(r"^~.*\.|^[~!]", "", role.content))]
    if name.startswith(("bdg", "badge")):
        return _badge
    if _ICON.fullmatch(name):
        return lambda _: []
    return _ROLES.get(name.removeprefix("std:"))


def _reference(role: Role) -> list[Token]:
    book, _, name = role.target.partition(":")
    if name and (address := role.parser.context.other_books.get(book)):
        return role.link(Element("a", href=address, line=str(role.line)), name)
    link = shapes.reference(role.target, role.line)
    if role.name == "any":
        link.set("href", role.target)
    elif role.name in ("eq", "math:numref"):
        link.set("href", f"#{EQUATION}{link.attrib['href'][1:]}")
    return role.link(link)


def _document(role: Role) -> list[Token]:
    book, _, name = role.target.partition(":")
    if name and (address := role.parser.context.other_books.get(book)):
        page = f"{address.rstrip('/')}/{name}.html"
        return role.link(Element("a", href=page, line=str(role.line)), name)
    return role.link(Element("a", shapes.BY_LABEL, href=role.target, line=str(role.line)))


def _badge(role: Role) -> list[Token]:
    badge = leaf("mark", role.title or role.content)
    if role.name.startswith("bdg-link") and role.target.startswith(("https://", "http://")):
        return [Open("a", {"href": role.target, "line": str(role.line)}), badge, Close("a")]
    return [badge]


def _download(role: Role) -> list[Token]:
    name = posixpath.basename(role.target)
    link = Element("a", shapes.BY_LABEL, href=role.target, line=str(role.line), download=name)
    return role.link(link, AtomicString(name))


def _term(role: Role) -> list[Token]:
    return role.link(shapes.reference(term_id(role.target), role.line), role.content)


def _cite(role: Role) -> list[Token]:
    works = [
        Cited(key, before, after and f", {after}", has_author=not role.name.endswith("yearpar"))
        for before, key, after in _CITED.findall(role.content)
    ]
    form = _CITATION_FORMS.get(role.name.partition(":")[2], "aside")
    return [citation(role.parser, works, form, role.content, role.line)]


def _math(role: Role) -> list[Token]:
    tex = rf"\ce{{{role.content}}}" if role.name == "chem" else role.content
    element = formula(tex, role.line, role.parser.report, display=False)
    return [] if element is None else [element]


def _abbreviation(role: Role) -> list[Token]:
    short, _, meaning = role.content.partition(" (")
    return [leaf("abbr", short, title=meaning.removesuffix(")"))]


def _glued(role: Role) -> list[Token]:
    return [glue.in_sentence(role.name, role.content, role.line)]


def _value(role: Role) -> list[Token]:
    role.parser.report.warn(role.line, "code in a sentence is not run, so its source is shown")
    return [leaf("code", role.content)]


_ROLES: dict[str, Callable[[Role], list[Token]]] = {
    **dict.fromkeys(("ref", "numref", "eq", "any", "prf:ref", "proof:ref"), _reference),
    **dict.fromkeys(("math:numref", "numref:p", "numref:t", "ref:p", "ref:t"), _reference),
    **dict.fromkeys(("math", "chem"), _math),
    **dict.fromkeys(("glue", "glue:", "glue:any", "glue:text", "glue:md"), _glued),
    "eval": _value,
    "doc": _document,
    "download": _download,
    "term": _term,
    "abbr": _abbreviation,
    "index": lambda role: [role.title or role.content],
}
