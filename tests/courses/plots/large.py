import numpy as np

from pycore.lab import Scatter
from pycore.plots import Heatmap


def large():
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    side = np.linspace(-3, 3, 200)
    surface = Heatmap(side, side, {"z": np.outer(np.sin(side), np.cos(side))})
    return {"cloud": Scatter(x, {"y": y}), "surface": surface}
