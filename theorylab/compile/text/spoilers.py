"""Finds what could give an answer away: hints, options and the footnotes of hidden text."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from theorylab.compile.block import Blocks
from theorylab.markup.schema import FOOTNOTE_BACK, FOOTNOTES
from theorylab.model.regex import regex
from theorylab.questions.layout import is_list_of_options
from theorylab.questions.withholding import answers_in

BACK_LINKS = f".//a[@class='{FOOTNOTE_BACK}']"
NOTES = f"section[@class='{FOOTNOTES}']/ol/li"
HINT = regex(r"(?i)\W*(?:hints?\b|힌트)")


def hints_in(blocks: Blocks, body: Element) -> Iterator[Element]:
    for element in body.iter():
        name = block.name if (block := blocks.get(element)) else ""
        is_folded = element.tag == "details" or name == "dropdown"
        is_folded |= block is not None and "folded" in block.options
        if name == "hints" or (is_folded and HINT.match(" ".join(element.itertext()))):
            yield element


def option_lists(blocks: Blocks) -> list[Element]:
    questions = (element for element, block in blocks.items() if block.name == "question")
    return [x for question in questions for x in question if is_list_of_options(x)]


def notes_only_of(parts: Iterable[Element], body: Element) -> Iterator[Element]:
    """The footnotes that nothing refers to but these parts, and the parts' other footnotes."""
    marks = {f"#{x.get('id')}" for part in parts for x in part.iter("a")}
    for note in body.iterfind(NOTES):
        uses = {x.get("href") for x in note.iterfind(BACK_LINKS)}
        if uses and uses <= marks:
            marks |= {f"#{x.get('id')}" for x in note.iter("a")}
            yield note


def conceal_notes(blocks: Blocks, body: Element) -> list[Element]:
    """Marks the footnotes of answers and hints as hidden. Returns those for the answer key."""
    if not (notes := body.findall(NOTES)):
        return []
    feedback = [x for options in option_lists(blocks) for x in options.iterfind("li/blockquote")]
    answers = [*answers_in(body), *feedback]
    in_key = list(notes_only_of(answers, body))
    concealed = list(notes_only_of([*answers, *hints_in(blocks, body)], body))
    for note in concealed:
        note.set("class", "concealed in-answer-key" if note in in_key else "concealed")
    # A browser does not count the items that it hides.
    for number, note in enumerate(notes if concealed else (), 1):
        note.set("value", str(number))
    return in_key
