"""A matplotlib figure as an item. Nothing here imports matplotlib, which most lessons lack."""

import re
import sys
from typing import Any, Literal, TypedDict

import numpy as np

from pycore.lab import limits
from pycore.lab.arrays import listed, text
from pycore.lab.pictures import DENSITY, png_of, texts_of
from pycore.lab.results import Item

# CSS has this many pixels to an inch.
DPI = 96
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
    x: list[float | None] | list[str]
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
            picture, series = _picture(figure), _series(figure)
            texts = [text(x) for x in texts_of(figure)]
        finally:
            # pyplot would otherwise keep the figure of every run.
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close(figure)
        self.data = {"kind": "matplotlib", "picture": picture, "texts": texts, "series": series}


def _picture(figure: Any) -> PictureData:
    limits.PIXELS.check(figure.get_figwidth() * figure.get_figheight() * (DPI * DENSITY) ** 2)
    png, width, height = png_of(figure, DPI)
    drawn = [x for axes in figure.axes for x in (*axes.images, *axes.collections)]
    has_image = any(x.get_array() is not None for x in drawn)
    return {"png": png, "width": width, "height": height, "hasImage": has_image}


def _series(figure: Any) -> list[PlottedData]:
    """The figure's lines, dots and vertical bars that are in data coordinates."""
    found = []
    for axes in figure.axes:
        # The numbers behind an axis of dates count from 1970, and would only mislead.
        formatters = [x.get_major_formatter() for x in (axes.xaxis, axes.yaxis)]
        if any(re.search("Date|Time", type(x).__name__) for x in formatters):
            continue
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
            series.append({"text": name, "x": _categories(artist, x) or listed(x), "y": listed(y)})
    return series


def _categories(artist: Any, x: Any) -> list[str]:
    """The name of each x, if the axis has a named tick for every one."""
    # A set of bars is a tuple. In a group, each bar stands a little to the side of its tick.
    axes, places = (artist[0].axes, x.round()) if isinstance(artist, tuple) else (artist.axes, x)
    locator, formatter = axes.xaxis.get_major_locator(), axes.xaxis.get_major_formatter()
    kinds = type(locator).__name__ + type(formatter).__name__
    if not re.match("StrCategory|FixedLocator(Fixed|Func)", kinds):
        return []
    names = dict(zip(locator(), formatter.format_ticks(locator()), strict=True))
    is_named = all(map(names.get, places)) and len(set(places)) == len(set(x))
    return [text(names[at]) for at in places] if is_named else []
