"""A matplotlib figure as an item. Nothing here imports matplotlib, which most lessons lack."""

import sys
from binascii import b2a_base64
from io import BytesIO
from typing import Any, Literal, TypedDict

import numpy as np

from pycore.lab import limits
from pycore.lab.arrays import listed, text
from pycore.lab.results import Item

# A figure has two pixels for each CSS pixel, to stay sharp on phones and in print.
DPI, SHARPNESS = 192, 2
PIXELS = limits.Limit(16_000_000, "pixels in a figure", "give it a smaller figsize")
# Data beyond these limits is drawn, but left out of the figure's description, table and CSV file.
MOST_SERIES, MOST_POINTS = 20, 100_000


class PictureData(TypedDict):
    """A figure as a PNG. It varies with matplotlib's version, so the build does not compare it."""

    png: str
    width: int
    height: int
    hasImage: bool


class PlottedData(TypedDict):
    text: str
    x: list[float | None]
    y: list[float | None]


class MatplotlibData(TypedDict):
    kind: Literal["matplotlib"]
    picture: PictureData
    texts: list[str]
    series: list[PlottedData]


class Matplotlib(Item):
    """What a matplotlib figure in a result becomes."""

    data: MatplotlibData

    def __init__(self, figure: Any):
        try:
            picture, texts, series = _picture(figure), _texts(figure), _series(figure)
        finally:
            # pyplot would otherwise keep the figure of every run.
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close(figure)
        self.data = {"kind": "matplotlib", "picture": picture, "texts": texts, "series": series}


def _picture(figure: Any) -> PictureData:
    PIXELS.check(figure.get_figwidth() * figure.get_figheight() * DPI**2)
    file = BytesIO()
    figure.savefig(file, format="png", dpi=DPI, bbox_inches="tight", metadata={"Software": None})
    png = file.getvalue()
    width, height = (int.from_bytes(png[at : at + 4]) // SHARPNESS for at in (16, 20))
    drawn = [x for axes in figure.axes for x in (*axes.images, *axes.collections)]
    return {
        "png": b2a_base64(png, newline=False).decode(),
        "width": width,
        "height": height,
        "hasImage": any(x.get_array() is not None for x in drawn),
    }


def _texts(figure: Any) -> list[str]:
    found = [x.get_text() for x in figure.texts]
    for axes in figure.axes:
        found += [axes.get_title("left"), axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
    return [text(x) for x in dict.fromkeys(found) if x]


def _series(figure: Any) -> list[PlottedData]:
    """The figure's lines, dots and vertical bars that are in data coordinates."""
    found = []
    for axes in figure.axes:
        found += [(x, x.get_xydata()) for x in axes.lines if x.get_transform() == axes.transData]
        dots = (x for x in axes.collections if x.get_offset_transform() == axes.transData)
        found += [(x, np.ma.filled(x.get_offsets(), np.nan)) for x in dots]
        for bars in (x for x in axes.containers if getattr(x, "orientation", "") == "vertical"):
            found.append((bars, [(x.get_center()[0], x.get_height()) for x in bars]))
    series: list[PlottedData] = []
    room = MOST_POINTS
    for artist, pairs in found[:MOST_SERIES]:
        if 0 < len(pairs) <= room:
            room -= len(pairs)
            x, y = np.asarray(pairs, float).T
            label = str(artist.get_label() or "_")
            # matplotlib starts the labels that it makes up with an underscore.
            name = f"y{len(series) + 1}" if label.startswith("_") else text(label)
            series.append({"text": name, "x": listed(x), "y": listed(y)})
    return series
