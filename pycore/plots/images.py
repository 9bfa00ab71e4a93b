"""Arrays as pictures."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.lab import limits
from pycore.lab.arrays import characters, drawable, finite, listed, rising, scalars
from pycore.lab.numbers import display
from pycore.lab.results import Item

CHANNELS = (1, 3, 4)


class ImageData(TypedDict):
    """One image. `name` is its caption, or empty. `values` has 1, 3 or 4 numbers for each pixel."""

    name: str
    width: int
    height: int
    values: list[float | None]
    range: NotRequired[tuple[float, float]]
    """Its own black and white, if it is not on the others' scale."""


class ImagesData(TypedDict):
    kind: Literal["images"]
    images: list[ImageData]
    range: tuple[float, float]
    center: float | None
    columns: int | None


class Images(Item):
    """A grid of images, each of the shape (height, width), or with 3 or 4 channels after those.

    `images` is one, many, or a dict of captions and images. `range` holds the values of black and
    white. With `center`, the values below it are blue and those above it orange.
    """

    data: ImagesData

    def __init__(
        self,
        images: ArrayLike | Iterable[ArrayLike] | Mapping[str, ArrayLike],
        captions: Iterable[object] | None = None,
        *,
        range: tuple[float, float] | None = None,
        center: float | None = None,
        columns: int | None = None,
    ):
        if isinstance(images, Mapping):
            captions = list(images) if captions is None else captions
            images = list(images.values())
        arrays = self._arrays(images)
        names = [""] * len(arrays)
        if captions is not None:
            names = [display(caption) for caption in scalars(captions, limits.IMAGES)]
        if len(names) != len(arrays):
            raise ValueError(f"there are {len(arrays)} images, but {len(names)} captions")
        self.sizes = limits.added(self.sizes, {limits.CHARACTERS: characters(names)})
        in_colour = any(array.ndim == 3 for array in arrays)
        if in_colour and center is not None:
            raise ValueError("center applies only to grey images, but these are in colour")
        if columns is not None and columns < 1:
            raise ValueError(f"columns must be 1 or more, got {columns}")
        main = [x for x in arrays if x.ndim == 3] if in_colour else arrays
        self.data = {
            "kind": "images",
            "images": [
                {"name": name, "width": x.shape[1], "height": x.shape[0], "values": listed(x)}
                for name, x in zip(names, arrays, strict=True)
            ],
            "range": _range(main, in_colour) if range is None else rising("range", range),
            "center": None if center is None else finite("center", center),
            "columns": None if columns is None else min(int(columns), len(arrays)),
        }
        if in_colour and range is None:
            self._separate_scales(arrays)

    def _separate_scales(self, arrays: list[NDArray[np.float64]]) -> None:
        """On the scale of a photograph of 0 to 255, a mask or an image of 0 to 1 would be black."""
        grey = [x for x in arrays if x.ndim == 2]
        colours = self.data["range"]
        of_grey = _range(grey, in_colour=False) if grey else colours
        for image, array in zip(self.data["images"], arrays, strict=True):
            if array.ndim == 2:
                image["range"] = of_grey
            elif colours == (0, 255):
                image["range"] = _range([array], in_colour=True)

    def _arrays(self, images: Any) -> list[NDArray[np.float64]]:
        shape: tuple[int, ...] = getattr(images, "shape", ())
        # A shape such as (8, 3, 3) is a stack of small grey filters, not one colour image.
        is_one = len(shape) == 2 or (len(shape) == 3 and shape[2] in CHANNELS and shape[1] > 4)
        given = list(islice([images] if is_one else images, limits.IMAGES.most + 1))
        if not given:
            raise ValueError("give at least one image")
        self.sizes = limits.within({limits.IMAGES: len(given)})
        arrays = []
        for number, image in enumerate(given, 1):
            array = drawable(f"image {number}", image)
            self.sizes = limits.added(self.sizes, {limits.POINTS: array.size})
            array = array[..., 0] if array.shape[2:] == (1,) else array
            if not array.size or array.ndim < 2 or array.shape[2:] not in [(), (3,), (4,)]:
                raise ValueError(
                    f"image {number} has the shape {array.shape}; "
                    "an image has (height, width), or 3 or 4 channels after those"
                )
            arrays.append(array)
        return arrays


def _range(arrays: list[NDArray[np.float64]], in_colour: bool) -> tuple[float, float]:
    """The default range: 0 to 1 or to 255 for colours that fit, or else minimum to maximum."""
    values = np.concatenate([array[np.isfinite(array)] for array in arrays])
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    if (in_colour or low == high) and low >= 0 and high <= 255:
        # Noise or a filter can take a value a little past 1. Out of 255, it would be black.
        return 0.0, 1.0 if high < 2 else 255.0
    return (low, high) if high > low else (low, low + abs(low))
