"""More kinds of result, and ways to combine charts. Only pages that import this load it."""

from pycore.plots.arrows import Arrows
from pycore.plots.checklist import Checklist, Tick
from pycore.plots.download import Download
from pycore.plots.figures import Matplotlib
from pycore.plots.grids import Contours, Heatmap
from pycore.plots.images import Images
from pycore.plots.intervals import Band, ErrorBars
from pycore.plots.labels import Labels
from pycore.plots.layers import Layers, Panels
from pycore.plots.trail import Trail

__all__ = [
    "Arrows",
    "Band",
    "Checklist",
    "Contours",
    "Download",
    "ErrorBars",
    "Heatmap",
    "Images",
    "Labels",
    "Layers",
    "Matplotlib",
    "Panels",
    "Tick",
    "Trail",
]
