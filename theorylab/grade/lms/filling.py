"""Puts the marks into a roster's rows: a column for each lesson."""

import csv
import io
from contextlib import suppress
from typing import Literal

from theorylab.grade.gradebook import as_text, by_student
from theorylab.grade.lms.roster import Roster
from theorylab.grade.lms.systems import POINTS_ROW
from theorylab.grade.marks import Paper, as_number
from theorylab.model.catalogue import Catalogue

Placed = dict[tuple[int, str], Paper]
"""Papers by roster row index and lesson slug."""


def filled(roster: Roster, papers: list[Paper], catalogue: Catalogue) -> tuple[bytes, list[str]]:
    """Returns the filled table, and notes on the students without a mark. It never adds a row."""
    notes: list[str] = []
    placed = _placed(roster, papers, notes)
    system, layout = roster.system, roster.layout
    header = [roster.header[n] for n in layout.kept]
    points_row = [f"    {POINTS_ROW}", *[""] * (len(layout.kept) - 1)]
    rows = [
        [as_text(x[n]) if n in layout.names else x[n] for n in layout.kept] for x in roster.rows
    ]
    graded = {x.lesson.file.slug for x in papers}
    slugs = catalogue.homework | graded
    homework = [x for x in catalogue.lessons if x.file.slug in slugs]
    for slug in sorted(graded):
        versions = catalogue.versions[slug]
        titles = [versions[x].title.text for x in catalogue.course.strings if x in versions]
        # Homework with the same title must not fill each other's column.
        others = (x for x in homework if x.file.slug != slug and (x.asked or x.coded))
        is_shared = any(x.title.text.casefold() in map(str.casefold, titles) for x in others)
        told_apart = [f"{x} ({slug})" for x in titles]
        if is_shared and roster.columns(titles) and not roster.columns(told_apart):
            notes.append(f"{titles[0]} is other homework's title too, so {told_apart[0]} is added")
        titles = told_apart if is_shared or roster.columns(told_apart) else titles
        title, found = titles[0], roster.columns(titles)
        column = found[0] if len(found) == 1 else None
        if len(found) > 1:
            notes.append(f"{title}: {len(found)} columns have that title, so a new one is added")
        heading = as_text(title) if column is None else roster.header[column]
        header.append(f"{heading} ({slug})" if heading in header else heading)
        theirs = "" if column is None else roster.points[column]
        totals = sorted({as_number(x.possible) for x in papers if x.lesson.file.slug == slug})
        possible = next((x for x in totals if _is_number(theirs, x)), totals[-1])
        if len(totals) > 1:
            notes.append(f"{title}: translations differ, so all points are scaled to {possible}")
        if theirs and not _is_number(theirs, possible):
            notes.append(f"{title} is worth {theirs} points in the LMS, but {possible} here")
        points_row.append(theirs or str(possible))
        missing = []
        for place, row in enumerate(roster.rows):
            own = placed.get((place, slug))
            # An empty cell would wipe out a grade that the LMS has.
            usual = system.no_grade if column is None else row[column]
            rows[place].append(str(_out_of(possible, own)) if own and not own.open else usual)
            missing += [] if own else [roster.name(row)]
        if waiting := sum(bool(x.open) for (_, lesson), x in placed.items() if lesson == slug):
            notes.append(f"{title}: {waiting} have no grade there yet, since you have more to mark")
        notes += [f"{title}: no work is matched to {'; '.join(missing)}"] if missing else []
    table = [header, points_row, *rows] if system.has_points_row else [header, *rows]
    quoting: Literal[0, 1] = csv.QUOTE_ALL if system.quotes_all else csv.QUOTE_MINIMAL
    csv.writer(file := io.StringIO(), quoting=quoting).writerows(table)
    return file.getvalue().encode(system.encoding), notes


def _out_of(possible: float, paper: Paper) -> float:
    is_scaled = paper.possible and as_number(paper.possible) != possible
    return as_number(paper.points * possible / paper.possible if is_scaled else paper.points)


def _is_number(text: str, number: float) -> bool:
    with suppress(ValueError):
        return float(text.replace(",", ".")) == number
    return False


def _placed(roster: Roster, papers: list[Paper], notes: list[str]) -> Placed:
    claims: dict[tuple[int, str], list[tuple[Paper, str]]] = {}
    for own in by_student(papers):
        place, remark = roster.find(own[0].hand_in)
        if remark:
            notes.append(f"{own[0].hand_in.called} {remark}{', so is left out' * (place is None)}")
        if place is not None:
            for paper in own:
                claims.setdefault((place, paper.lesson.file.slug), []).append((paper, remark))
    placed = {}
    for key, claimed in claims.items():
        sure = [paper for paper, remark in claimed if not remark or len(claimed) == 1]
        if len(sure) == 1:
            placed[key] = sure[0]
        for paper in (x for x, _ in claimed if x is not placed.get(key)):
            whose = roster.name(roster.rows[key[0]])
            cause = f"another file is matched to {whose} too"
            notes.append(f"{paper.hand_in.called} is left out, since {cause}")
    return placed
