from typing import Literal

import numpy as np

from pycore.lab import Bars, Histogram, Lines, Scatter
from pycore.plots import (
    Arrows,
    Band,
    Contours,
    ErrorBars,
    Heatmap,
    Images,
    Labels,
    Layers,
    Panels,
    Trail,
)

X = np.linspace(-2, 2, 41)
U, V = np.meshgrid(X, X)
FIELD = U[::4, ::4], V[::4, ::4]
ANIMALS = ["cat", "dog", "guinea pig"]
WAVES = [np.sin(k * U[::2, ::2]) * np.cos(V[::2, ::2]) for k in range(1, 7)]


def fit(n):
    spread = (1 + X**2 / 2) / np.sqrt(n)
    band = Band(X, {"fit": (np.sin(X) - spread, np.sin(X) + spread)})
    return Layers(band, Lines(X, {"fit": np.sin(X)}), x_label="x")


def everything():
    draws = np.random.default_rng(0).normal(size=500)
    return {
        "saddle": Heatmap(X, X, {"height": np.where(U + V > 3, np.nan, U**2 - V**2)}, center=0),
        "matrix": Heatmap(
            ANIMALS,
            ANIMALS,
            {"count": [[50, 3, 1], [7, 41, 2], [0, 12, 30]]},
            x_label="predicted",
            y_label="true",
        ),
        "bowl": Layers(
            Contours(U, V, {"loss": U**2 + 2 * V**2}, levels=6),
            Arrows(*FIELD, {"downhill": (-FIELD[0] / 10, -FIELD[1] / 5)}),
            Trail([-1.8, -1, -0.4, 0], {"path": [1.5, -0.6, 0.2, 0]}),
            equal=True,
        ),
        "vectors": Layers(
            Arrows(0, 0, {"$u$": (2, 1), "$v$": (-1, 1.5)}),
            Labels({"$u$": (2, 1), "$v$": (-1, 1.5), "origin": (0, 0)}, "above"),
            equal=True,
        ),
        "scores": Layers(
            Bars(ANIMALS, {"train": [9, 8, 7], "test": [7, 6, 3]}),
            ErrorBars(ANIMALS, {"train": ([8, 7, 6], [10, 9, 8]), "test": ([5, 5, 1], [9, 7, 5])}),
        ),
        "means": Layers(
            ErrorBars([1, 2, 3], {"mean": ([1, 2, 1.5], [2, 4, 2.5])}),
            Scatter([1, 2, 3], {"mean": [1.5, 3, 2]}),
        ),
        "counts": Layers(
            Histogram({"draws": draws}, np.arange(-3, 3.5, 0.5)),
            Lines(X * 1.5, {"expected": 100 * np.exp(-((X * 1.5) ** 2) / 2)}),
        ),
        "sizes": Panels({f"$n = {n}$": fit(n) for n in (2, 8, 32)}),
        "maps": Panels(
            {
                name: Heatmap(X, X, {"z": k * np.exp(-(U**2) - V**2)})
                for k, name in enumerate("abcd")
            },
            equal=True,
        ),
        "greys": Images(WAVES, range(6)),
        "weights": Images(WAVES * 2, center=0),
        "colour": Images(np.dstack([U + 2, V + 2, 2 - U]) / 4),
    }


def plain():
    return {"fit": fit(4), "other": Images({"first": WAVES[0], "second": WAVES[1]})}


def later(show: Literal["nothing", "everything", "ragged"] = "nothing"):
    if show == "ragged":
        return {"surface": Heatmap([0, 1], [0, 1], {"z": [[1, 2], [3]]})}
    return everything() if show == "everything" else {"value": 1}


def corner():
    return {"corner": Heatmap([0, 1], [0, 1], {"z": [[0, 0], [0, 1]]}, equal=True)}
