"""Reads the roster that an LMS exports, and finds each student's row."""

import csv
import io
import json
import re
from collections.abc import Callable
from itertools import permutations
from pathlib import Path

from theorylab import limits
from theorylab.grade.hand_ins import HandIn, folded, shown
from theorylab.grade.lms.systems import POINTS_IN_HEADING, POINTS_ROW, System
from theorylab.model.problems import BuildError

Row = list[str]


class Roster:
    def __init__(self, file: Path, system: System) -> None:
        self.file, self.system = file, system
        self.header, *rows = _rows(file)
        if not (layout := system.layout(self.header)):
            cause = f"this is not the table that the LMS exports, whose header {system.expected}"
            raise BuildError(f"{file}:1: {cause}")
        self.layout = layout
        rows = [row + [""] * (len(self.header) - len(row)) for row in rows]
        in_headings = ["".join(re.findall(POINTS_IN_HEADING, x)) for x in self.header]
        self.points = next((row for row in rows if POINTS_ROW in row[0]), in_headings)
        self.rows = [x for x in rows if x is not self.points and any(x[n] for n in layout.kept)]
        self._by_id = self._index(lambda row: {_folded(row[n]) for n in layout.ids})
        # A spreadsheet drops the zeros that an ID begins with.
        self._by_number = self._index(lambda row: {_folded(row[n]).lstrip("0") for n in layout.ids})
        self._by_name = self._index(lambda row: _spellings(self.name(row)))

    def name(self, row: Row) -> str:
        return shown(" ".join(row[n] for n in self.layout.names))

    def columns(self, titles: list[str]) -> list[int]:
        """The columns of the assignments that have one of these titles."""
        pattern = self.system.column.format(f"(?:{'|'.join(map(re.escape, titles))})")
        matches = (re.fullmatch(pattern, x, re.IGNORECASE) for x in self.header)
        kinds = {n: x.groups() for n, x in enumerate(matches) if x}
        return [n for n, kind in kinds.items() if kind == kinds[min(kinds)]]

    def find(self, student: HandIn) -> tuple[int | None, str]:
        """The student's row index, or None if uncertain, and any note for the teacher."""
        named = self._by_name.get(_folded(student.name), [])
        if not (number := _folded(student.number)):
            if len(named) == 1:
                return named[0], "gave no ID, and is matched by name"
            count = len(named) or "no"
            return None, f"gave no ID, and {count} students on the roster have that name"
        found = self._by_id.get(number) or self._by_number.get(number.lstrip("0"), [])
        if len(found) > 1:
            found = [x for x in found if x in named]
        if len(found) != 1:
            hint = " (the name is there, but with another ID)" if named else ""
            return None, f"is not on the roster{hint}"
        if found[0] in named:
            return found[0], ""
        other = f"has the ID of {self.name(self.rows[found[0]])}"
        return (None, f"{other}, and the name of another student") if named else (found[0], other)

    def _index(self, keys: Callable[[Row], set[str]]) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for place, row in enumerate(self.rows):
            for key in keys(row) - {""}:
                index.setdefault(key, []).append(place)
        return index


def _rows(file: Path) -> list[Row]:
    if file.stat().st_size > limits.ROSTER_BYTES:
        raise BuildError(
            f"{file}: this is over {limits.ROSTER_BYTES // 10**6} MB, the limit for a roster"
        )
    content = file.read_bytes()
    try:
        text = content.decode(json.detect_encoding(content)).lstrip()
        delimiter = csv.Sniffer().sniff(text.partition("\n")[0], ",;\t").delimiter
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        return [[cell.strip() for cell in row] for row in rows if row]
    except (UnicodeDecodeError, csv.Error) as error:
        why = "not text in UTF-8" if isinstance(error, UnicodeDecodeError) else "not a CSV table"
        advice = "export it again as CSV, or save it as CSV UTF-8"
        raise BuildError(f"{file}:1: this is {why}; {advice}") from None


def _folded(text: str) -> str:
    return folded(shown(text)).replace(",", "")


def _spellings(name: str) -> set[str]:
    """Every ordering of a name's parts, since the family name may come first or last."""
    parts = re.findall(r"[^\s,]+", name)
    turned = [parts[n:] + parts[:n] for n in range(len(parts))]
    return {_folded("".join(x)) for x in (permutations(parts) if len(parts) < 5 else turned)}
