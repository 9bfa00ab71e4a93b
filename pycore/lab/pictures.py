"""A matplotlib figure's picture and words, for cells and results alike."""

from binascii import b2a_base64
from io import BytesIO
from typing import Any

# A picture has two pixels for each CSS pixel, to stay sharp on phones and in print.
DENSITY = 2


def png_of(figure: Any, dpi: float) -> tuple[str, int, int]:
    """The figure as a PNG in base64, its width and its height. These and `dpi` count CSS pixels."""
    file, metadata = BytesIO(), {"Software": None}
    figure.savefig(file, format="png", dpi=dpi * DENSITY, bbox_inches="tight", metadata=metadata)
    png = file.getvalue()
    width, height = (int.from_bytes(png[at : at + 4]) // DENSITY for at in (16, 20))
    return b2a_base64(png, newline=False).decode(), width, height


def texts_of(figure: Any) -> list[str]:
    """The figure's titles and axis labels, each once."""
    found = [x.get_text() for x in figure.texts]
    for axes in figure.axes:
        found += [axes.get_title("left"), axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
    return [x for x in dict.fromkeys(found) if x]
