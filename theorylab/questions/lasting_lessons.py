"""Tracks a lesson across a rename of its file."""

from theorylab.model.lesson import Lesson, Page
from theorylab.questions.doubts import NEW, Decide, Doubt
from theorylab.questions.lock import Lock


def follow_renaming(lock: Lock, lesson: Lesson, vanished: set[Page], decide: Decide) -> bool:
    """Moves a renamed lesson's rows to its new slug. Returns False if the rename is undecided."""
    prompts = {x.id: x.prompt for x in lesson.question_prints}
    keys = [x.key for x in lesson.cell_prints if x.is_editable]
    declared = {x.declared for x in lesson.cell_prints}
    for page in sorted(x for x in vanished if x[1] == lesson.file.language):
        questions = [x for x in lock.questions if x.page == page and not x.is_gone]
        cells = [x for x in lock.cells if x.page == page and not x.is_gone]
        shared = [x for x in questions if x.id in prompts]
        is_alike = all(x.prompt == prompts[x.id] for x in shared)
        if is_alike and not (cells and keys):
            continue  # Questions with unchanged wording are tracked individually.
        if not shared and not any(x.id in declared for x in cells):
            continue
        if not is_alike or keys != [x.key for x in cells]:
            cause = f"this lesson is new, but has some of the ids of the removed lesson '{page[0]}'"
            answer = decide(Doubt(lesson.file.path, 1, cause, {page[0]: "that lesson"}, page[0]))
            if answer in ("", NEW):
                return bool(answer)
        for row in (*questions, *cells):
            row.rename(lesson.file.slug, row.id)
        break
    return True
