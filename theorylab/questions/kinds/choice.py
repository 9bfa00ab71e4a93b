"""A multiple-choice question, with one right option or several."""

from theorylab.model.questions import Key
from theorylab.questions.kinds.kind import BadKeyError, Kind, RightAnswer, Value


class Choice(Kind):
    name = "choice"
    has_options = True

    def right_answer(self, values: list[Value], ticked: list[str]) -> RightAnswer:
        if not ticked:
            raise BadKeyError(
                "this question has no right answer; tick an option as '- [x]', or give answer="
            )
        return RightAnswer(Key(options=ticked))
