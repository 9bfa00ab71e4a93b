from typing import Annotated

import numpy as np

from pycore.lab import Range, Readout, Result, Scatter, Seed
from pycore.plots import Contours, Heatmap, Layers


def classify(width: Annotated[float, Range(0.05, 2, log=True)] = 0.3, seed: Seed = 1) -> Result:
    rng = np.random.default_rng(seed)
    is_b, angle = np.arange(140) % 2 == 1, rng.uniform(0, np.pi, 140)
    moons = np.where(is_b, -1, 1) * np.array([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    x, y = moons + rng.normal(0, 0.16, moons.shape)

    def chance(u, v):
        votes = np.exp(-((u[..., None] - x) ** 2 + (v[..., None] - y) ** 2) / (2 * width**2))
        return (votes @ is_b + 0.05) / (votes.sum(axis=-1) + 0.1)

    u, v = np.meshgrid(np.linspace(-2.2, 2.2, 110), np.linspace(-1.4, 1.4, 70))
    p = chance(u, v)
    plane = Layers(
        Heatmap(u, v, {"chance": p}, center=0.5, range=(0, 1)),
        Contours(u, v, {"boundary": p}, levels=[0.5]),
        Scatter(x[~is_b], {"a": y[~is_b]}),
        Scatter(x[is_b], {"b": y[is_b]}, x_label="$x_1$", y_label="$x_2$", equal=True),
    )
    return {"plane": plane, "accuracy": Readout(np.mean((chance(x, y) > 0.5) == is_b), ".0%")}
