"""Brings the lock file up to date with the course. docs/classroom.md gives the rules."""

from theorylab.model.lesson import Lesson
from theorylab.model.sources import Course
from theorylab.questions.doubts import Decide, Doubt
from theorylab.questions.lasting_cells import follow_cells
from theorylab.questions.lasting_questions import follow_questions
from theorylab.questions.lock import Lock


def bring_up_to_date(
    lock: Lock, course: Course, lessons: list[Lesson], decide: Decide, *, adds_lessons: bool
) -> list[Doubt]:
    """Returns the doubts that are left. The rows that they concern stay as they were."""
    locked = {(row.lesson, row.language) for row in (*lock.questions, *lock.cells)}
    pages = {(file.slug, file.language) for file in (*course.files, *course.drafts)}
    vanished = locked - pages
    followed = [
        lesson
        for lesson in lessons
        # The teacher's copy of an assignment asks nothing, and says nothing of the students' copy.
        if ((lesson.file.slug, lesson.file.language) in locked and (lesson.asked or lesson.coded))
        or (lesson.has_hand_in and not lesson.file.is_draft and (adds_lessons or vanished))
    ]
    left: list[Doubt] = []

    def decided(doubt: Doubt) -> str:
        if not (answer := decide(doubt)):
            left.append(doubt)
        return answer

    lock.questions = follow_questions(lock.questions, followed, vanished, decided)
    lock.cells = follow_cells(lock.cells, followed, vanished, decided)
    return left
