"""The base class of the kinds of question."""

from typing import Any, ClassVar

from theorylab.model.frozen import frozen
from theorylab.model.questions import Key

Value = dict[str, Any]
"""An evaluated expression: its `value`, and its formatted `text`."""


class BadKeyError(Exception):
    """The message says what is wrong with the right answer."""


@frozen
class RightAnswer:
    key: Key
    text: str = ""
    """The answer as a page displays it, for a question whose answer is typed."""


class Kind:
    name: ClassVar[str]
    """Also names the kind's template in blocks/inputs and its file in scripts/questions/kinds."""
    option: ClassVar[str] = ""
    """The option that selects this kind. Its value is removed when answers are withheld."""
    secret_options: ClassVar[tuple[str, ...]] = ()
    """Further options that are removed when answers are withheld."""
    has_options: ClassVar[bool] = False

    def __init__(self, options: dict[str, str]) -> None:
        self.options = dict(options)
        self.written = options.get(self.option, "").strip()

    def expressions(self) -> list[str]:
        """What Python must evaluate for the key."""
        return []

    def right_answer(self, values: list[Value], ticked: list[str]) -> RightAnswer | None:
        """The right answer for one variant, or None if a person must mark the question."""
        raise NotImplementedError
