"""Takes the answers out of a lesson's tree as it is parsed, before anything is made from it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from theorylab.markup.schema import ANSWER, GRADING, HEADINGS, INCLUDED, UNSHOWN_TITLE, block_name
from theorylab.model.answer_marks import (
    MENTION,
    OPENING,
    TITLE,
    marks_an_answer,
    names_an_answer,
    words_of,
)
from theorylab.model.grading import without_answers
from theorylab.model.lines import line_of, split_included
from theorylab.model.problems import Report
from theorylab.model.published import AnswerTrace
from theorylab.model.regex import regex
from theorylab.questions.kinds import KINDS
from theorylab.questions.traces import holds, squeezed, trace_of

WITHHELD = "withheld"
"""An attribute that marks the parts that students did not see, in homework built with answers."""
AFTER_ANSWER = "after-answer"
"""An attribute that marks a cell that may need names from a withheld cell."""

SOLUTION_MARK = regex(r"(?m)^\s*#+ *BEGIN SOLUTION")
REVEALS = regex(r"\b(?:click|expand|show|see|reveal|view)\b|보기|보려면|클릭")
STAYS = regex(r"(?:hints?|proof|힌트|증명)\b(?! (?:and |or )?(?:solution|answer))")
# Blocks that are never answers by their title. Most titles name a function or a concept, and a
# question or an exercise is never its own answer.
NOT_BOXES = (
    *("question", "exercise", "experiment", "figure", "stepper", "source", "step", "try"),
    *("definition", "theorem", "lemma", "proposition", "corollary"),
)
CAPTIONS = {"figure": "figcaption", "table": "caption"}
KEY_OPTIONS = ("attempts", "was", *(x for kind in KINDS for x in kind.secret_options))


@dataclass
class Withheld:
    """Which files had content withheld. A file is known by its include number; the lesson is 0."""

    answers: dict[int, int] = field(default_factory=dict)
    """For each file that had content withheld, one line of that content."""
    shown: set[int] = field(default_factory=lambda: {0})
    traces: dict[AnswerTrace, int] = field(default_factory=dict)
    """The trace of each answer, and the file that it is in."""


def withhold(withheld: Withheld, report: Report, tree: Element) -> None:
    answers = set(answers_in(tree))
    _forget_later_outputs(tree, answers)
    _remove(tree, lambda x: x in answers)
    _remove(tree, lambda x: _name(x) == "tabs" and x.find("block") is None)
    emptied = [x for x in tree.iter("block") if _name(x) in ("question", "checks")]
    emptied = [x for x in emptied if _name(x) == "question" or _option(x, "visible") is None]
    for cell in tree.iterfind(f".//block[@{GRADING}]"):
        cell.set(GRADING, json.dumps(without_answers(json.loads(cell.attrib[GRADING]))))
    traces = {trace_of(x): split_included(_line_in(x))[0] for x in (*answers, *emptied)}
    for block in emptied:
        if _name(block) == "checks":
            # The existence of the checks and their points are not secret.
            block[1:] = block.findall("block-option")
        else:
            _take_key(block)
    for element in sorted((*answers, *emptied), key=_line_in):
        for source in _sources(element):
            withheld.answers.setdefault(source, _line_in(element))
    withheld.shown |= _sources(tree)
    shown = squeezed("".join(tree.itertext()))
    withheld.traces |= {x: source for x, source in traces.items() if not holds(shown, x)}
    _remove(tree, lambda x: x.tag == INCLUDED)
    _report_doubts(report, tree, answers)


def mark_answers(tree: Element) -> None:
    """Flags the answers, so that storing and marking students' work can ignore them."""
    for answer in list(answers_in(tree)):
        for element in (answer, *answer.iter("block")):
            element.set(WITHHELD, "true")


def answers_in(parent: Element) -> Iterator[Element]:
    """The outermost elements that are declared or titled as answers."""
    for child in parent:
        title = _title(child)
        is_titled = title and (TITLE.fullmatch(title) or _is_doubtful(child, title))
        if is_titled or _is_declared(child):
            yield child
        else:
            yield from answers_in(child)


def _is_declared(element: Element) -> bool:
    names = [element.tag, _name(element), *element.get("class", "").split()]
    return ANSWER in element.attrib or marks_an_answer(names)


def _is_doubtful(element: Element, title: str) -> bool:
    """Whether the title suggests an answer. Such a box is withheld, as a leak cannot be undone."""
    if element.tag in CAPTIONS and element.find("block[@name='cell']") is None:
        return False  # A caption such as "Solution times" or "answers.py" is common in a task.
    is_folded = element.tag == "details" or _name(element) == "dropdown"
    is_folded |= _option(element, "folded") is not None
    # Code is also collapsed to save room, and later cells need it: "Plot the solution".
    is_folded |= _name(element) == "cell" and bool(REVEALS.search(title))
    is_mentioned = is_folded and MENTION.search(title) and _name(element) not in ("proof", "hint")
    return bool(OPENING.match(title) or (is_mentioned and not STAYS.match(title)))


def _title(element: Element) -> str:
    """The normalised title of a box, a tab or a fold-out. Empty for any other element."""
    if UNSHOWN_TITLE in element.attrib:
        return words_of(element.attrib[UNSHOWN_TITLE])
    if GRADING in element.attrib:
        return ""  # Students need a graded cell, whatever it is called.
    if element.tag == "details":
        heading = element.find(".//summary")
    elif element.get("class") in ("card", "side-note"):
        heading = element.find("div[@class='box-title']")
    elif element.tag in CAPTIONS:
        heading = element.find(CAPTIONS[element.tag])
    elif element.tag == "block" and _name(element) not in NOT_BOXES:
        heading = element.find("block-title")
    else:
        return ""
    option = _option(element, "title")
    written = "".join(heading.itertext()) if heading is not None else ""
    return words_of(written or (option.attrib["value"] if option is not None else _bold(element)))


def _bold(box: Element) -> str:
    """The text of a box's first paragraph, if it is all in bold and says just "Solution"."""
    first = next((x for x in box if not x.tag.startswith("block-")), Element(""))
    text = "".join(first.itertext()).strip(" :.\n")
    is_bold = first.tag == "p" and text == first.findtext("strong", "").strip(" :.")
    return text if is_bold and names_an_answer(text) else ""


def _name(element: Element) -> str:
    name = block_name(element) if element.tag == "block" else ""
    is_aside = name == "question" and element.get("callout")
    return "note" if is_aside else name


def _option(block: Element, name: str) -> Element | None:
    return block.find(f"block-option[@name='{name}']") if block.tag == "block" else None


def _sources(element: Element) -> set[int]:
    return {split_included(line_of(x))[0] for x in element.iter() if "line" in x.attrib}


def _line_in(element: Element) -> int:
    return next((line_of(x) for x in element.iter() if "line" in x.attrib), 1)


def _take_key(question: Element) -> None:
    """Removes a question's right answer and feedback, but keeps what shows its kind."""
    for option in question.findall("block-option"):
        if option.attrib["name"] in KEY_OPTIONS:
            question.remove(option)
        elif option.attrib["name"] in (kind.option for kind in KINDS):
            option.set("value", "")
    items = question.findall("*/li[@task]")
    if sum(item.get("task") == "checked" for item in items) > 1:
        question.append(Element("block-option", name="multiple", value=""))
    for item in items:
        item.set("task", "unchecked")
        item[:] = [x for x in item if x.tag != "blockquote"]


def _forget_later_outputs(tree: Element, answers: set[Element]) -> None:
    """Drops the stored outputs after a withheld cell, since they may reveal its results."""
    hidden = {cell for answer in answers for cell in answer.iter("block")}
    is_after = False
    for cell in tree.iterfind(".//block[@name='cell']"):
        is_after |= cell in hidden
        if is_after:
            cell.attrib.pop("outputs", None)
            cell.set(AFTER_ANSWER, "true")


def _remove(tree: Element, is_unwanted: Callable[[Element], bool]) -> None:
    """Removes the unwanted elements at any depth, and keeps the text that follows each."""
    for parent in list(tree.iter()):
        for child in list(filter(is_unwanted, parent)):
            if place := list(parent).index(child):
                parent[place - 1].tail = (parent[place - 1].tail or "") + (child.tail or "")
            else:
                parent.text = (parent.text or "") + (child.tail or "")
            parent.remove(child)


def _report_doubts(report: Report, tree: Element, answers: set[Element]) -> None:
    for answer in answers:
        for block in (x for x in answer.iter("block") if _name(x) in ("question", "checks")):
            cause = (
                "this is left out with the answer around it, but it would still count in the marks"
            )
            report.lenient(False).error(line_of(block), f"{cause}; move it out of the answer")
        if _is_declared(answer):
            continue
        title = _title(answer)
        is_plain = TITLE.fullmatch(title)
        if UNSHOWN_TITLE in answer.attrib or (_name(answer) == "cell" and not is_plain):
            cause = f"this code is left out, since '{title}' suggests that it is an answer"
            report.warn(_line_in(answer), f"{cause}; tag it solution, or change those words")
        elif not is_plain:
            cause = f"'{title}' is left out, since its title suggests that it holds an answer"
            advice = "title it Solution if it does, and otherwise just Hint"
            report.warn(_line_in(answer), f"{cause}; {advice}")
    for code in (x for x in tree.iter("pre") if SOLUTION_MARK.search("".join(x.itertext()))):
        cause = "this solution would be published, as its mark works only in notebooks"
        report.lenient(False).error(_line_in(code), f"{cause}; put it in '::: solution'")
    for heading in (x for x in tree.iter() if x.tag in HEADINGS):
        if TITLE.fullmatch(title := words_of("".join(heading.itertext()))) or OPENING.match(title):
            cause = "what stands under this heading is published"
            report.warn(line_of(heading), f"{cause}; put any answer in '::: solution'")
