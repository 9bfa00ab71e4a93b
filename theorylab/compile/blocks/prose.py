"""Theorems, proofs, asides and solutions: text under a heading."""

from dataclasses import replace
from itertools import takewhile
from typing import ClassVar
from xml.etree.ElementTree import Element

from theorylab.compile.block import Block
from theorylab.compile.converter import Converter
from theorylab.compile.state import PrintedAnswer
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, Link, Reference, Templated

OTHER_ASIDES = {
    **dict.fromkeys(("info", "abstract", "summary", "todo", "quote", "seealso", "remark"), "note"),
    **dict.fromkeys(("hint", "success"), "tip"),
    "attention": "warning",
    **dict.fromkeys(("danger", "error", "failure", "bug"), "caution"),
}
"""Maps other tools' kinds of aside to the closest of ours."""
MARGIN_CHARACTERS = 280


@frozen
class ProseNode(Templated):
    template = "prose"
    name: str
    id: str
    caption: Link | str
    title: Fragment
    body: Fragment
    folded: bool
    starts_open: bool
    in_answer_key: int
    """The block's position in the answer key, counting from 1, or 0 if it is not there."""
    fits_margin: bool


class Prose(Block):
    known_options: ClassVar[tuple[str, ...]] = ("folded", "title")
    title_replaces_caption = False
    in_answer_key = 0

    def prepare(self) -> None:
        label = self.options.pop("label", "")
        self.id = self.id or label
        if not self.title.get("source") and "title" in self.options:
            self.title.text = self.title.attrib["source"] = self.options["title"]

    def is_folded(self) -> bool:
        return "folded" in self.options

    def fits_margin(self) -> bool:
        return False

    def reads_as(self) -> Element | str:
        is_titled = self.title_replaces_caption and self.title.get("source")
        return self.title if is_titled else self.caption

    def node(self, convert: Converter) -> ProseNode:
        fits_margin, title = self.fits_margin(), convert.inside(self.title)
        return ProseNode(
            name=self.name,
            id=self.id,
            caption="" if title and self.title_replaces_caption else self.caption,
            title=title,
            body=convert.inside(self.element),
            folded=self.is_folded(),
            starts_open=self.options.get("folded") == "open",
            in_answer_key=self.in_answer_key,
            fits_margin=fits_margin,
        )


class Statement(Prose):
    names = (
        *("theorem", "lemma", "proposition", "corollary", "definition", "example", "exercise"),
        *("algorithm", "assumption", "axiom", "conjecture", "criterion", "notation"),
        *("observation", "property", "numbered-remark"),
    )
    known_options = (*Prose.known_options, "unnumbered", "points", "partial")

    def counter(self) -> str:
        return "" if "unnumbered" in self.options else self.name

    def prepare(self) -> None:
        super().prepare()
        self.name = self.name.removeprefix("numbered-")  # A plain `remark` is an aside.


class Proof(Prose):
    names = ("proof",)


class Aside(Prose):
    names = ("note", "tip", "important", "warning", "caution")
    title_replaces_caption = True

    def fits_margin(self) -> bool:
        """Whether this is one short paragraph of text that the reader may skip."""
        body = self.element[1:]
        is_plain = not any(
            x.tag in ("img", "iframe") or x.get("display") for x in self.element.iter()
        )
        is_short = len("".join(self.element.itertext())) <= MARGIN_CHARACTERS
        return (
            self.name in ("note", "tip")
            and [x.tag for x in body] == ["p"]
            and is_plain
            and is_short
        )


class Solution(Prose):
    names = ("solution",)
    known_options = (*Prose.known_options, "of")
    title_replaces_caption = True

    def is_folded(self) -> bool:
        return True

    def numbered_caption(self) -> str:
        is_outcome = self.parent and self.parent.name == "try"
        return self.state.strings["outcome" if is_outcome else "solution"]

    def node(self, convert: Converter) -> ProseNode:
        caption = self._naming_exercise()
        # A seeded question puts its solutions into the answer key itself, for one variant only.
        is_seeded = any(x in self.blocks.copies.values() for x in self.ancestors())
        if not is_seeded and (owner := self.owner()):
            is_named = owner.counter() or owner.name == "exercise"
            title = None if is_named or owner is self else convert.echo.inside(owner.title)
            has_caption = owner is not self and owner.name not in ("tab", "step")
            name = title or (owner.caption if has_caption else caption)
            self.state.answer_key.append(PrintedAnswer(name, convert.copy.inside(self.element)))
            self.in_answer_key = len(self.state.answer_key)
        node = super().node(convert)
        return replace(node, caption=node.caption and caption)

    def _naming_exercise(self) -> Link | str:
        """The caption, with the exercise that `of=` names. That may be in another lesson."""
        if not (label := self.options.get("of")):
            return self.caption
        words = self.state.strings["solution_to"]
        if isinstance(exercise := self.state.named.get(label), str):
            return words.replace("{exercise}", exercise)
        reference = Reference("link", f"#{label}", self.line, by_label=True)
        self.state.lesson.references.append(reference)
        pattern = Fragment([words.replace("{exercise}", "{name}")])
        return Link(reference, {}, pattern, is_pattern=True, is_only_text=True)

    def owner(self) -> Block | None:
        """The block that this solution answers, under whose name it goes into the answer key."""
        if named := self.options.get("of"):
            return next((x for x in self.blocks.values() if x.id == named), self)
        for inner in (self, *self.ancestors()):
            outer = inner.parent
            if outer and (outer.counter() or outer.name in ("exercise", "try")):
                return outer
            if before := self._set_before(inner):
                return before
            if outer and outer.name == "step":
                return outer
        return self.parent

    def _set_before(self, block: Block) -> Block | None:
        """The exercise or question before a block, unless another numbered block is nearer."""
        earlier = takewhile(lambda x: x is not block, self.blocks.values())
        beside = [x for x in earlier if x.parent is block.parent and x.name != "figure"]
        last = next((x for x in reversed(beside) if x.counter() or x.name == "exercise"), None)
        return last if last and last.name in ("exercise", "question") else None
