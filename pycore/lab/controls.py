"""Annotations for an experiment's parameters, written inside `typing.Annotated`."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Range:
    """The values a number may take. `step` and `log` shape only the slider beside the field."""

    low: float
    high: float
    _: KW_ONLY
    step: float | None = None
    log: bool = False


class Fixed:
    """Marks a parameter that must be chosen before the sample is seen."""


class NewSample:
    """Marks the parameter that the "new sample" button changes."""


Seed = Annotated[int, Range(0, 2**31 - 1), NewSample]


@dataclass(frozen=True)
class Play:
    """Gives a number a play button, which sweeps its range in about this many seconds."""

    seconds: float = 8
    _: KW_ONLY
    loop: bool = True


@dataclass(frozen=True)
class Text:
    """Sets how many lines a `str` parameter's field shows, and how many characters it takes."""

    _: KW_ONLY
    lines: int = 1
    most: int = 1000


Points = NDArray[np.float64]
"""One row of x and y for each point."""


@dataclass(frozen=True)
class Drag:
    """Limits the position and number of points. `on` names their chart, if not the first."""

    x: tuple[float, float]
    y: tuple[float, float]
    _: KW_ONLY
    on: str | None = None
    least: int = 0
    most: int = 100


class File:
    """A file that the reader chose or pasted, or the example that is used until then."""

    def __init__(self, name: str, content: bytes | str) -> None:
        self.name = name
        self.data = content.encode() if isinstance(content, str) else bytes(content)

    @property
    def text(self) -> str:
        return self.data.decode("utf-8-sig")


class Accept:
    """The suffixes, such as ".csv", of the files that the reader's file dialog offers."""

    def __init__(self, *endings: str) -> None:
        self.endings = endings


class About:
    """Marks a parameter that describes the reader's file, and lasts only as long as that file."""

    def __init__(self, file: str) -> None:
        self.file = file


class Confirmation:
    """The reader's answer to a `Checklist`: the lines ticked, and a hash of that checklist."""

    def __init__(self, stamp: str, ticked: list[int]) -> None:
        self.stamp, self.ticked = stamp, ticked
