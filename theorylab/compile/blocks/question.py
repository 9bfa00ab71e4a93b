"""Quiz questions. theorylab/questions/kinds has what differs from one kind to another."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.compile.block import Block, Task
from theorylab.compile.blocks.points import count_of, points_in_words, points_of
from theorylab.compile.blocks.prose import Prose, Solution
from theorylab.compile.blocks.question_nodes import (
    AnswerNode,
    Option,
    QuestionNode,
    VariantsNode,
    options_in,
    shown_number,
)
from theorylab.compile.converter import Converter, joined
from theorylab.compile.python.values import expressions_in, holders_in, substitute
from theorylab.compile.state import LessonState, PrintedAnswer
from theorylab.model.lines import line_of
from theorylab.model.nodes import Fragment, Node, Tag
from theorylab.model.questions import BLIND, WAS, Asked, QuestionPrint, Wording, Words
from theorylab.questions.first_release import as_first_read
from theorylab.questions.kinds import KINDS
from theorylab.questions.kinds.kind import BadKeyError, RightAnswer, Value
from theorylab.questions.layout import is_list_of_options, slips_in
from theorylab.questions.withholding import WITHHELD
from theorylab.questions.wording import facts, plain_text, stamp, wording

USUAL_VARIANTS = 100
MOST_ATTEMPTS = 100
# These blocks are built once per page, so they cannot be copied into each variant of a question.
NOT_IN_A_VARIANT = ("cell", "experiment", "figure", "stepper", "tabs", "checks")


@dataclass
class Variant:
    """A question's body for one seed. An unseeded question has a single variant."""

    body: Element
    values: list[Value] = field(default_factory=list)
    """The computed values of the expressions in the answer key."""
    items: list[Element] = field(default_factory=list)
    solutions: list[Element] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    right: RightAnswer | None = None


class Question(Block):
    names = ("question",)
    known_options = (
        *("multiple", "was", "seeded", "variants", "points", "attempts"),
        *(x for kind in KINDS for x in (kind.option, *kind.secret_options) if x),
    )
    is_form = True

    def prepare(self) -> None:
        # `was` differs between translations, so it is removed to keep it out of the outline.
        self.was = self.options.pop("was", "").split()
        named = [kind for kind in KINDS if kind.option in self.options]
        if len(named) > 1:
            both = " or ".join(f"{kind.option}=" for kind in reversed(named[:2]))
            self.error(f"a question has either {both}, not both")
        self.kind = (named or KINDS[-1:])[0](self.options)
        if "text" in self.options:
            self.options["text"] = ""
        self.seeded = self.options.get("seeded", "")
        self.expressions = [] if self.state.sitting.withholds else self.kind.expressions()
        self.variants = [Variant(self.element)]
        if self.seeded:
            self._copy_for_each_seed()
        elif "variants" in self.options:
            self.error("variants= is for a question with seeded=, which names a Python function")

    def _copy_for_each_seed(self) -> None:
        count = count_of(self, "variants", USUAL_VARIANTS, limits.VARIANTS)
        for part in self.element.iter():
            is_numbered = part.tag == "formula" and (
                part.get("label") or r"\label" in (part.text or "")
            )
            if is_numbered or (part.tag == "block" and part.get("name") in NOT_IN_A_VARIANT):
                what = "labelled equation" if is_numbered else part.get("name")
                cause = (
                    f"this {what} cannot be inside a seeded question; put it before the question"
                )
                self.state.report.error(line_of(part), cause)
                count = 1
        copies = [deepcopy(self.element) for _ in range(count - 1)]
        self.variants += map(Variant, copies)
        self.blocks.copies |= dict.fromkeys(copies, self)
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
        for line, cause in slips_in(self.element):
            self.state.report.error(line, cause)
        for seed, variant in enumerate(self.variants):
            self._take_apart(variant)
            variant.options = options_in(self, convert, variant.items, self._with_seed(seed))
        drawn = self.state.usage.drawn[self.id] = self._drawn()
        asked = self._as_marked(self.state.whole, drawn) if self.state.whole else self._asked(drawn)
        # The page must not inherit hashes of withheld text from the compilation that verifies it.
        if not self.state.is_only_verified:
            asked = self._with_first_release(asked, drawn)
        self.state.lesson.asked.append(asked)
        nodes = [self._nodes(convert, asked, variant) for variant in self.variants]
        form, printed = nodes[0]["form"], nodes[0]["answer"]
        if len(nodes) > 1:
            printed = Tag("div", {"data-answer-to": self.id}, Fragment([printed]))
        if not self.state.sitting.withholds and (asked.keys or self._in_key(self.variants[0])):
            self.state.answer_key.append(PrintedAnswer(self.caption, printed))
        return VariantsNode(form, nodes) if len(nodes) > 1 else form

    def _nodes(self, convert: Converter, asked: Asked, variant: Variant) -> dict[str, Node]:
        sitting, right, kind = self.state.sitting, variant.right, self.kind.name
        shows_points = sitting.is_homework or "points" in self.options
        # Every variant's options use the keys of the first variant's options.
        keyed = zip(variant.options, asked.wording.keys, strict=True)
        options = [replace(x, key=key) for x, key in keyed]
        texts = right.key.get("texts", []) if right else []
        verdicts = [x.verdict for x in options if x.right]
        verdicts += [(Fragment([text]), Fragment()) for text in texts[:1]]
        form = QuestionNode(
            id=self.id,
            kind=kind,
            prefix=f"tl-question-{len(self.state.lesson.asked)}",
            record=asked.record,
            name=self.caption,
            title=convert.inside(variant.body[0]),
            prompt=convert.inside(variant.body),
            options=options,
            multiple=sum(x.right for x in options) > 1 or "multiple" in self.options,
            number=shown_number(right),
            solution=joined(map(convert.inside, variant.solutions)),
            typed="" if self.kind.has_options else kind,
            texts=texts,
            points=points_in_words(self, asked.points) if shows_points else "",
            attempts=asked.attempts,
            is_homework=sitting.is_homework,
            is_withheld=sitting.withholds,
            is_judged=bool(asked.keys),
            is_seeded=len(self.variants) > 1,
        )
        solution = joined(map(convert.copy.inside, self._in_key(variant)))
        return {"form": form, "answer": AnswerNode(form.number, verdicts, solution)}

    def _in_key(self, variant: Variant) -> list[Element]:
        """The solutions to print with the answer. If seeded, those in its boxes vary with it."""
        inner = variant.body.iter("block") if len(self.variants) > 1 else ()
        return [*variant.solutions, *(x for x in inner if isinstance(self.blocks.get(x), Solution))]

    def _as_marked(self, whole: LessonState, drawn: list[list[str]]) -> Asked:
        """This question as compiled with its answers, but with the answers removed.

        Reusing that version makes the page store responses under the names that the grader expects.
        """
        if drawn != whole.usage.drawn[self.id]:
            self.error(
                "this question shows other numbers without the answers than with them, so it "
                "would be marked wrongly; give it a seeded random generator that no solution uses"
            )
        asked = next(x for x in whole.lesson.asked if x.id == self.id)
        return replace(asked, keys=(), attempts=0, words=())

    def _with_first_release(self, asked: Asked, drawn: list[list[str]]) -> Asked:
        """Adds the hashes under which the first release stored answers to this same source."""
        is_quarto = self.state.file.dialect.has_all_of_quarto
        texts = [self.element, *self.variants[0].items]
        prompt, *items = (as_first_read(x, is_quarto=is_quarto) for x in texts)
        parts = zip(self.element.iter(), prompt.iter(), strict=True)
        hints = {copy for part, copy in parts if self._is_folded(part)}
        meaning = self._meaning(asked.number, drawn)
        present = asked.wording
        keys, rights = [stamp(wording(x)) for x in items], [x for _, x in present.options]
        first = self._stamped(prompt, tuple(zip(keys, rights, strict=True)), meaning)
        # A key that could stand for two options would show an answer as the wrong one.
        changed = {x for x, now in zip(keys, present.keys, strict=True) if x != now}
        is_clear = len(set(keys)) == len(keys) and changed.isdisjoint(present.keys)
        digests = (
            facts(texts, [rights, meaning], self._is_hint),
            facts([prompt, *items], [rights, meaning], hints.__contains__),
        )
        was = (*asked.was, first) if is_clear else asked.was
        return replace(asked, was=was, facts=tuple(dict.fromkeys(digests)))

    def _take_apart(self, variant: Variant) -> None:
        body = variant.body
        variant.solutions = [x for x in body if isinstance(self.blocks.get(x), Solution)]
        lists = list(filter(is_list_of_options, body))
        variant.items = [item for listed in lists for item in listed]
        body[:] = [child for child in body if child not in (*variant.solutions, *lists)]

    def _find_right_answers(self) -> None:
        first = self.variants[0]
        if first.options and not self.kind.has_options:
            self.error(f"a question has either options or {self.kind.option}=, not both")
        ticked = [option.key for option in first.options if option.right]
        # If the task failed, the error is already reported and there are no values to use.
        for seed, variant in enumerate(self.variants if self.computed or not self.task() else []):
            try:
                variant.right = self.kind.right_answer(variant.values, ticked)
            except BadKeyError as error:
                self.error(f"{error}{self._with_seed(seed)}")
                break

    def _with_seed(self, seed: int) -> str:
        return f" (with the seed {seed})" if self.seeded else ""

    def _asked(self, drawn: list[list[str]]) -> Asked:
        self._find_right_answers()
        first, count = self.variants[0], len(self.variants)
        keys = [x.right.key for x in self.variants if x.right]
        numbers = [f"{key['value']:.6g}" for key in keys if "value" in key]
        # Homework stamps omit the right answer, which a student could find by hashing guesses.
        is_blind = self.state.sitting.is_homework
        ticks = tuple((x.key, x.right and not is_blind) for x in first.options)
        number = "" if is_blind or not numbers else numbers[0]
        if count > 1:
            number = stamp([count, [] if is_blind else numbers])
        present = self._stamped(self.element, ticks, self._meaning(number, drawn))
        earlier = self._earlier(present)
        self.state.lesson.question_prints.append(
            QuestionPrint(
                *(self.id, self.line, present.stamp),
                prompt=stamp("".join(self._words(first).prompt.split())),
                drawn=stamp(drawn) if count > 1 else "",
                key=stamp([numbers, [key.get("texts") for key in keys]]),
                options=tuple((x.key, x.right) for x in first.options),
                earlier=earlier,
            )
        )
        return Asked(
            *(self.id, self.line, self.kind.name, present, earlier, number),
            facts=(),
            points=points_of(self),
            attempts=count_of(self, "attempts", 0, MOST_ATTEMPTS),
            variants=count,
            keys=tuple(keys),
            words=tuple(map(self._words, self.variants)) if self.state.is_for_marking else (),
        )

    def _meaning(self, number: str, drawn: list[list[str]]) -> object:
        """What a question's hashes hold besides its text and its options."""
        return [number, drawn] if len(self.variants) > 1 else number or None

    def _stamped(
        self, prompt: Element, ticks: tuple[tuple[str, bool], ...], meaning: object
    ) -> Wording:
        start = BLIND * self.state.sitting.is_homework
        return Wording(start + stamp([wording(prompt), sorted(ticks), meaning]), ticks)

    def _words(self, variant: Variant) -> Words:
        return Words(
            plain_text(variant.body, self._is_hint),
            tuple(plain_text(item, self._is_hint) for item in variant.items),
            "\n\n".join(plain_text(x, lambda _: False) for x in variant.solutions),
        )

    def _drawn(self) -> list[list[str]]:
        """The computed values and formulas in the text of each variant."""

        def texts(element: Element) -> list[str]:
            if element.tag in ("computed", "formula"):
                return [wording(element)]
            return [] if self._is_hint(element) else [x for part in element for x in texts(part)]

        drawn = [[y for part in (x.body, *x.items) for y in texts(part)] for x in self.variants]
        if len(drawn) > 1 and self.computed and all(x == drawn[0] for x in drawn):
            cause = "every seed gives the same question; show what is drawn, as in {{ n }}"
            self.state.report.warn(self.line, cause)
        return drawn

    def _is_hint(self, element: Element) -> bool:
        return WITHHELD in element.attrib or self._is_folded(element)

    def _is_folded(self, element: Element) -> bool:
        block = self.blocks.get(element)
        is_folded = element.tag == "details" or (isinstance(block, Prose) and block.is_folded())
        return is_folded or bool(block and block.name in ("tip", "hints"))

    def _earlier(self, present: Wording) -> tuple[Wording, ...]:
        found = []
        for text in self.was:
            if not WAS.fullmatch(text):
                self.error(f"'{text[:40]}' is not a value for was=, such as 686844e9:08141b54")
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
