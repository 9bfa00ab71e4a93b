"""Numbers footnotes in the order of their first use, and links them both ways."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement

from theorylab.markup.inline.tokens import Token, leaf
from theorylab.markup.schema import FOOTNOTE_BACK, FOOTNOTE_MARK
from theorylab.model.lines import in_words
from theorylab.model.problems import Report, suggestion

_MOST_NAMES_TO_SUGGEST = 50  # With more names than this, finding suggestions is too slow.


@dataclass
class Footnote:
    line: int
    body: Element | list[Token]
    number: int = 0
    is_marked: bool = False
    uses: list[str] = field(default_factory=list)

    def link_back_from(self, item: Element) -> None:
        if self.uses and (not len(item) or item[-1].tag != "p"):
            item.append(Element("p"))
        for use in self.uses:
            last = item[-1]
            if len(last):
                last[-1].tail = f"{last[-1].tail or ''} "
            elif last.text:
                last.text += " "
            attributes = {"href": f"#{use}", "class": FOOTNOTE_BACK, "line": str(self.line)}
            last.append(leaf("a", "↩\ufe0e", **attributes))


class Footnotes:
    def __init__(self, definitions: list[Element], report: Report) -> None:
        self.numbered: list[Footnote] = []
        self._report = report
        self._named: dict[str, Footnote] = {}
        self._marks: dict[Element, Footnote] = {}
        for definition in definitions:
            name, line = definition.attrib["name"], int(definition.attrib["line"])
            first = self._named.setdefault(name.lower(), Footnote(line, definition))
            if first.body is not definition:
                report.error(
                    line, f"the footnote [^{name}] is already defined on {in_words(first.line)}"
                )

    def refer(self, name: str, line: int) -> Element | None:
        if note := self._named.get(name.lower()):
            return self._mark(note, line)
        hint = suggestion(name, self._named) if len(self._named) <= _MOST_NAMES_TO_SUGGEST else ""
        hint = hint or f"; add a line '[^{name}]: text'"
        self._report.error(line, f"the footnote [^{name}] is not defined{hint}")
        return None

    def add(self, body: list[Token], line: int) -> Element:
        return self._mark(Footnote(line, body), line)

    def number_those_in(self, tree: Element) -> None:
        """Numbers the footnotes that are still referred to once hidden text has left `tree`."""
        for link in tree.iter("a") if self._marks else ():
            if note := self._marks.get(link):
                self.number(note)
                use = f"fnref-{note.number}" + (f"-{len(note.uses) + 1}" if note.uses else "")
                note.uses.append(use)
                link.text = str(note.number)
                link.attrib.update(href=f"#fn-{note.number}", id=use)

    def unused(self) -> list[Footnote]:
        return [note for note in self._named.values() if not note.number and not note.is_marked]

    def number(self, note: Footnote) -> None:
        if not note.number:
            self.numbered.append(note)
            note.number = len(self.numbered)

    def _mark(self, note: Footnote, line: int) -> Element:
        note.is_marked = True
        mark = Element("sup", {"class": FOOTNOTE_MARK})
        self._marks[SubElement(mark, "a", line=str(line))] = note
        return mark
