"""Tracks questions across edits. A question is identified by its id."""

from theorylab.model.lesson import Lesson, Page
from theorylab.model.questions import QuestionPrint
from theorylab.questions.doubts import NEW, Decide, Doubt
from theorylab.questions.lock import QuestionRow
from theorylab.questions.wording import stamp

UNMATCHED = (
    "you must mark the answers that chose a changed option; "
    "to avoid that, first only reword the options and build, and then make the other changes"
)


def follow_questions(
    rows: list[QuestionRow], lessons: list[Lesson], vanished: set[Page], decide: Decide
) -> list[QuestionRow]:
    present = {(x.page, now.id): (x, now) for x in lessons for now in x.question_prints}
    known = {(row.page, row.id): row for row in rows}
    pages = vanished | {x.page for x in lessons}
    loose = [row for name, row in known.items() if name not in present and row.page in pages]
    worded = {(now.id, now.prompt) for _, now in present.values()}
    locked = {row.page for row in rows}
    before = {(x.page, x.id, x.prompt) for x in rows if not x.is_gone}
    after = {(page, now.id, now.prompt) for (page, _), (_, now) in present.items()}
    # The wordings that have passed from one id to another.
    shifted = {(x, y) for x, _, y in before - after} & {(x, y) for x, _, y in after - before}
    for name, (lesson, now) in present.items():
        file, row = lesson.file, known.get(name)
        if not row:
            alike = [x for x in loose if x.language == file.language]
            # For a new lesson, the author was already asked whether it is a vanished one renamed.
            unasked = [x for x in alike if lesson.page in locked or x.page not in vanished]
            if row := _twin(alike, now) or _namesake(unasked, now, worded):
                loose.remove(row)
                if doubt := _whether_same(file.path, row, now):
                    if not (answer := decide(doubt)):
                        continue
                    if answer == NEW:
                        row.is_gone, row = True, None
        if not row:
            rows.append(row := QuestionRow(lesson=file.slug, language=file.language, id=now.id))
        elif cause := _why_in_doubt(row, now, {y for x, y in shifted if x == lesson.page}):
            own = {row.id: "that question, whose answers are then marked again"}
            if not (answer := decide(Doubt(file.path, now.line, cause, own, row.id))):
                continue
            if answer == NEW:
                row.retired += row.stamps
                row.stamps, row.options, row.reworded = [], [], []
        row.rename(file.slug, now.id)
        _record(row, now)
    for row in loose:
        row.is_gone = True
    return rows


def _twin(loose: list[QuestionRow], now: QuestionPrint) -> QuestionRow | None:
    """The row of a removed question that has the same wording as this one."""
    alike = (x for x in loose if x.prompt == now.prompt and (x.id == now.id or not x.is_gone))
    return min(alike, key=lambda row: row.id != now.id, default=None)


def _namesake(
    loose: list[QuestionRow], now: QuestionPrint, worded: set[tuple[str, str]]
) -> QuestionRow | None:
    """The row of a question with this id that just left another lesson, if its wording is gone."""
    alike = (x for x in loose if x.id == now.id and not x.is_gone)
    return next((x for x in alike if (x.id, x.prompt) not in worded), None)


def _whether_same(path: str, row: QuestionRow, now: QuestionPrint) -> Doubt | None:
    """The doubt about a question that has only the wording, or only the id, of a removed one."""
    if row.id != now.id:
        cause = f"the question '{now.id}' is worded as '{row.id}' was, and '{row.id}' is gone"
        return Doubt(path, now.line, cause, {row.id: f"'{row.id}'"}, row.id)
    if row.prompt != now.prompt:
        cause = f"the question '{now.id}' is new here, and '{row.lesson}' had it in other words"
        return Doubt(path, now.line, cause, {row.id: "that question"}, row.id)
    return None


def _why_in_doubt(row: QuestionRow, now: QuestionPrint, shifted: set[str]) -> str:
    before, after = _ticks(row), dict(now.options)
    old, new, renamed = _changed_options(row, now)
    rights = {renamed.get(key, key) for key, is_right in before.items() if is_right}
    keeps_key = row.key == now.key and rights == {x for x, is_right in after.items() if is_right}
    keeps_places = [list(before).index(x) for x in old] == [list(after).index(x) for x in new]
    if row.prompt != now.prompt and shifted & {row.prompt, now.prompt}:
        what = "seems to have been renumbered (to keep the answers, give each its old id again)"
    elif row.drawn != now.drawn:
        what = "shows other numbers than students were given"
    elif old and new and not (renamed and keeps_key and (keeps_places or now.stamp in row.stamps)):
        effect = "the new ones are paired with the old ones in order" if renamed else UNMATCHED
        what = f"has other options than students were given (in an edit, {effect})"
    elif sum(before.values()) == 1 < sum(after.values()):
        what = "now has several right options, so every answer that chose only one is wrong"
    elif row.prompt != now.prompt and not keeps_key:
        what = "has both another wording and another right answer than students were given"
    else:
        return ""
    return f"the question '{now.id}' {what}"


def _record(row: QuestionRow, now: QuestionPrint) -> None:
    *_, renamed = _changed_options(row, now)
    renamed = {x: renamed.get(y, y) for x, y in row.pairs.items()} | renamed
    # `was` pairs by position, so each value is read once, before the options can be reordered.
    named = {stamp([x.stamp, x.keys]): x for x in now.earlier}
    for wording in (x for name, x in named.items() if name not in row.was):
        pairs = zip(wording.keys, dict(now.options), strict=True)
        renamed |= {x: y for x, y in pairs if x not in dict(now.options)}
    row.was, row.reworded = list(named), [f"{x}:{y}" for x, y in renamed.items() if x != y]
    row.prompt, row.drawn, row.key = now.prompt, now.drawn, now.key
    row.options = ["+" * is_right + key for key, is_right in now.options]
    row.stamps = list(dict.fromkeys([*row.stamps, now.stamp]))
    row.retired = [x for x in row.retired if x != now.stamp]


def _ticks(row: QuestionRow) -> dict[str, bool]:
    return {x.removeprefix("+"): x.startswith("+") for x in row.options}


def _changed_options(
    row: QuestionRow, now: QuestionPrint
) -> tuple[list[str], list[str], dict[str, str]]:
    """The removed options, the added ones, and their pairs in order if that is safe."""
    before, after = _ticks(row), dict(now.options)
    old, new = [x for x in before if x not in after], [x for x in after if x not in before]
    if now.stamp in row.stamps:  # An edit was undone, so it is known which option was which.
        return old, new, {y: x for x, y in row.pairs.items() if x in new and y in old}
    # If the ticks differ, the options were moved or the key was changed. A guess could swap marks.
    is_safe = [before[x] for x in old] == [after[x] for x in new]
    if len(old) == len(new) == 1:  # In another place, it is probably another option.
        is_safe &= list(before).index(old[0]) == list(after).index(new[0])
    return old, new, dict(zip(old, new, strict=True)) if is_safe else {}
