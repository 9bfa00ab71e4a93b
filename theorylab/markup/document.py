"""Walks the outline, filling in its leaves, and ends with the footnotes."""

from xml.etree.ElementTree import Element

from theorylab.markup.hiding import remove_hidden
from theorylab.markup.inline.footnotes import Footnote, Footnotes
from theorylab.markup.inline.scanner import tokenize
from theorylab.markup.inline.tokens import Token
from theorylab.markup.parser import Parser
from theorylab.markup.schema import ANSWER, FOOTNOTES, INCLUDED, parts_of_questions
from theorylab.markup.tree import Tree
from theorylab.model.lines import split_included
from theorylab.model.regex import regex

_FINISHED = frozenset({"p", "pre", "hr", "block-option"})
_OBSIDIAN_BLOCK_ID = regex(r"\s(\^(?:[a-z0-9]{6}|[A-Za-z][A-Za-z0-9-]{3,}+))$")
_POWER = regex(r"(?:\d|\b[A-Za-z]) \^(?:[A-Za-z]++|\d++)$")


class Document:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._tree = Tree("div", parser)
        self._footnotes = Footnotes([], parser.report)

    def build(self, outline: Element) -> Element:
        if self._parser.extensions:
            self._parser.in_questions = parts_of_questions(outline)
            self._arrange(outline)
            for extension in self._parser.extensions:
                extension.relate(outline)
        self._footnotes = Footnotes(list(outline.iter("footnote")), self._parser.report)
        self._children(outline)
        tree = self._finished()
        self._footnote_list(tree)
        self._parser.definitions.report_unused()
        for extension in self._parser.extensions:
            extension.finish(tree)
        return tree

    def _arrange(self, parent: Element) -> None:
        self._put_in_place(parent)
        for child in parent:
            if child.tag not in _FINISHED and child.tag != "paragraph":
                self._arrange(child)
        for extension in self._parser.extensions:
            extension.arrange(parent)
            self._put_in_place(parent)

    def _put_in_place(self, parent: Element) -> None:
        tags = ("in-place",) if self._parser.context.withhold else ("in-place", ANSWER)
        while any(child.tag in tags for child in parent):
            parent[:] = [x for child in parent for x in (child if child.tag in tags else [child])]

    def _children(self, parent: Element, *, tight: bool = False) -> None:
        for child in parent:
            if child.tag == "paragraph":
                self._paragraph(child, tight=tight)
            elif child.tag in _FINISHED:
                self._tree.add_block(child)
            elif child.tag == "end-of-cell":
                self._tree.close_tags()
            elif child.tag != "footnote":
                self._element(child, tight=tight and child.tag in ("li", "dd"))

    def _element(self, element: Element, *, tight: bool) -> None:
        attributes = dict(element.attrib)
        source_line = attributes.pop("source-line", None)
        html = not attributes.pop("no-html", None)
        tight |= bool(attributes.pop("tight", None))
        self._tree.enter(element.tag, attributes)
        if source_line:
            line = int(source_line)
            tokens = tokenize(element.text or "", line, self._parser, self._footnotes, html=html)
            self._tree.write(tokens, line, paragraph=False)
        self._children(element, tight=tight)
        self._tree.leave()

    def _paragraph(self, source: Element, *, tight: bool) -> None:
        text, line = source.text or "", int(source.attrib["line"])
        ending: list[Token] = []
        if self._parser.context.withhold and split_included(line)[0]:
            ending.append(Element(INCLUDED, line=str(line)))
        if "^" in text and (anchor := _OBSIDIAN_BLOCK_ID.search(text)):
            last_line = line + text.count("\n")
            ending.append(Element("span", id=anchor[1], line=str(last_line)))
            text = text[: anchor.start()]
            if _POWER.search(text[-12:] + anchor[0]):
                cause = f"'{anchor[1]}' is hidden, since it is read as a label for this paragraph"
                self._parser.report.warn(last_line, f"{cause}; write \\^ to show it")
        tokens = tokenize(text, line, self._parser, self._footnotes)
        self._tree.write(tokens + ending, line, paragraph=not tight)

    def _finished(self) -> Element:
        tree = self._tree.finish()
        if self._parser.dialect.hides_content:
            remove_hidden(tree)
        if withhold := self._parser.context.withhold:
            withhold(tree)
        self._footnotes.number_those_in(tree)
        return tree

    def _footnote_list(self, tree: Element) -> None:
        notes = self._footnotes.numbered
        items: list[Element] = []
        # Notes refer to notes, so the list grows while it is read.
        while len(items) < len(notes) or self._number_unused():
            items.append(self._footnote(notes[len(items)]))
        if not items:
            return
        for note, item in zip(notes, items, strict=True):
            note.link_back_from(item)
        section = Element("section", {"class": FOOTNOTES})
        section.append(Element("ol"))
        section[0].extend(items)
        tree.append(section)

    def _number_unused(self) -> bool:
        """Numbers unreferenced footnotes last, and returns whether it numbered any.

        If they may belong to hidden text, they are left out with a warning instead.
        """
        unused = self._footnotes.unused()
        may_be_private = self._parser.dialect.hides_content or self._parser.context.withhold
        for note in unused:
            if may_be_private:
                cause = "nothing on the page refers to this footnote, so it is left out"
                self._parser.report.warn(note.line, cause)
            else:
                self._footnotes.number(note)
        return bool(unused) and not may_be_private

    def _footnote(self, note: Footnote) -> Element:
        self._tree = Tree("li", self._parser)
        if isinstance(note.body, list):
            self._tree.write(note.body, note.line, paragraph=True)
        else:
            self._children(note.body)
        item = self._finished()
        item.attrib.update(id=f"fn-{note.number}", line=str(note.line))
        return item
