"""Tracks cells across edits, and gives a stable id to each cell that declares none."""

from collections.abc import Callable

from theorylab.model.lesson import Lesson, Page
from theorylab.model.questions import CellPrint
from theorylab.questions.doubts import NEW, Decide, Doubt
from theorylab.questions.lock import CellRow

Pairs = dict[int, int]
"""Maps a cell's index in the lesson to the index of its row in the lock file."""
# The ways to match a row with a cell, strongest first. Each pair gives values to compare.
SIGNS: list[tuple[Callable[[CellRow], str], Callable[[CellPrint], str]]] = [
    (lambda row: row.id * row.is_declared, lambda cell: cell.declared),
    (lambda row: row.key.partition("-")[0], lambda cell: cell.key.partition("-")[0]),
    (lambda row: row.code * (not row.is_declared), lambda cell: cell.code),
    (lambda row: row.code, lambda cell: cell.code * (not cell.declared)),
]


def follow_cells(rows: list[CellRow], lessons: list[Lesson], decide: Decide) -> list[CellRow]:
    by_page: dict[Page, list[CellRow]] = {}
    for row in rows:
        by_page.setdefault(row.page, []).append(row)
    for lesson in lessons:
        cells = [x for x in lesson.cell_prints if x.is_editable]
        by_page[lesson.page] = _followed(by_page.get(lesson.page, []), lesson, cells, decide)
    return [row for own in by_page.values() for row in own]


def _followed(
    rows: list[CellRow], lesson: Lesson, cells: list[CellPrint], decide: Decide
) -> list[CellRow]:
    pairs: Pairs = {}
    for of_row, of_cell in SIGNS:
        for sign in {of_cell(cell) for n, cell in enumerate(cells) if n not in pairs} - {""}:
            places = [n for n, cell in enumerate(cells) if n not in pairs and of_cell(cell) == sign]
            alike = [n for n, x in enumerate(rows) if of_row(x) == sign and n not in pairs.values()]
            alike = [n for n in alike if not rows[n].is_gone] or alike
            # If the number of identical cells has changed, there is no telling which is which.
            pairs |= dict(zip(places, alike, strict=True)) if len(places) == len(alike) else {}
    pairs |= _edited_in_place(rows, cells, pairs)
    unpaired = [place for place in range(len(cells)) if place not in pairs]
    is_settled = True
    for count, place in enumerate(unpaired):
        left = (n for n, row in enumerate(rows) if n not in pairs.values() and not row.is_gone)
        free = {rows[n].id: n for n in left if _may_be(rows[n], cells[place])}
        if not free:
            continue
        candidates = {name: f"the cell that began {rows[n].starts!r}" for name, n in free.items()}
        likeliest = next(iter(free)) if len(free) == len(unpaired) - count else ""
        cause = "this cell is not one that students were given, and some of their cells are gone"
        answer = decide(Doubt(lesson.file.path, cells[place].line, cause, candidates, likeliest))
        is_settled &= bool(answer)
        if answer not in ("", NEW):
            pairs[place] = free[answer]
    return _updated(rows, lesson, cells, pairs) if is_settled else rows


def _edited_in_place(rows: list[CellRow], cells: list[CellPrint], pairs: Pairs) -> Pairs:
    """Pairs a new cell with a removed one, if each is alone between the same two neighbours."""
    given, found = [n for n, row in enumerate(rows) if not row.is_gone], Pairs()
    ends = {-1: -1, len(cells): len(rows)} | pairs
    for place, cell in enumerate(cells):
        if place not in pairs and {place - 1, place + 1} <= ends.keys():
            between = [n for n in given if ends[place - 1] < n < ends[place + 1]]
            is_one = len(between) == 1 and between[0] not in (*pairs.values(), *found.values())
            if is_one and not (rows[between[0]].is_declared and cell.declared):
                found[place] = between[0]
    return found


def _may_be(row: CellRow, cell: CellPrint) -> bool:
    """Whether the cell may be an edit of the row. If both declare ids, their code must match."""
    return not (row.is_declared and cell.declared) or row.code == cell.code


def _updated(
    rows: list[CellRow], lesson: Lesson, cells: list[CellPrint], pairs: Pairs
) -> list[CellRow]:
    slug, language = lesson.page
    taken = {name for row in rows for name in (row.name, *row.former)}
    updated = []
    for place, cell in enumerate(cells):
        if place in pairs:
            row = rows[pairs[place]]
        else:
            # Stored work may be filed under the cell's key, so the key becomes its first id.
            row = CellRow(lesson=slug, language=language, id=cell.key)
            while row.name in taken:
                row.id += "+"
            row.former = [name for x in cell.former if (name := f"{slug}/{x}") not in taken]
        row.rename(slug, cell.declared or row.id)
        row.key, row.code, row.starts = cell.key, cell.code, cell.starts
        row.is_declared = bool(cell.declared)
        updated.append(row)
    gone = [row for n, row in enumerate(rows) if n not in pairs.values()]
    for row in gone:
        row.is_gone = True
    return updated + gone
