from typing import Annotated

import numpy as np

from pycore.lab import Drag, Lines, Play, Points, Range, Result

Herd = Annotated[Points, Drag(x=(0, 10), y=(0, 10), least=1, most=4)]
CATS, DOGS = np.array([(2, 2), (4, 6)]), np.array([(8, 3)])


def centre(points):
    return points.mean(axis=0)


def herds(
    cats: Herd = CATS,
    dogs: Herd = DOGS,
    lift: Annotated[int, Range(0, 5), Play(1)] = 0,
    once: Annotated[float, Range(0, 1, step=0.5), Play(1, loop=False)] = 0.0,
) -> Result:
    x, y = centre(cats)
    dots = {"cats": cats.T, "dogs": dogs.T}
    level = {"level": [y + lift, y + lift]}
    return {
        "field": Lines([0, 10], level, dots=dots, x_range=(0, 10), y_range=(0, 10)),
        "x": x,
        "y": y,
        "counts": f"{len(cats)} {len(dogs)}",
        "lifted": lift + once,
    }
