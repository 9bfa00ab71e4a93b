"""What every kind of question has."""

from typing import Any, ClassVar

from theorylab.model.frozen import frozen
from theorylab.model.questions import Key

Value = dict[str, Any]
"""Python's answer to an expression: its `value`, and its `text`."""


class BadKeyError(Exception):
    """The message says what is wrong with the right answer."""


@frozen
class RightAnswer:
    key: Key
    text: str = ""
    """How a page shows it, if it is typed."""


class Kind:
    name: ClassVar[str]
    """Also that of its template in blocks/inputs, and of its file in scripts/questions/kinds."""
    option: ClassVar[str] = ""
    """The option that makes a question one of this kind. Its value never reaches students."""
    secret_options: ClassVar[tuple[str, ...]] = ()
    """Others, which a lesson without its answers loses."""
    has_options: ClassVar[bool] = False

    def __init__(self, options: dict[str, str]) -> None:
        self.options = dict(options)
        self.written = options.get(self.option, "").strip()

    def expressions(self) -> list[str]:
        """What Python must evaluate for the key."""
        return []

    def right_answer(self, values: list[Value], ticked: list[str]) -> RightAnswer | None:
        """For one variant. None where only a person can judge."""
        raise NotImplementedError
