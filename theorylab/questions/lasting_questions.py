"""Tracks questions across edits. A question is identified by its id."""

from collections.abc import Collection

from theorylab.model.lesson import Lesson
from theorylab.model.questions import QuestionPrint
from theorylab.model.sources import LessonFile
from theorylab.questions.doubts import NEW, Decide, Doubt
from theorylab.questions.lock import QuestionRow


def follow_questions(
    rows: list[QuestionRow], lessons: list[Lesson], vanished: set[tuple[str, str]], decide: Decide
) -> list[QuestionRow]:
    present = {
        (x.file.slug, x.file.language, question.id): (x.file, question)
        for x in lessons
        for question in x.question_prints
    }
    known = {(row.lesson, row.language, row.id): row for row in rows}
    pages = vanished | {(x.file.slug, x.file.language) for x in lessons}
    loose = [row for name, row in known.items() if name not in present and name[:2] in pages]
    worded = {(question.id, question.prompt) for _, question in present.values()}
    # For a new lesson, the author was already asked whether it is a vanished one renamed.
    locked = {row.page for row in rows}
    for name, (file, question) in present.items():
        row = known.get(name)
        if not row and (row := _twin(loose, file, question)):
            loose.remove(row)
            answer = row.id if row.id == question.id else decide(_renamed(file, question, row))
            if not answer:
                continue
            if answer == NEW:
                row.is_gone, row = True, None
        elif not row and (
            row := _namesake(loose, name, worded, vanished if name[:2] not in locked else ())
        ):
            loose.remove(row)
            if not (answer := decide(_moved(file, question, row))):
                continue
            if answer == NEW:
                row.is_gone, row = True, None
        if not row:
            rows.append(
                row := QuestionRow(lesson=file.slug, language=file.language, id=question.id)
            )
        elif cause := _why_in_doubt(row, question):
            own = {row.id: "that question, whose answers are then marked again"}
            if not (answer := decide(Doubt(file.path, question.line, cause, own, row.id))):
                continue
            if answer == NEW:
                row.retired += row.stamps
                row.stamps, row.options, row.reworded = [], [], []
        row.rename(file.slug, question.id)
        _record(row, question)
    for row in loose:
        row.is_gone = True
    return rows


def _twin(loose: list[QuestionRow], file: LessonFile, now: QuestionPrint) -> QuestionRow | None:
    """The row of a removed question that has the same wording as this one."""
    alike = (
        row
        for row in loose
        if (row.language, row.prompt) == (file.language, now.prompt)
        and (row.id == now.id or not row.is_gone)
    )
    return min(alike, key=lambda row: row.id != now.id, default=None)


def _namesake(
    loose: list[QuestionRow],
    name: tuple[str, str, str],
    worded: set[tuple[str, str]],
    settled: Collection[tuple[str, str]],
) -> QuestionRow | None:
    """The row of a question with this id that just left another lesson, if its wording is gone."""
    for row in loose:
        is_open = not row.is_gone and row.page not in settled
        if is_open and (row.language, row.id) == name[1:] and (row.id, row.prompt) not in worded:
            return row
    return None


def _moved(file: LessonFile, question: QuestionPrint, row: QuestionRow) -> Doubt:
    cause = f"the question '{question.id}' is new here, and '{row.lesson}' had it in other words"
    return Doubt(file.path, question.line, cause, {row.id: "that question"}, row.id)


def _renamed(file: LessonFile, question: QuestionPrint, row: QuestionRow) -> Doubt:
    cause = f"the question '{question.id}' is worded as '{row.id}' was, which is gone"
    return Doubt(file.path, question.line, cause, {row.id: f"'{row.id}'"}, row.id)


def _why_in_doubt(row: QuestionRow, now: QuestionPrint) -> str:
    before, after = _ticks(row), dict(now.options)
    old, new = _unpaired(row, now)
    renamed = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
    rights = {renamed.get(key, key) for key, is_right in before.items() if is_right}
    keeps_key = row.key == now.key and rights == {x for x, is_right in after.items() if is_right}
    keeps_places = [list(before).index(x) for x in old] == [list(after).index(x) for x in new]
    if row.drawn != now.drawn:
        what = "shows other numbers than students were given"
    elif old and new and not (renamed and keeps_key and (keeps_places or len(old) == 1)):
        order = ", in the same order" if renamed else ", which no earlier answer has chosen"
        what = f"has other options than students were given, or the same in other words{order}"
    elif row.prompt != now.prompt and not keeps_key:
        what = "has other words than students were given, and another right answer too"
    else:
        return ""
    return f"the question '{now.id}' {what}"


def _record(row: QuestionRow, now: QuestionPrint) -> None:
    old, new = _unpaired(row, now)
    renamed = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
    earlier = (pair.partition(":") for pair in row.reworded)
    renamed = {x: renamed.get(y, y) for x, _, y in earlier} | renamed
    row.reworded = [f"{x}:{y}" for x, y in renamed.items() if x not in dict(now.options)]
    row.prompt, row.drawn, row.key = now.prompt, now.drawn, now.key
    row.options = ["+" * is_right + key for key, is_right in now.options]
    row.stamps = list(dict.fromkeys([*row.stamps, now.stamp]))
    row.retired = [x for x in row.retired if x != now.stamp]


def _ticks(row: QuestionRow) -> dict[str, bool]:
    return {x.removeprefix("+"): x.startswith("+") for x in row.options}


def _unpaired(row: QuestionRow, now: QuestionPrint) -> tuple[list[str], list[str]]:
    """The options that only the row has, and those that only the question has."""
    before, after = _ticks(row), dict(now.options)
    return [x for x in before if x not in after], [x for x in after if x not in before]
