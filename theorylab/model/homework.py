"""The data of a lesson that is set as homework. docs/guide/classroom.md gives the rules."""

from pycore.cells.messages import Workspace
from theorylab.model.cells import CellData
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs


@frozen
class Sitting:
    """How this build treats a lesson's questions."""

    is_homework: bool = False
    """It can be handed in, and nothing that names a stored answer depends on the right one."""
    withholds: bool = False
    """Keys, solutions and checks stay out of the site."""


@frozen
class AnswerPolicy:
    """What a command asks of all lessons. With None, each lesson's front matter decides."""

    shows_answers: bool | None = None
    all_are_homework: bool = False

    def sitting(self, *, homework: bool, answers: bool) -> Sitting:
        withholds = not (answers if self.shows_answers is None else self.shows_answers)
        return Sitting(homework or not answers or withholds or self.all_are_homework, withholds)


@frozen
class Marking:
    """All that marking a lesson's code takes. None of it is rendered."""

    cells: list[CellData]
    solutions: dict[str, str]
    """By a cell's key."""
    is_foreign: bool
    """Whether the checks are another tool's, which run among the student's own names."""
    before_each: str
    workspace: Workspace
    needs: Needs
    students_workspace: Workspace
    students_needs: Needs
    """These two lack the modules and data files that only the checks use."""
