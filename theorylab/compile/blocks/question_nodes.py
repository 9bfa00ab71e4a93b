"""The nodes that the question templates render."""

from xml.etree.ElementTree import Element

from theorylab.compile.block import Block
from theorylab.compile.converter import Converter, joined
from theorylab.model.frozen import frozen
from theorylab.model.lines import line_of
from theorylab.model.nodes import Fragment, Node, Record, Templated
from theorylab.questions.kinds.kind import RightAnswer
from theorylab.questions.wording import stamp, wording


@frozen
class Number(Record):
    value: float
    text: str
    tolerance: float


@frozen
class Option(Record):
    key: str
    right: bool
    text: Fragment
    echo: Fragment
    feedback: Fragment
    verdict: tuple[Fragment, Fragment]
    """A copy of the option's text and feedback, for the answer key."""


@frozen
class AnswerNode(Templated):
    template = "answer"
    number: Number | None
    options: list[tuple[Fragment, Fragment]]
    solution: Fragment


@frozen
class QuestionNode(Templated):
    template = "question"
    id: str
    kind: str
    prefix: str
    record: str
    name: str
    title: Fragment
    prompt: Fragment
    options: list[Option]
    multiple: bool
    number: Number | None
    solution: Fragment
    typed: str
    """The question's kind if the answer is typed, or empty if it has options."""
    texts: list[str]
    points: str
    attempts: int
    is_homework: bool
    is_withheld: bool
    is_judged: bool
    """Whether the page can tell the reader if an answer is right."""
    is_seeded: bool


@frozen
class VariantsNode(Templated):
    template = "variants"
    first: Node
    variants: list[dict[str, Node]]


def shown_number(right: RightAnswer | None) -> Number | None:
    if not right or "value" not in right.key:
        return None
    return Number(right.key["value"], right.text, right.key["tolerance"])


def options_in(
    question: Block, convert: Converter, items: list[Element], seed: str
) -> list[Option]:
    """Builds the options, moving each item's feedback out of its text.

    `seed` is a suffix for error messages that names the variant. It is empty if there is no seed.
    """
    state, options = question.state, dict[str, Option]()
    for item in items:
        quotes = item.findall("blockquote")
        item[:] = [x for x in item if x not in quotes]
        key = stamp(wording(item))
        if "task" not in item.attrib:
            question.error("start every option with '- [ ]' or '- [x]'")
        elif key in options:
            # Report only one seed, and none if the task failed, which makes all values alike.
            if not seed or (question.computed and state.next_number(question.id) == 1):
                state.report.error(
                    line_of(item), f"this option is the same as an earlier one{seed}"
                )
            key += str(len(options))
        for paragraph in item.findall("p"):
            # An HTML <label> may not contain paragraphs.
            paragraph.tag, paragraph.attrib = "span", {"class": "paragraph"}
        echo = convert.copy.inside(item)
        options[key] = Option(
            key=key,
            right=item.get("task") == "checked",
            text=convert.naming(item),
            echo=echo,
            feedback=joined(map(convert.inside, quotes)),
            verdict=(echo, joined(map(convert.copy.inside, quotes))),
        )
    return list(options.values())
