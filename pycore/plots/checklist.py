"""Something for the reader to check and confirm before an experiment goes on."""

from binascii import crc32
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypedDict

from pycore.lab import limits
from pycore.lab.arrays import characters, text
from pycore.lab.controls import Confirmation
from pycore.lab.results import Item


class Tick(NamedTuple):
    """One line of a checklist. `text` and `detail` are shown as they are; `note` names a label."""

    text: str
    ticked: bool = True
    detail: str = ""
    note: str = ""


class TickData(TypedDict):
    text: str
    ticked: bool
    detail: str
    note: str


class ChecklistData(TypedDict):
    kind: Literal["checklist"]
    stamp: str
    facts: list[tuple[str, str]]
    ticks: list[TickData]
    confirmed: bool


class Checklist(Item):
    """Lines for the reader to tick and confirm.

    Return it under the name of a `Confirmation` parameter, and pass that parameter as `answer`.
    `confirmed` lists the indices of the ticked lines. It is None until the reader has confirmed
    exactly these lines and facts, for the same data in `about`.
    """

    data: ChecklistData

    def __init__(
        self,
        ticks: Iterable[Tick],
        answer: Confirmation | None,
        *,
        about: bytes = b"",
        facts: Mapping[str, object] | None = None,
    ):
        lines = [
            TickData(
                text=text(x.text), ticked=bool(x.ticked), detail=text(x.detail), note=text(x.note)
            )
            for x in ticks
        ]
        stated = [(text(name), text(fact)) for name, fact in (facts or {}).items()]
        size = sum(characters([x["text"], x["detail"], x["note"]]) for x in lines)
        size += sum(map(characters, stated))
        self.sizes = limits.within({limits.ROWS: len(lines), limits.CHARACTERS: size})
        stamp = f"{crc32(about):08x}{crc32(ascii([lines, stated]).encode()):08x}"
        self.confirmed: list[int] | None = None
        if answer is not None and answer.stamp == stamp:
            ticked = set(answer.ticked)
            self.confirmed = [at for at in range(len(lines)) if at in ticked]
            for at, line in enumerate(lines):
                line["ticked"] = at in ticked
        self.data = {
            "kind": "checklist",
            "stamp": stamp,
            "facts": stated,
            "ticks": lines,
            "confirmed": self.confirmed is not None,
        }
