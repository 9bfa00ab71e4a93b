"""Finds what could give an answer away: hints, options and the footnotes of hidden text."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from theorylab.compile.block import Blocks
from theorylab.compile.blocks.prose import Solution
from theorylab.markup.schema import FOOTNOTE_BACK, FOOTNOTES
from theorylab.model.regex import regex
from theorylab.questions.layout import is_list_of_options
from theorylab.questions.withholding import answers_in

BACK_LINKS = f".//a[@class='{FOOTNOTE_BACK}']"
NOTES = f"section[@class='{FOOTNOTES}']/ol/li"
HINT = regex(r"(?i)\W*(?:hints?\b|힌트)")


def hints_in(blocks: Blocks, body: Element) -> Iterator[Element]:
    for element in body.iter():
        is_hint = _is_folded(blocks, element) and HINT.match(" ".join(element.itertext()))
        if is_hint or (element in blocks and blocks[element].name == "hints"):
            yield element


def _is_folded(blocks: Blocks, element: Element) -> bool:
    if block := blocks.get(element):
        return block.name in ("dropdown", "solution") or "folded" in block.options
    return element.tag == "details"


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
    moved = [x for x, block in blocks.items() if isinstance(block, Solution) and block.owner()]
    folded = [x for x in answers_in(body) if _is_folded(blocks, x)]
    in_key = list(notes_only_of([*moved, *feedback], body))
    concealed = list(notes_only_of([*moved, *feedback, *folded, *hints_in(blocks, body)], body))
    for note in concealed:
        note.set("class", "concealed in-answer-key" if note in in_key else "concealed")
    # A browser does not count the items that it hides.
    for number, note in enumerate(notes if concealed else (), 1):
        note.set("value", str(number))
    return in_key
