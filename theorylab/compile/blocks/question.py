"""Quiz questions."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.compile import keys
from theorylab.compile.block import Block, Task
from theorylab.compile.blocks.prose import Prose, Solution
from theorylab.compile.converter import Converter, joined
from theorylab.compile.keys import BadKeyError, Number
from theorylab.compile.state import LessonState, PrintedAnswer, line_of
from theorylab.compile.values import expressions_in, holders_in, substitute
from theorylab.compile.withholding import WITHHELD
from theorylab.compile.wording import gist, stamp, wording
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, Node, Record, Tag, Templated
from theorylab.model.questions import BLIND, WAS, Asked, Key, Wording

USUAL_VARIANTS = 100
MOST_ATTEMPTS = 100
# A page has one of each of these, where a seeded question would need one for every variant.
NOT_IN_A_VARIANT = ("cell", "experiment", "figure", "stepper", "tabs", "tab-set", "checks")


@frozen
class Option(Record):
    key: str
    right: bool
    text: Fragment
    echo: Fragment
    feedback: Fragment
    verdict: tuple[Fragment, Fragment]
    """Its words and its feedback once more, for the answer key."""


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
    """`number` or `text`, if that is what the reader types."""
    texts: list[str]
    points: str
    attempts: int
    is_homework: bool
    is_withheld: bool
    is_seeded: bool


class HomeworkNode(QuestionNode):
    """An author's older question.html would mark this kind wrongly, so it has another template."""

    template = "homework"


@frozen
class VariantsNode(Templated):
    template = "variants"
    first: QuestionNode
    variants: list[dict[str, Node]]


@dataclass
class Variant:
    """A question's body for one seed. One that is not seeded has just one."""

    body: Element
    values: list[dict[str, Any]]
    """Python's, for the expressions in `answer` or `text`."""


class Question(Block):
    names = ("question",)
    known_options = (
        *("multiple", "answer", "tolerance", "text", "was"),
        *("seeded", "variants", "points", "attempts"),
    )
    is_form = True

    def prepare(self) -> None:
        # Each translation has its own, so they are no part of the outline.
        self.was = self.options.pop("was", "").split()
        self.spellings = keys.spellings(self.options.get("text", ""))
        self.typed = "text" if "text" in self.options else "number" * ("answer" in self.options)
        if "text" in self.options:
            self.options["text"] = ""
        self.seeded = self.options.get("seeded", "")
        answer = self.options.get("answer", "").strip()
        self.written = keys.written_number(answer)
        computed = [x for x in self.spellings if x.startswith("{{")]
        computed += [answer] if self._is_computed() else []
        self.expressions = [x.removeprefix("{{").removesuffix("}}") for x in computed]
        self.variants = [Variant(self.element, [])]
        if self.seeded:
            self._copy_for_each_seed()
        elif "variants" in self.options:
            self.error("variants= is for a question with seeded=, which names a Python function")

    def _is_computed(self) -> bool:
        return "answer" in self.options and not self.written and not self.state.sitting.withholds

    def _copy_for_each_seed(self) -> None:
        count = keys.count_of(self, "variants", USUAL_VARIANTS, limits.VARIANTS)
        for part in self.element.iter():
            is_numbered = part.tag == "formula" and (
                part.get("label") or r"\label" in (part.text or "")
            )
            if is_numbered or (part.tag == "block" and part.get("name") in NOT_IN_A_VARIANT):
                what = "labelled equation" if is_numbered else part.get("name")
                cause = f"a seeded question can hold no {what}; put it before the question"
                self.state.report.error(line_of(part), cause)
                count = 1
        copies = [deepcopy(self.element) for _ in range(count - 1)]
        self.variants += [Variant(copy, []) for copy in copies]
        self.state.copies |= dict.fromkeys(copies, self)
        self.own_holders = holders_in([self.element])

    def task(self) -> Task | None:
        if not self.seeded and not self.expressions:
            return None
        inside = [source for x in self.own_holders for _, source in expressions_in(x)]
        expressions = [*self.expressions, *inside]
        return {"seeded": self.seeded, "count": len(self.variants), "expressions": expressions}

    def receive(self, answer: dict[str, Any] | None) -> None:
        super().receive(answer)
        for seed, variant in enumerate(self.variants):
            values = answer["variants"][seed] if answer else []
            variant.values = values[: len(self.expressions)]
            rest = iter(values[len(self.expressions) :])
            for holder in holders_in([variant.body]) if self.seeded else ():
                substitute(holder, rest)

    def counter(self) -> str:
        return "question"

    def node(self, convert: Converter) -> Node:
        if not self.id:
            self.error(
                "a question needs an id to keep answers under, as in '::: question {#my-id}'"
            )
        sitting = self.state.sitting
        parts = [self._parts(x.body) for x in self.variants]
        first_items = parts[0][1]
        names = [convert.phrase(_without_quotes(item)).text for item in first_items]
        options = [self._options(convert, items, seed) for seed, (_, items) in enumerate(parts)]
        option_keys = [option.key for option in options[0]]
        right = [option.key for option in options[0] if option.right]
        points = keys.points_of(self)
        attempts = keys.count_of(self, "attempts", 0, MOST_ATTEMPTS)
        drawn = self.state.usage.drawn[self.id] = self._drawn([items for _, items in parts])
        answers: list[tuple[Number | None, list[str]]] = [(None, [])] * len(self.variants)
        if whole := self.state.whole:
            asked = self._as_marked(whole, drawn)
            option_keys = [key for key, _ in asked.wording.options]
        else:
            answers = self._typed_answers()
            self._check_kind(options[0])
            asked = replace(
                self._asked(first_items, drawn, options[0], answers),
                points=points,
                attempts=attempts,
                keys=tuple(_key(right, *answer) for answer in answers),
                option_texts=tuple(names),
            )
        self.state.asked.append(asked)
        is_plain = not (sitting.is_homework or self.seeded or attempts or self.typed == "text")
        is_plain = is_plain and "points" not in self.options
        shows_points = sitting.is_homework or "points" in self.options
        nodes: list[dict[str, Any]] = []
        for variant, (solutions, _), own, (number, texts) in zip(
            self.variants, parts, options, answers, strict=True
        ):
            own = [replace(x, key=key) for x, key in zip(own, option_keys, strict=True)]
            verdicts = [x.verdict for x in own if x.right]
            verdicts += [(Fragment([text]), Fragment()) for text in texts[:1]]
            form = (QuestionNode if is_plain else HomeworkNode)(
                id=self.id,
                prefix=f"tl-question-{len(self.state.asked)}",
                record=asked.record,
                name=self.caption,
                title=convert.inside(variant.body[0]),
                prompt=convert.inside(variant.body),
                options=own,
                multiple=len(right) > 1 or "multiple" in self.options,
                number=number,
                solution=joined(map(convert.inside, solutions)),
                typed=self.typed,
                texts=texts,
                points=keys.points_in_words(self, points) if shows_points else "",
                attempts=attempts,
                is_homework=sitting.is_homework,
                is_withheld=sitting.withholds,
                is_seeded=len(self.variants) > 1,
            )
            printed = AnswerNode(number, verdicts, joined(map(convert.echo.inside, solutions)))
            nodes.append({"form": form, "answer": printed})
        return self._placed(nodes)

    def _as_marked(self, whole: LessonState, drawn: list[list[str]]) -> Asked:
        """Answers are stored under the names that the lesson with its answers gives them."""
        if drawn != whole.usage.drawn[self.id]:
            self.error(
                "this question shows other numbers without the answers than with them, so it "
                "would be marked wrongly; seed its randomness, and share none with a solution"
            )
        return replace(next(x for x in whole.asked if x.id == self.id), keys=(), attempts=0)

    def _placed(self, nodes: list[dict[str, Any]]) -> Node:
        form: QuestionNode = nodes[0]["form"]
        printed = nodes[0]["answer"]
        if len(nodes) > 1:
            printed = Tag("div", {"data-answer-to": self.id}, Fragment([printed]))
        if not self.state.sitting.withholds:
            self.state.answer_key.append(PrintedAnswer(self.caption, printed))
        return VariantsNode(form, nodes) if len(nodes) > 1 else form

    def _parts(self, body: Element) -> tuple[list[Element], list[Element]]:
        """Take the solutions, and the items of the ticked lists, out of a body."""
        solutions = [x for x in body if isinstance(self.state.blocks.get(x), Solution)]
        lists = [x for x in body if any("task" in item.attrib for item in x)]
        body[:] = [child for child in body if child not in (*solutions, *lists)]
        return solutions, [item for listed in lists for item in listed]

    def _check_kind(self, options: list[Option]) -> None:
        if "answer" in self.options and "text" in self.options:
            self.error("a question has either an answer= or a text=, not both")
        elif self.typed and options:
            written = "an answer=" if self.typed == "number" else "a text="
            self.error(f"a question has either options or {written}, not both")
        elif not self.typed and not any(option.right for option in options):
            self.error(
                "this question has no right answer; tick an option as '- [x]', or give answer="
            )

    def _typed_answers(self) -> list[tuple[Number | None, list[str]]]:
        answers: list[tuple[Number | None, list[str]]] = []
        for seed, variant in enumerate(self.variants):
            try:
                answers.append(self._typed_answer(variant))
            except BadKeyError as error:
                self.error(f"{error}{self._with_seed(seed)}")
                return [(None, [])] * len(self.variants)
        return answers

    def _typed_answer(self, variant: Variant) -> tuple[Number | None, list[str]]:
        # Where Python failed, that has been reported.
        values, stand_in = iter(variant.values), {"value": 0, "text": "0"}
        if self.typed == "number":
            answer = self.written or next(values, stand_in)
            return keys.numeric_key(answer, self.options.get("tolerance")), []
        texts = [
            str(next(values, stand_in)["text"]) if x[:2] == "{{" else x for x in self.spellings
        ]
        return None, keys.text_key(texts) if self.typed else []

    def _with_seed(self, seed: int) -> str:
        return f" (with the seed {seed})" if self.seeded else ""

    def _asked(
        self,
        items: list[Element],
        drawn: list[list[str]],
        options: list[Option],
        answers: list[tuple[Number | None, list[str]]],
    ) -> Asked:
        # A hash of a right answer would give it away to whoever tries a few.
        is_blind = self.state.sitting.is_homework
        ticks = tuple((option.key, option.right and not is_blind) for option in options)
        numbers = [f"{number.value:.6g}" for number, _ in answers if number]
        value = None if is_blind or not numbers else numbers[0]
        meaning: object = value
        if len(self.variants) > 1:
            value = stamp([len(self.variants), [] if is_blind else numbers])
            meaning = [value, drawn]
        hints = {x for x in self.element.iter() if self._is_hint(x)}
        present = Wording(
            BLIND * is_blind + stamp([wording(self.element), sorted(ticks), meaning]),
            ticks,
            gist([self.element, *items], [[right for _, right in ticks], meaning], hints),
        )
        return Asked(self.id, self.line, present, self._earlier(present), value or "")

    def _drawn(self, items: list[list[Element]]) -> list[list[str]]:
        """What Python put into the words of each variant."""

        def texts(element: Element) -> list[str]:
            if element.tag in ("computed", "formula"):
                return [wording(element)]
            return [] if self._is_hint(element) else [x for part in element for x in texts(part)]

        drawn = [
            [text for part in (variant.body, *own) for text in texts(part)]
            for variant, own in zip(self.variants, items, strict=True)
        ]
        if len(drawn) > 1 and self.computed and all(x == drawn[0] for x in drawn):
            cause = "every seed gives the same question; show what is drawn, as in {{ n }}"
            self.state.report.warn(self.line, cause)
        return drawn

    def _is_hint(self, element: Element) -> bool:
        block = self.state.blocks.get(element)
        is_folded = element.tag == "details" or (isinstance(block, Prose) and block.is_folded())
        is_folded |= WITHHELD in element.attrib
        return is_folded or bool(block and block.name in ("tip", "hints"))

    def _earlier(self, present: Wording) -> tuple[Wording, ...]:
        found = []
        for text in self.was:
            if not WAS.fullmatch(text):
                self.error(f"'{text[:40]}' is not a value for was=; copy the one in the warning")
            elif text.startswith(BLIND) != present.stamp.startswith(BLIND):
                continue
            elif placed := Wording.read(text).in_order_of(present):
                found.append(placed)
            else:
                self.error(
                    f"was={text} has other options or right answers than this question; put the "
                    "options back in their order, or remove it if the question has changed"
                )
        return tuple(found)

    def _options(self, convert: Converter, items: list[Element], seed: int) -> list[Option]:
        options: dict[str, Option] = {}
        for item in items:
            quotes = item.findall("blockquote")
            item[:] = list(_without_quotes(item))
            key = stamp(wording(item))
            if "task" not in item.attrib:
                self.error("start every option with '- [ ]' or '- [x]'")
            elif key in options:
                # One seed is enough to name, and values that Python failed to give are all alike.
                if not self.seeded or (self.computed and self.state.next_number(self.id) == 1):
                    cause = f"this option is the same as an earlier one{self._with_seed(seed)}"
                    self.state.report.error(line_of(item), cause)
                key += str(len(options))
            for paragraph in item.findall("p"):
                # A label may hold no paragraphs.
                paragraph.tag, paragraph.attrib = "span", {"class": "paragraph"}
            echo = convert.echo.inside(item)
            options[key] = Option(
                key=key,
                right=item.get("task") == "checked",
                text=convert.naming(item),
                echo=echo,
                feedback=joined(map(convert.inside, quotes)),
                verdict=(echo, joined(map(convert.echo.inside, quotes))),
            )
        return list(options.values())


def _without_quotes(item: Element) -> Element:
    words = Element("span")
    words.text, words[:] = item.text, [x for x in item if x.tag != "blockquote"]
    return words


def _key(right: list[str], number: Number | None, texts: list[str]) -> Key:
    if number:
        return Key(value=number.value, tolerance=number.tolerance)
    return Key(texts=texts) if texts else Key(options=right)
