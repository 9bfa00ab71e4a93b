"""The marks as a table, and as a short report."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from theorylab.grade.hand_ins import shown
from theorylab.grade.marks import Mark, Paper, as_number

FORMULA = re.compile(r"[-+=@－＋＝＠]")
SLIPS_SHOWN = 3


def by_student(papers: list[Paper]) -> list[list[Paper]]:
    return [list(own) for _, own in groupby(papers, key=lambda paper: paper.hand_in.student)]


def by_question(papers: list[Paper]) -> dict[tuple[str, str], list[Paper]]:
    """The papers that have each question or exercise, by lesson slug and id."""
    found: dict[tuple[str, str], list[Paper]] = {}
    for paper in sorted(papers, key=lambda x: x.lesson.file.slug):
        for name in paper.marks:
            found.setdefault((paper.lesson.file.slug, name), []).append(paper)
    return found


def table(papers: list[Paper]) -> bytes:
    """The gradebook as CSV, with a row for each student. Excel needs the BOM to detect UTF-8."""
    columns, usual = by_question(papers), _possible(papers)
    is_single = len({slug for slug, _ in columns}) == 1

    def named(paper: Paper, words: str) -> str:
        return words if is_single else f"{paper.lesson.file.slug}/{words}"

    names = [name if is_single else f"{slug}/{name}" for slug, name in columns]
    writer = csv.writer(file := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    header = ["Name", "Student ID", "Points", "Possible", "Percent", *names]
    writer.writerow(map(as_text, [*header, "To mark", "Late", "Saved (UTC)", "File", "Notes"]))
    for own in by_student(papers):
        marks = {(x.lesson.file.slug, y): z for x in own for y, z in x.marks.items()}
        points, student = sum(x.points for x in own), own[0].hand_in
        possible = sum((usual | _possible(own)).values())
        writer.writerow(
            [
                "'" + student.name if student.name[0].isdigit() else as_text(student.name),
                as_text(student.number),
                *map(as_number, (points, possible, 100 * points / possible if possible else 0)),
                *(_cell(marks.get(column)) for column in columns),
                as_text(" | ".join(named(x, name) for x in own for name in x.open)),
                as_text(" | ".join(named(x, f"by {x.lateness}") for x in own if x.lateness)),
                f"{max(x.saved for x in own):%Y-%m-%d %H:%M}",
                as_text(" | ".join(dict.fromkeys(shown(x.hand_in.path.name) for x in own))),
                as_text(" | ".join(note for x in own for note in x.notes)),
            ]
        )
    return file.getvalue().encode("utf-8-sig")


def report(papers: list[Paper]) -> Iterator[str]:
    """Summarises each lesson, listing first the questions that fewest students got right."""
    for slug in dict.fromkeys(slug for slug, _ in by_question(papers)):
        own = [x for x in papers if x.lesson.file.slug == slug]
        mean, possible = sum(x.points for x in own) / len(own), _possible(own)[slug]
        late = f", {count} of them late" if (count := sum(bool(x.lateness) for x in own)) else ""
        so_far = " so far" * any(x.open for x in own)
        yield (
            f"{own[0].lesson.title.text}: {len(own)} handed in{late}, "
            f"with a mean of {mean:.1f} of {possible:g} points{so_far}"
        )
        marks = {
            name: [x.marks[name] for x in have] for (_, name), have in by_question(own).items()
        }
        width = max(map(len, marks))
        for name in sorted(marks, key=lambda name: sum(map(_is_right, marks[name]))):
            yield f"  {name:{width}}  {_summary(marks[name])}"
            slips = Counter(slip for mark in marks[name] for slip in mark.slips)
            for slip, count in slips.most_common(SLIPS_SHOWN):
                yield f"  {'':{width}}    {count} × {slip}"


def as_text(text: str) -> str:
    """Escapes text that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def _is_right(mark: Mark) -> bool:
    if mark.by_hand is not None:
        return mark.by_hand == mark.possible
    return mark.share == 1 and not mark.why_open


def _summary(marks: list[Mark]) -> str:
    right = sum(map(_is_right, marks))
    at_once = sum(x.is_right_at_once for x in marks)
    partly = sum(bool(x.points) and not _is_right(x) for x in marks)
    waiting = sum(x.points is None for x in marks)
    blank = sum(x.points == 0 and not x.is_answered for x in marks)
    parts = [f"{right} right ({right / len(marks):.0%})"]
    parts += [f"{at_once} of them at once"] if 0 < at_once < right else []
    parts += [f"{partly} partly"] if partly else []
    parts += [f"{len(marks) - right - partly - waiting - blank} wrong", f"{blank} blank"]
    return ", ".join([*parts, f"{waiting} to mark"] if waiting else parts)


def _possible(papers: list[Paper]) -> dict[str, float]:
    """The points of each lesson, by slug. If its translations differ, the most counts."""
    return {x.lesson.file.slug: x.possible for x in sorted(papers, key=lambda x: x.possible)}


def _cell(mark: Mark | None) -> float | None:
    if not mark or mark.points is None or not (mark.is_answered or mark.by_hand is not None):
        return None
    return as_number(mark.points)
