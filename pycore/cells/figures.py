"""A backend for matplotlib that shows figures under the cell."""

from typing import Any

from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from pycore.cells.kernel import display

FigureCanvas = FigureCanvasAgg


def show(*_: Any, **__: Any) -> None:
    try:
        for manager in Gcf.get_all_fig_managers():
            if len(manager.canvas.figure.get_children()) > 1:
                display(manager.canvas.figure)
    finally:
        Gcf.destroy_all()


def forget(value: object) -> None:
    """Closes a figure that was a cell's last expression, so that it is not shown twice."""
    if isinstance(value, Figure):
        Gcf.destroy_fig(value)
