from typing import Annotated

import numpy as np

from pycore.lab import Lines, Range, Result, Scatter, Seed
from pycore.plots import Band, Layers


def kernel(a, b):
    return np.exp(-((a[:, None] - b) ** 2) / 2)


def fit(n: Annotated[int, Range(1, 100, log=True)] = 9, seed: Seed = 3) -> Result:
    rng, grid, noise = np.random.default_rng(seed), np.linspace(-5, 5, 200), 0.15
    x = rng.uniform(-5, 5, 100)[:n]
    y = np.sin(x) + rng.normal(0, noise, n)
    weights = np.linalg.solve(kernel(x, x) + noise**2 * np.eye(n), kernel(x, grid))
    mean, spread = y @ weights, np.sqrt(1 - (weights * kernel(x, grid)).sum(axis=0))
    curve = Layers(
        Band(grid, {"fit": (mean - 2 * spread, mean + 2 * spread)}),
        Lines(grid, {"fit": mean, "truth": np.sin(grid)}),
        Scatter(x, {"data": y}),
        x_label="$x$",
        y_label="$y$",
        x_range=(-5, 5),
        y_range=(-2.5, 2.5),
    )
    return {"curve": curve, "spread": spread.mean()}
