"""The data of a lesson that is set as homework. docs/guide/classroom.md gives the rules."""

from pycore.cells.messages import Workspace
from theorylab.model.cells import CellData
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs


@frozen
class Sitting:
    """How this build treats a lesson's questions."""

    is_homework: bool = False
    """The lesson can be handed in, and no storage key depends on a right answer."""
    withholds: bool = False
    """Answer keys, solutions and checks are left out of the site."""
    is_declared: bool = False
    """The front matter makes it homework, whatever the command's options are."""


@frozen
class AnswerPolicy:
    """A command's options for every lesson's answers. With None, the front matter decides."""

    shows_answers: bool | None = None
    all_are_homework: bool = False

    def sitting(self, *, homework: bool, answers: bool) -> Sitting:
        withholds = not (answers if self.shows_answers is None else self.shows_answers)
        is_declared = homework or not answers
        return Sitting(is_declared or withholds or self.all_are_homework, withholds, is_declared)


@frozen
class Marking:
    """Everything needed to grade a lesson's code. None of it is rendered."""

    cells: list[CellData]
    solutions: dict[str, str]
    """The solution code, keyed by the cell's key."""
    is_foreign: bool
    """Whether the checks come from another tool, and so run in the student's namespace."""
    before_each: str
    workspace: Workspace
    needs: Needs
    students_workspace: Workspace
    students_needs: Needs
    """The two `students_` fields omit the modules and data files that only the checks use."""
