"""Brings the lock file up to date with the course. docs/guide/classroom.md gives the rules."""

from theorylab.model.lesson import Lesson
from theorylab.model.sources import Course
from theorylab.questions.doubts import Decide, Doubt
from theorylab.questions.lasting_cells import follow_cells
from theorylab.questions.lasting_lessons import follow_renaming
from theorylab.questions.lasting_questions import follow_questions
from theorylab.questions.lock import Lock


def bring_up_to_date(
    lock: Lock, course: Course, lessons: list[Lesson], decide: Decide, *, adds_lessons: bool
) -> list[Doubt]:
    """Updates the lock, and returns the undecided doubts, whose rows are left unchanged."""
    rows = [*lock.questions, *lock.cells]
    locked = {row.page for row in rows}
    vanished = locked - {(file.slug, file.language) for file in (*course.files, *course.drafts)}
    may_be_renamed = any(row.page in vanished and not row.is_gone for row in rows)
    present = {(x.page, question.id) for x in lessons for question in x.question_prints}
    moved = {x.id for x in lock.questions if not x.is_gone and (x.page, x.id) not in present}

    def is_followed(lesson: Lesson) -> bool:
        if lesson.page in locked:
            # The teacher's copy of an assignment has no questions, so it must not change the lock.
            return bool(lesson.asked or lesson.coded)
        may_inherit = may_be_renamed or any(x.id in moved for x in lesson.question_prints)
        return lesson.has_hand_in and not lesson.file.is_draft and (adds_lessons or may_inherit)

    followed = list(filter(is_followed, lessons))
    left: list[Doubt] = []

    def decided(doubt: Doubt) -> str:
        if not (answer := decide(doubt)):
            left.append(doubt)
        return answer

    for lesson in [x for x in followed if x.page not in locked]:
        if not follow_renaming(lock, lesson, vanished, decided):
            return left
    lock.questions = follow_questions(lock.questions, followed, vanished, decided)
    lock.cells = follow_cells(lock.cells, followed, decided)
    for row in (x for x in lock.cells if x.page in vanished):
        row.is_gone = True
    return left
