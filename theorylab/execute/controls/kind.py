"""The base class for the kinds of control."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, NotRequired, TypedDict, TypeVar

from pycore.lab.results import ItemData
from pycore.lab.settings import Setting, as_setting

Mark = TypeVar("Mark")


@dataclass(frozen=True)
class Parameter:
    """A parameter that is declared as `name: Annotated[hint, *marks] = default`."""

    name: str
    hint: object
    marks: Sequence[object]
    default: object

    def has(self, mark: type[object]) -> bool:
        """Whether the parameter has this annotation, written as a class or as an instance."""
        return any(x is mark or isinstance(x, mark) for x in self.marks)

    def mark(self, mark: type[Mark]) -> Mark | None:
        return next((x for x in self.marks if isinstance(x, mark)), None)


class Common(TypedDict):
    name: str
    fixed: bool
    about: NotRequired[str]


Described = TypeVar("Described", bound=Common)


class Kind(ABC, Generic[Described]):
    """A kind of control. Its browser side is in site_templates/scripts/experiment/controls/.

    A control's value is what the page holds, and its setting is what the page sends to Python.
    """

    names: tuple[str, ...]
    """The values that this kind's controls may have as their `kind`."""

    @abstractmethod
    def takes(self, parameter: Parameter) -> bool: ...

    @abstractmethod
    def describe(self, parameter: Parameter, common: Common) -> Described:
        """The parameter's control. A ValueError's message is shown after "parameter 'n'"."""

    @abstractmethod
    def parse(self, control: Described, text: str) -> object:
        """Parses a block's option. A ValueError's message is shown after "name=text"."""

    def setting(self, control: Described, value: Any) -> Setting:
        return as_setting(value)

    def shown(self, control: Described) -> str:
        """The default, as its field shows it before any script runs."""
        return str(dict(control)["default"])

    def is_common(self, control: Described) -> bool:
        """Whether the basic script supports the control: see COMMON in experiment/known.ts."""
        return False

    def check_result(self, control: Described, items: Sequence[ItemData]) -> None:
        """Raises a ValueError, as `describe` does, if the result lacks what the control needs."""
