"""An answer in the student's own words, which the teacher marks."""

from theorylab.questions.kinds.kind import BadKeyError, Kind, Value


class Written(Kind):
    name = option = "written"

    def right_answer(self, values: list[Value], ticked: list[str]) -> None:
        if "attempts" in self.options:
            raise BadKeyError("a written answer is not checked in the page, so it has no attempts")
