"""Turns a lesson's tree into nodes."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Literal, Protocol
from xml.etree.ElementTree import Element

from theorylab.compile import media
from theorylab.compile.state import LessonState
from theorylab.markup.schema import FOOTNOTE_MARK, NOTES
from theorylab.model.lines import line_of
from theorylab.model.nodes import (
    NOTHING,
    Code,
    Formula,
    Fragment,
    Image,
    Link,
    Node,
    Phrase,
    Reference,
    Tag,
)
from theorylab.model.patterns import EQUATION, NUMBER, filled
from theorylab.model.regex import regex
from theorylab.questions.wording import on_the_line

# Attributes kept out of the HTML: internal annotations, and URLs, which validation resolves.
NOT_COPIED = {"line", "prerequisite", "withheld", "href", "src", "poster"}.union(*NOTES.values())
CLINGING = regex(r"[^\s(\[]{1,6}")
Mode = Literal["original", "copy", "echo", "phrase"]


class HasNode(Protocol):
    def node(self, convert: "Converter") -> Node: ...


class Converter:
    def __init__(
        self, state: LessonState, blocks: Mapping[Element, HasNode], mode: Mode = "original"
    ) -> None:
        self._blocks = blocks
        self._state = state
        self._is_copy = mode != "original"
        self._is_echo = mode in ("echo", "phrase")
        self._mode = mode

    @property
    def copy(self) -> "Converter":
        """Repeats content on its own page, without ids or controls, as in the answer key."""
        return Converter(self._state, self._blocks, "copy")

    @property
    def echo(self) -> "Converter":
        """Makes a copy that also lacks links and images, so that a link or button can hold it."""
        return Converter(self._state, self._blocks, "echo")

    def phrase(self, element: Element) -> Phrase:
        """An echo that any page can show, since it does not depend on where its links lead."""
        content = Converter(self._state, self._blocks, "phrase").inside(element)
        return Phrase(content, " ".join(self.text(element).split()))

    def text(self, element: Element) -> str:
        if element.tag == "formula":
            return self._state.typeset[element].text
        if element.get("class") == FOOTNOTE_MARK:
            return ""
        if "href" in element.attrib and not len(element):
            wording = self._wording(element, Fragment([element.text or ""]))
            return "".join(map(str, self._settled(element, *wording)))
        children = (self.text(child) + (child.tail or "") for child in element)
        return on_the_line(element, (element.text or "") + "".join(children))

    def inside(self, element: Element) -> Fragment:
        return self.each(element, element.text)

    def naming(self, element: Element) -> Fragment:
        """Converts content that needs an accessible name, adding text if it is only a formula."""
        # A link is focusable, so it must not be hidden from screen readers.
        has_link = element.find(".//a") is not None
        if element.find(".//formula") is None or has_link or outside_formulas(element).strip():
            return self.inside(element)
        return spoken(self.inside(element), self.text(element))

    def each(self, elements: Iterable[Element], opening: str | None = None) -> Fragment:
        parts: list[Node | str | None] = [opening]
        for element in elements:
            tail = element.tail or ""
            if element.tag == "formula":
                formula = self._formula(element, tail)
                parts += formula, tail.removeprefix(formula.suffix)
            else:
                parts += self._node(element), tail
        return Fragment(filter(None, parts))

    def _node(self, element: Element) -> Node | str:
        match element.tag:
            case "block" if not self._is_copy:
                return self._blocks[element].node(self)
            case "block" if title := joined(map(self.inside, element.findall("block-title"))):
                return Fragment([Tag("b", {}, title), " ", self.inside(element)])
            case "computed" if element.get("doubtful") == "label":
                name, *rest = (element.text or "").partition(" ")
                link = Element("a", {"by-label": "true", "href": f"#{name}"})
                link.set("line", element.attrib["line"])
                return Fragment([self._reference(link), *rest])
            case "block" | "computed":
                return self.inside(element)
            case "block-title":
                return ""
            case "pre":
                return Code("".join(element.itertext()), element.get("language", ""))
            case "a" | "img" if "href" in element.attrib or "src" in element.attrib:
                return self._reference(element)
            case "video" | "audio" | "iframe" if self._is_copy:
                return element.get("aria-label") or element.get("title", "")
            case "video" | "audio" | "source" | "track":
                attributes = self._attributes(element)
                return media.player(self._state, element, attributes, self.inside(element))
            case "iframe":
                return media.embed(element)
            case "sup" if self._is_copy and element.get("class") == FOOTNOTE_MARK:
                return ""
            case "table":
                table = self._tag(element, self.inside(element))
                return Tag("div", {"class": "scrolls"}, Fragment([table]))
            case "li" if "task" in element.attrib:
                return self._tag(
                    element, Fragment([self._tick(element), " ", self.inside(element)])
                )
            case "th" | "summary" | "h2" | "h3" | "h4" | "h5" | "h6":
                return self._tag(element, self.naming(element))
        return self._tag(element, self.inside(element))

    def _tag(self, element: Element, content: Fragment) -> Tag:
        return Tag(element.tag, self._attributes(element), content)

    def _attributes(self, element: Element) -> dict[str, str]:
        hidden = NOT_COPIED | {"id"} if self._is_copy else NOT_COPIED
        return {name: value for name, value in element.items() if name not in hidden}

    def _tick(self, item: Element) -> Tag:
        done = item.get("task") == "checked"
        name = self._state.strings["task_done" if done else "task_open"]
        attributes = {"type": "checkbox", "aria-label": name, "disabled": ""}
        return Tag("input", attributes | {"checked": ""} if done else attributes)

    def _formula(self, formula: Element, tail: str) -> Formula:
        typeset = self._state.typeset[formula]
        if formula.get("display"):
            ids = () if self._is_copy else tuple(formula.get("ids", "").split())
            return Formula(typeset.html, display=True, ids=ids)
        suffix = clinging[0] if (clinging := CLINGING.match(tail)) else ""
        return Formula(typeset.html, display=False, long=typeset.is_long, suffix=suffix)

    def _reference(self, element: Element) -> Node | str:
        content = self.inside(element) if self._is_echo else self.naming(element)
        content, is_pattern = self._wording(element, content)
        if self._is_echo and not is_pattern and (content or len(element) or element.tag == "img"):
            return content or element.get("alt", "")
        if self._mode == "phrase":
            return self._settled(element, content, is_pattern)
        if image := media.pasted(self._state, element.get("src", ""), self._attributes(element)):
            return image
        reference = reference_of(element)
        self._state.lesson.references.append(reference)
        if element.tag == "img":
            return Image(reference, self._attributes(element))
        return Link(reference, self._attributes(element), content, is_pattern, self._is_echo)

    def _wording(self, link: Element, content: Fragment) -> tuple[Fragment, bool]:
        """A link's own words, if it has any, and whether they have placeholders."""
        here = self._state.named.get(link.get("href", "").removeprefix("#"))
        if "bare" in link.attrib and isinstance(here, str):
            content = Fragment([number_in(here)])
        if kind := link.get("numbered-as"):
            content = Fragment([f"{self._state.strings[kind]} %s"])
        if all(isinstance(x, str) and not x.strip() for x in content):
            return NOTHING, False
        is_borrowed = "by-label" in link.attrib or self._state.file.is_imported
        return content, is_borrowed and any(NUMBER.search(x) for x in content if isinstance(x, str))

    def _settled(self, link: Element, content: Fragment, is_pattern: bool) -> Fragment:
        """A link's text, from this lesson alone. A target elsewhere gives its label or name."""
        name = link.get("href", "").removeprefix("#")
        elsewhere = re.sub(r"^.*[/#]|\.(?:q?md|ipynb)$", "", name).removeprefix(EQUATION)
        here = self._state.named.get(name, name if name.startswith("@") else elsewhere)
        if not isinstance(here, str):
            # A heading's own links might lead back here.
            here = self.text(here) if here.find(".//a") is None else name
        return filled(content, Phrase.plain(here)) if is_pattern else content or Fragment([here])


def reference_of(element: Element) -> Reference:
    is_needed = "prerequisite" in element.attrib
    return Reference(
        kind="image" if element.tag == "img" else "prerequisite" if is_needed else "link",
        target=element.get("href", element.get("src", "")),
        line=line_of(element),
        by_name="wiki" in element.attrib,
        by_label="by-label" in element.attrib,
        as_file="download" in element.attrib,
    )


def joined(fragments: Iterable[Fragment]) -> Fragment:
    return Fragment(chain.from_iterable(fragments))


def spoken(content: Fragment, text: str) -> Fragment:
    """Shows `content` to sighted readers, and gives `text` to screen readers."""
    seen = Tag("span", {"aria-hidden": "true"}, content)
    return Fragment([seen, Tag("span", {"class": "visually-hidden"}, Fragment([text]))])


def number_in(caption: str) -> str:
    """What \\ref shows: 3.1 for "(3.1)" or "Theorem 3.1", and 2(a) for "Figure 2(a)"."""
    is_equation = caption.startswith("(") and caption.endswith(")")
    return caption[1:-1] if is_equation else caption.rpartition(" ")[2]


def outside_formulas(element: Element) -> str:
    """The element's text, without its formulas."""
    if element.tag == "formula":
        return ""
    return (element.text or "") + "".join(outside_formulas(x) + (x.tail or "") for x in element)
