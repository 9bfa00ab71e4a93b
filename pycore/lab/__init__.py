"""The API for experiments: controls for their parameters, and items for their results."""

from pycore.lab.charts import Bars, Histogram, Lines, Scatter, Stacked
from pycore.lab.controls import (
    About,
    Accept,
    Confirmation,
    Drag,
    File,
    Fixed,
    Play,
    Points,
    Range,
    Seed,
    Text,
)
from pycore.lab.results import Readout, Result, Table
from pycore.lab.runs import Progress

__all__ = [
    "About",
    "Accept",
    "Bars",
    "Confirmation",
    "Drag",
    "File",
    "Fixed",
    "Histogram",
    "Lines",
    "Play",
    "Points",
    "Progress",
    "Range",
    "Readout",
    "Result",
    "Scatter",
    "Seed",
    "Stacked",
    "Table",
    "Text",
]
