from typing import Annotated

import numpy as np

from pycore.lab import Range, Result
from pycore.plots import Contours, Heatmap, Labels, Layers, Trail


def loss(x, y):
    return (x - 1.5) ** 2 / 8 + 2 * (y - np.sin(x) / 2) ** 2


def descend(rate: Annotated[float, Range(0.01, 0.45, step=0.01)] = 0.38) -> Result:
    path = [np.array([-2.4, 1.1])]
    for _ in range(40):
        x, y = path[-1]
        wall = 4 * (y - np.sin(x) / 2)
        path.append(path[-1] - rate * np.array([(x - 1.5) / 4 - wall * np.cos(x) / 2, wall]))
    xs, ys = np.transpose(path)
    u, v = np.meshgrid(np.linspace(-3, 3, 120), np.linspace(-1.8, 1.8, 72))
    valley = Layers(
        Heatmap(u, v, {"loss": loss(u, v)}, x_label="$w_1$", y_label="$w_2$", equal=True),
        Contours(u, v, {"loss": loss(u, v)}, levels=[0.1, 0.5, 1, 2, 4, 6, 8]),
        Trail(xs, {"steps": ys}),
        Labels({"start": path[0]}, "above"),
        points={"minimum": (1.5, np.sin(1.5) / 2)},
    )
    return {"valley": valley, "final": loss(*path[-1])}
