"""The cache of the results of lessons' Python, shared by both executors."""

from collections.abc import Callable
from dataclasses import field
from typing import Any

from pycore.cells.messages import CellReply, Output
from theorylab.execute.lending import Trace
from theorylab.execute.loans import SEALED, Loans, trace_of
from theorylab.execute.outside import Footprint, OutsideFiles
from theorylab.memo import Memo
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs
from theorylab.threads import in_turn

Data = dict[str, Any]
CellRun = tuple[CellReply, list[Output]]


@frozen
class Work:
    """What an executor needs to know besides the code."""

    name: str
    """The cache slot. The cache keeps one result for each name."""
    needs: Needs
    loans: Loans = SEALED
    read_outside: list[Footprint] = field(default_factory=list)
    """The executor appends the footprints of the files read outside the source folder."""


@frozen
class CellRuns:
    runs: list[CellRun]
    failure: str = ""
    """Why the remaining cells did not run."""
    broke_off: bool = False
    """Whether the process crashed or timed out, so that another try might succeed."""
    trace: Trace | None = None


@frozen
class Result:
    value: Any
    trace: Trace | None = None
    is_final: bool = True
    """Whether to cache the result. A failure is not cached, since the next try may succeed."""
    stamps: dict[str, str] = field(default_factory=dict)
    """The stamps of the files outside the source folder that the code read."""

    @classmethod
    def of_answers(cls, answers: list[Data], stamps: dict[str, str]) -> "Result":
        """Combines answers into a result. A failed answer gets `causes`, each with a `message`."""
        answers = [{"causes": [x["error"]]} if "error" in x else x for x in answers]
        return cls(answers, trace_of(answers), not any("causes" in x for x in answers), stamps)


class Results:
    """Caches each result until its inputs, or any file that its code read, change."""

    def __init__(self, memo: Memo, version: str) -> None:
        self._memo = memo
        self._version = version
        self.outside = OutsideFiles(memo)

    def remembered(self, work: Work, inputs: str, run: Callable[[], Result], twin: str = "") -> Any:
        """The cached result for these inputs, or else the result of `run`.

        `twin` is a second cache slot, in which another lesson may have left the same result.
        """
        slots = [f"result {x} {work.loans is SEALED}" for x in (work.name, twin) if x]
        inputs = f"{self._version} {inputs}"
        # A translation is often compiled at the same time, and asks for the same result.
        with in_turn((slots[-1], inputs)):
            known = filter(None, (self._memo.get(slot, inputs) for slot in slots))
            kept = next((x for x in known if self._holds(work, *x[1:])), None)
            if kept is None:
                result = run()
                footprint = self.outside.footprint(result.stamps)
                kept = result.value, result.trace, work.loans.stamp(result.trace), footprint
                slots = slots if result.is_final else []
            for slot in slots:
                if self._memo.get(slot, inputs) is not kept:
                    self._memo.put(slot, inputs, kept)
        work.read_outside.append(kept[3])
        return kept[0]

    def _holds(self, work: Work, trace: Trace | None, lent: str, footprint: Footprint) -> bool:
        return lent == work.loans.stamp(trace) and self.outside.unchanged(footprint)
