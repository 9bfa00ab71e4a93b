"""Builds each lesson's sheet, which says where students' work is stored and what it is worth."""

from collections.abc import Iterator

from theorylab.model.lesson import Lesson
from theorylab.model.questions import BLIND, Asked, Key, QuestionPrint, Wording
from theorylab.model.sheet import Sheet, SheetCell, SheetExercise, SheetQuestion, Source
from theorylab.questions.lock import Lock, QuestionRow


class Sheets:
    def __init__(self, lock: Lock, lessons: list[Lesson]) -> None:
        self._question_rows = {(x.page, x.id): x for x in lock.questions}
        self._cell_rows = {(x.page, x.key): x for x in lock.cells if not x.is_gone}
        self._versions: dict[str, list[Lesson]] = {}
        for lesson in lessons:
            self._versions.setdefault(lesson.file.slug, []).append(lesson)

    def of(self, lesson: Lesson) -> Sheet:
        cells = list(self._cells(lesson))
        names = {cell.get("exercise"): cell["names"] for cell in cells}
        return Sheet(
            slug=lesson.file.slug,
            language=lesson.file.language,
            questions=[self._question(lesson, asked) for asked in lesson.asked],
            exercises=[
                SheetExercise(
                    id=x.id,
                    names=names[x.id],
                    points=x.points,
                    is_scored=x.is_scored,
                    is_locked=x.is_locked,
                )
                for x in lesson.coded
            ],
            cells=cells,
        )

    def _cells(self, lesson: Lesson) -> Iterator[SheetCell]:
        slug, exercises = lesson.file.slug, {x.id for x in lesson.coded}
        for cell in lesson.cell_prints:
            row = self._cell_rows.get((lesson.page, cell.key))
            ids = (cell.declared or cell.key, *cell.former)
            names = [row.name, *row.former] if row else [f"{slug}/{x}" for x in ids]
            described = SheetCell(key=cell.key, names=names)
            yield (
                described | {"exercise": cell.declared} if cell.declared in exercises else described
            )

    def _question(self, lesson: Lesson, asked: Asked) -> SheetQuestion:
        sources = list(self._sources(lesson, asked, asked.wording.keys))
        keys = list(asked.keys)
        for other in (x for x in self._versions[lesson.file.slug] if x is not lesson):
            for twin, placed in twins(lesson, asked, other):
                if placed:
                    sources += self._sources(other, twin, placed.keys)
                    keys = _with_spellings(keys, twin.keys)
        return SheetQuestion(
            id=asked.id,
            kind=asked.kind,
            points=asked.points,
            attempts=asked.attempts,
            variants=asked.variants,
            options=asked.wording.keys,
            keys=keys,
            sources=sources,
        )

    def _sources(self, lesson: Lesson, asked: Asked, keys: list[str]) -> Iterator[Source]:
        """The places where answers to this question may be stored.

        `keys` are the keys of its options on the page that shows the answer.
        """
        slug, language = lesson.page
        row = self._question_rows.get((lesson.page, asked.id))
        row = row or QuestionRow(lesson=slug, language=language, id=asked.id)
        wordings = [asked.wording, *asked.was]
        options = {x: y for wording in wordings for x, y in zip(wording.keys, keys, strict=True)}
        options |= {old: options[new] for old, new in row.pairs.items() if new in options}
        stamps = list(dict.fromkeys([*(x.stamp for x in wordings), *row.stamps]))
        # Homework keeps only homework stamps, since any other is a hash of the right answer.
        start = BLIND * lesson.sitting.is_homework
        stamps, retired = ([x for x in own if x.startswith(start)] for own in (stamps, row.retired))
        for name in (row.name, *row.former):
            source = Source(folder=name.replace("/", f"/{language}/", 1), stamps=stamps)
            source["facts"] = list(asked.facts)
            if differing := {old: new for old, new in options.items() if old != new}:
                source["options"] = differing
            if retired:
                source["retired"] = retired
            yield source


def twins(lesson: Lesson, asked: Asked, other: Lesson) -> Iterator[tuple[Asked, Wording | None]]:
    """The question in a translation, with our options in its order if the right answers agree."""
    for twin in (x for x in other.asked if x.id == asked.id):
        # In homework, only the prints say what the right answer is.
        ours, theirs = _print_of(lesson, asked), _print_of(other, twin)
        placed = Wording("", ours.options).in_order_of(Wording("", theirs.options))
        differs = twin.number != asked.number or (asked.kind == "number" and ours.key != theirs.key)
        yield twin, None if differs else placed


def _print_of(lesson: Lesson, asked: Asked) -> QuestionPrint:
    return next(x for x in lesson.question_prints if x.id == asked.id)


def _with_spellings(ours: list[Key], theirs: tuple[Key, ...]) -> list[Key]:
    """Adds a translation's accepted spellings, since an answer is shared between languages."""
    if len(ours) != len(theirs) or not any("texts" in key for key in ours):
        return ours
    pairs = zip(ours, theirs, strict=True)
    return [Key(texts=[*x["texts"], *y.get("texts", [])]) for x, y in pairs]
