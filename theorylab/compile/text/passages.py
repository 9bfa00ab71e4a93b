"""A lesson's searchable text, with what explains kept apart from what only mentions."""

from xml.etree.ElementTree import Element

from theorylab.compile.block import Blocks
from theorylab.compile.converter import Converter
from theorylab.compile.text.spoilers import BACK_LINKS, hints_in, notes_only_of, option_lists
from theorylab.compile.text.structure import STATEMENTS
from theorylab.markup.schema import FOOTNOTES, HEADINGS, WORK_PREFIX
from theorylab.model.search import Passage
from theorylab.questions.withholding import answers_in

INLINE = {
    *("a", "strong", "em", "code", "span", "mark", "computed"),
    *("b", "i", "u", "abbr", "cite", "dfn", "font", "ins", "kbd", "small", "tt", "var"),
}
STRUCK = {"del", "s", "strike"}
ASIDES = {"question", "exercise", "try", "cell"}


def passages(blocks: Blocks, convert: Converter, body: Element) -> list[Passage]:
    sections: list[tuple[str, str, list[Element]]] = [("", "", [])]
    for element in body:
        if element.tag in HEADINGS:
            sections.append((element.attrib["id"], convert.phrase(element).text, []))
        else:
            sections[-1][2].append(element)
    found, left_out = [], _left_out(blocks, body)
    for name, heading, elements in sections:
        reader = _Reader(blocks, convert, left_out)
        reader.text.append("" if name else body.text or "")
        lists_works = any(map(_lists_works, elements))
        for element in elements:
            is_further_reading = lists_works and (_lists_works(element) or _cites(element))
            reader.read(element, reader.aside if is_further_reading else reader.text)
        text, aside = _joined(reader.text), _joined(reader.aside)
        found.append(Passage(name, heading, text, aside, reader.labels))
    return found


class _Reader:
    def __init__(self, blocks: Blocks, convert: Converter, left_out: set[Element]) -> None:
        self._blocks = blocks
        self._left_out = left_out
        self._convert = convert
        self.text: list[str] = []
        self.aside: list[str] = []
        self.labels: list[str] = []

    def read(self, element: Element, words: list[str]) -> None:
        if element.tag in ("formula", "sub", "sup"):
            gap = " " if element.get("display") else ""
            is_shown = self._left_out.isdisjoint(element.iter())
            words += gap, self._convert.text(element) if is_shown else " ", gap
        elif element not in self._left_out:
            if (block := self._blocks.get(element)) and block.id and block.name in STATEMENTS:
                self.labels.append(block.id)
            gap = "" if element.tag in INLINE else " "
            inner = self.aside if self._is_aside(element) else words
            words.append(gap)
            inner += gap, element.text or ""
            for child in element:
                self.read(child, inner)
            inner.append(gap)
        words.append(element.tail or "")

    def _name(self, element: Element) -> str:
        block = self._blocks.get(element)
        return block.name if block else ""

    def _is_aside(self, element: Element) -> bool:
        if element.tag == "li":
            linked = sum(len("".join(x.itertext())) for x in element.iter("a"))
            return 2 * linked > len("".join(element.itertext()))
        is_note = element.get("class") == FOOTNOTES
        return is_note or element.tag == "pre" or self._name(element) in ASIDES


def _left_out(blocks: Blocks, body: Element) -> set[Element]:
    """Answers, hints and options, with their footnotes. An excerpt must not give them away."""
    found = {*answers_in(body), *hints_in(blocks, body), *option_lists(blocks)}
    found.update(x for x in body.iter() if x.tag in STRUCK)
    return {*found, *notes_only_of(found, body), *body.iterfind(BACK_LINKS)}


def _lists_works(element: Element) -> bool:
    return any(x.get("id", "").startswith(WORK_PREFIX) for x in element.iter("li"))


def _cites(element: Element) -> bool:
    return element.find(".//span[@class='citation']") is not None


def _joined(words: list[str]) -> str:
    return " ".join("".join(words).split())
