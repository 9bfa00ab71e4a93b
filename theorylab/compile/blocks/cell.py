"""A code cell, and the toolbar above the first cell. compile/cells/preparing.py runs cells."""

import json
from typing import Any

from pycore.cells.messages import Checks
from theorylab.compile.block import Block
from theorylab.compile.blocks.points import points_in_words
from theorylab.compile.converter import Converter
from theorylab.compile.function_block import drawing_context
from theorylab.compile.outputs import output_nodes, with_alts
from theorylab.execute.machine_paths import without_stored_paths
from theorylab.markup.schema import GRADING
from theorylab.model.cells import Shown
from theorylab.model.frozen import frozen
from theorylab.model.grading import Grading, Group
from theorylab.model.lines import line_of
from theorylab.model.nodes import NOTHING, Code, Fragment, Node, Templated
from theorylab.model.sources import Text
from theorylab.questions.withholding import AFTER_ANSWER, WITHHELD


@frozen
class CellNode(Templated):
    template = "cell"
    key: str
    id: str = ""
    code: Code | None = None
    outputs: Fragment = NOTHING
    runnable: bool = False
    has_checks: bool = False
    has_more_checks: bool = False
    is_locked: bool = False
    points: str = ""
    is_own: bool = False
    folded: str = ""
    """The part that is collapsed: `input`, `output`, `cell` for both, or empty."""
    shows_output: bool = True
    alts: tuple[str, ...] = ()


@frozen
class CellToolsNode(Templated):
    template = "cell-tools"
    missing: list[str]
    blank: CellNode
    config: dict[str, Any]


class Cell(Block):
    names = ("cell",)
    known_options = (
        *(f"{way}-{what}" for way in ("hide", "remove") for what in ("input", "output", "cell")),
        "remove-stdout",
        "remove-stderr",
        "raises-exception",
        "skip-execution",
    )

    def prepare(self) -> None:
        listing = self.element.find("pre")
        if listing is None:
            self.error("write a cell as a code block that starts with ```{code-cell} python")
            listing = self.title
        self.code = "".join(listing.itertext()).rstrip()
        self.language = listing.get("language", "python")
        self.first_line = line_of(listing)
        self.is_withheld = WITHHELD in self.element.attrib
        self.follows_answer = AFTER_ANSWER in self.element.attrib
        stored = json.loads(self.element.get("outputs", "[]"))
        self.outputs: list[Any] = without_stored_paths(stored, self.code)
        """The outputs stored in the source, until the build runs the cell and replaces them."""
        self.stored = self.outputs
        self.shown: list[Shown] = []
        self.alts: list[str] = json.loads(self.element.get("alts", "[]"))
        """Alt text for the cell's images: one text for all of them, or one for each."""
        self.key = ""
        """Identifies the cell on the page. Empty if the cell is only a code listing."""
        self.wired_in: Cell | None = None
        """The last later cell that this cell's widgets need."""
        self.grading: Grading = json.loads(self.element.get(GRADING, "{}"))
        # Search must not find what the page does not show.
        self.title[:], self.title.text = [], ""
        if not self.shows_code:
            self.element[1:] = []

    def has(self, flag: str) -> bool:
        return flag in self.options

    def without_removed_streams(self, outputs: list[Any]) -> list[Any]:
        return [x for x in outputs if not self.has(f"remove-{x.get('name')}")]

    @property
    def declared(self) -> str:
        """The id of the cell's exercise, or else the cell's own id."""
        return self.grading.get("id") or self.id

    @property
    def is_locked(self) -> bool:
        return self.grading.get("is_locked", False)

    @property
    def solution(self) -> Text:
        """The code that solves the cell's exercise. It is empty if answers are withheld."""
        return Text(self.grading.get("solution", ""), self.grading.get("solution_line", 0))

    @property
    def groups(self) -> list[Group]:
        """The groups of checks that this build includes."""
        left_out = "instead" if self.state.is_for_marking else "never"
        return [x for x in self.grading.get("groups", []) if x["shown"] != left_out]

    @property
    def checks(self) -> Checks | None:
        groups, is_whole = [x["checks"] for x in self.groups], self.grading.get("is_whole", False)
        return Checks(groups=groups, is_whole=is_whole) if groups else None

    @property
    def has_more_checks(self) -> bool:
        """Whether the grader has checks that the page lacks."""
        is_hidden = any(x["shown"] == "never" for x in self.grading.get("groups", []))
        return is_hidden or self.grading.get("has_hidden", False)

    @property
    def shows_output(self) -> bool:
        return not self.has("remove-output") and not self.has("remove-cell")

    @property
    def runs_on_request(self) -> bool:
        return self.has("skip-execution") and self.shows_code and self.language == "python"

    @property
    def shows_code(self) -> bool:
        return not self.has("remove-input") and not self.has("remove-cell")

    @property
    def shows_a_run(self) -> bool:
        """Whether the reader can run the cell, or can see its output redrawn by a run."""
        is_redrawn = self.shows_output and not self.has("skip-execution")
        return self.language == "python" and (self.shows_code or is_redrawn)

    @property
    def is_only_shown(self) -> bool:
        """Whether the outputs cannot be regenerated: the cell is not Python, or has no code."""
        return self.language != "python" or not self.code

    def numbered_caption(self) -> str:
        return self.state.strings["cell_editor"]

    def node(self, convert: Converter) -> Node:
        code = Code(self.code, self.language)
        if not self.key:
            return code
        if self.has("remove-cell") or not (
            self.code or self.outputs or (self.grading and not self.is_locked)
        ):
            return NOTHING
        outputs = self.outputs if self.shows_output else []
        if outputs and (outer := next((x for x in self.ancestors() if x.is_form), None)):
            self._refuse_forms_in(outer)
        return CellNode(
            key=self.key,
            id=self.id,
            code=None if self.has("remove-input") else code,
            outputs=output_nodes(self.state, outputs, with_alts(self.shown, self.alts), self.line),
            runnable=self.state.cells_are_runnable and self.language == "python",
            has_checks=bool(self.groups),
            has_more_checks=self.has_more_checks,
            is_locked=self.is_locked,
            points=self._points(),
            folded=self._folded(),
            shows_output=self.shows_output,
            alts=tuple(self.alts) if self.shows_output else (),
        )

    def _refuse_forms_in(self, outer: Block) -> None:
        """A group of radio buttons is a form, whose end tag would close the form around it."""
        if any("<form " in str(x.get("html")) for output in self.shown for x in output["pieces"]):
            cause = f"radio or toggle buttons cannot be inside this {outer.name}"
            self.state.report.lenient(False).error(self.line, f"{cause}; put the cell before it")

    def _points(self) -> str:
        """The points label for another tool's exercise. Ours show points in their caption."""
        is_told = self.grading.get("is_foreign") and self.state.sitting.is_homework
        points = self.grading.get("points") if is_told else None
        return "" if points is None else points_in_words(self, points)

    def _folded(self) -> str:
        """Which part is collapsed. Two parts share one fold-out, and a removed part has none."""
        shown = [part for part in ("input", "output") if not self.has(f"remove-{part}")]
        parts = [part for part in shown if self.has(f"hide-{part}") or self.has("hide-cell")]
        return "cell" if len(parts) == 2 else "".join(parts)


class CellTools(Block):
    """The toolbar above a lesson's first cell. The build adds it; authors do not write it."""

    missing: list[str]
    config: dict[str, Any]

    def node(self, convert: Converter) -> CellToolsNode:
        blank = CellNode("", code=Code("", ""), runnable=True, is_own=True)
        context = drawing_context(self.state)
        return CellToolsNode(self.missing, blank, self.config | {"context": context})
