"""A lesson's searchable text, with what explains kept apart from what only mentions."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from theorylab.compile.block import Blocks
from theorylab.compile.converter import Converter
from theorylab.compile.text.structure import STATEMENTS
from theorylab.markup.schema import FOOTNOTE_BACK, FOOTNOTE_MARK, FOOTNOTES, HEADINGS, WORK_PREFIX
from theorylab.model.search import Passage
from theorylab.questions.withholding import answers_in

INLINE = {"a", "strong", "em", "code", "span", "sub", "sup", "mark", "computed"}
ASIDES = {"question", "exercise", "try", "cell"}
SCRIPT_SIGNS = {"sup": "^", "sub": "_"}


def passages(blocks: Blocks, convert: Converter, body: Element) -> list[Passage]:
    sections: list[tuple[str, str, list[Element]]] = [("", "", [])]
    for element in body:
        if element.tag in HEADINGS:
            sections.append((element.attrib["id"], convert.phrase(element).text, []))
        else:
            sections[-1][2].append(element)
    found, answers = [], set(answers_in(body))
    for name, heading, elements in sections:
        reader = _Reader(blocks, convert, answers)
        reader.text.append("" if name else body.text or "")
        lists_works = any(map(_lists_works, elements))
        for element in elements:
            is_further_reading = lists_works and (_lists_works(element) or _cites(element))
            reader.read(element, reader.aside if is_further_reading else reader.text)
        stated = (blocks.get(x) for element in elements for x in element.iter("block"))
        labels = [x.id for x in stated if x and x.id and x.name in STATEMENTS]
        found.append(Passage(name, heading, _joined(reader.text), _joined(reader.aside), labels))
    return found


class _Reader:
    def __init__(self, blocks: Blocks, convert: Converter, answers: set[Element]) -> None:
        self._blocks = blocks
        self._answers = answers
        self._convert = convert
        self.text: list[str] = []
        self.aside: list[str] = []

    def read(self, element: Element, words: list[str]) -> None:
        if element.tag == "formula":
            gap = " " if element.get("display") else ""
            words += gap, self._convert.text(element), gap
        elif not self._is_left_out(element):
            gap = "" if element.tag in INLINE else " "
            inner = self.aside if self._is_aside(element) else words
            words.append(gap)
            inner += gap, SCRIPT_SIGNS.get(element.tag, ""), element.text or ""
            for child in self._children(element):
                self.read(child, inner)
            inner.append(gap)
        words.append(element.tail or "")

    def _name(self, element: Element) -> str:
        block = self._blocks.get(element)
        return block.name if block else ""

    def _is_left_out(self, element: Element) -> bool:
        """An excerpt must not give an answer away, or run a footnote's number into another."""
        is_mark = element.get("class") in (FOOTNOTE_MARK, FOOTNOTE_BACK) or element.tag == "del"
        return is_mark or element in self._answers or self._name(element) == "hints"

    def _is_aside(self, element: Element) -> bool:
        if element.tag == "li":
            linked = sum(len("".join(x.itertext())) for x in element.iter("a"))
            return 2 * linked > len("".join(element.itertext()))
        is_note = element.get("class") == FOOTNOTES
        return is_note or element.tag == "pre" or self._name(element) in ASIDES

    def _children(self, element: Element) -> Iterator[Element]:
        """Leaves out a question's options, which may be false."""
        is_question = self._name(element) == "question"
        return (x for x in element if not (is_question and any("task" in y.attrib for y in x)))


def _lists_works(element: Element) -> bool:
    return any(x.get("id", "").startswith(WORK_PREFIX) for x in element.iter("li"))


def _cites(element: Element) -> bool:
    return element.find(".//span[@class='citation']") is not None


def _joined(words: list[str]) -> str:
    return " ".join("".join(words).split())
