"""homework.lock: the questions and cells that students have been given, under stable ids."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from theorylab.locations import HOMEWORK_LOCK, write_whole
from theorylab.model.lesson import Page
from theorylab.model.problems import BuildError

VERSION = 1
REMEDY = "restore it from version control, since students' work is matched by it"


@dataclass(kw_only=True)
class Row:
    lesson: str
    language: str
    id: str
    former: list[str] = field(default_factory=list)
    """The row's earlier names, each in the form "slug/id"."""
    is_gone: bool = False

    @property
    def name(self) -> str:
        return f"{self.lesson}/{self.id}"

    @property
    def page(self) -> Page:
        return self.lesson, self.language

    def rename(self, lesson: str, id: str) -> None:
        names = [*self.former, self.name]
        self.lesson, self.id, self.is_gone = lesson, id, False
        self.former = [x for x in dict.fromkeys(names) if x != self.name]


@dataclass(kw_only=True)
class QuestionRow(Row):
    prompt: str = ""
    drawn: str = ""
    key: str = ""
    options: list[str] = field(default_factory=list)
    """The keys of the options, with + before the right ones."""
    stamps: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    was: list[str] = field(default_factory=list)
    """A digest of each value of `was` that has been copied into `reworded`."""
    reworded: list[str] = field(default_factory=list)
    """The reworded options, each in the form "old key:new key"."""

    @property
    def pairs(self) -> dict[str, str]:
        return dict(x.partition(":")[::2] for x in self.reworded)


@dataclass(kw_only=True)
class CellRow(Row):
    key: str = ""
    code: str = ""
    starts: str = ""
    is_declared: bool = False


@dataclass
class Lock:
    questions: list[QuestionRow] = field(default_factory=list)
    cells: list[CellRow] = field(default_factory=list)

    def text(self) -> str:
        """The lock as JSON, with one row per line so that version control can merge edits."""

        def section(name: str, rows: list[Any]) -> str:
            in_order = sorted(rows, key=lambda row: row.page)
            stated = ({key: x for key, x in asdict(row).items() if x} for row in in_order)
            lines = ",".join(f"\n  {json.dumps(row, ensure_ascii=False)}" for row in stated)
            return f'"{name}": [{lines}\n]'

        sections = (section(name, rows) for name, rows in vars(self).items())
        return f'{{"version": {VERSION},\n' + ",\n".join(sections) + "}\n"


def read_lock(source: Path) -> Lock:
    file = source / HOMEWORK_LOCK
    try:
        content = json.loads(file.read_bytes())
    except FileNotFoundError:
        return Lock()
    except ValueError as error:
        line = getattr(error, "lineno", 1)
        raise BuildError(f"{file}:{line}: this is not valid JSON; fix it, or {REMEDY}") from None
    match content:
        case {"version": 1, "questions": list(questions), "cells": list(cells)} if all(
            _is_row(kind, x)
            for kind, rows in ((QuestionRow, questions), (CellRow, cells))
            for x in rows
        ):
            return Lock([QuestionRow(**x) for x in questions], [CellRow(**x) for x in cells])
    raise BuildError(f"{file}:1: this is damaged, or a newer theorylab wrote it; {REMEDY}")


def write_lock(source: Path, lock: Lock) -> bool:
    """Writes the lock file if it has changed, and returns whether it had."""
    if lock.text() == read_lock(source).text():
        return False
    write_whole(source / HOMEWORK_LOCK, lock.text().encode())
    return True


def _is_row(kind: type[Row], row: object) -> bool:
    def fits(value: object, wanted: Any) -> bool:
        if wanted == list[str]:
            return isinstance(value, list) and all(isinstance(x, str) for x in value)
        return type(value) is wanted

    types = {x.name: x.type for x in fields(kind)}
    is_named = isinstance(row, dict) and {"lesson", "language", "id"} <= row.keys()
    return is_named and all(fits(x, types.get(key)) for key, x in row.items())  # type: ignore[attr-defined]
