"""Dataclasses that compare by value, and whose immutability only mypy enforces.

For `dataclass(frozen=True)`, Python compiles six methods for each class at every start. With a
hundred classes that costs a tenth of a large course's rebuild. Here it compiles `__init__` alone.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Class) -> Class:
    cls.__doc__ = cls.__doc__ or cls.__name__  # `dataclass` is slow to generate a missing one.
    made: Any = dataclass(cls, eq=False, repr=False)
    names = [x.name for x in fields(made)]
    values = attrgetter("__class__", *names)
    made.__eq__ = lambda self, other: type(other) is type(self) and values(self) == values(other)
    made.__hash__ = lambda self: hash(values(self))
    made.__repr__ = lambda self: f"{cls.__name__}{ {name: getattr(self, name) for name in names} }"
    # A pickle without the fields' names loads a third faster.
    made.__reduce__ = lambda self: (type(self), tuple(getattr(self, name) for name in names))
    return cls
