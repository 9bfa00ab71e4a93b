"""A value's representations by media type, following Jupyter's conventions."""

import json
import sys
from binascii import b2a_base64
from collections.abc import Callable, Mapping
from typing import Any

from pycore.cells import scripted
from pycore.cells.messages import Display
from pycore.cells.pretty import text_of
from pycore.cells.scripted import RESULT
from pycore.lab.numbers import words
from pycore.lab.pictures import png_of, texts_of
from pycore.lab.results import Item, as_data

METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}
Failed = Callable[[Exception], object]

special: dict[str, tuple[tuple[type, ...], Callable[[Any], str | None]]] = {}
"""For a media type, some classes and the function that replaces their own `_repr_*_` method."""


def forms_of(value: object, failed: Failed) -> Display:
    """All the value's representations. One that raises is passed to `failed` and left out."""
    if (module := sys.modules.get("matplotlib.figure")) and isinstance(value, module.Figure):
        return _picture_of(value)
    data: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    if isinstance(value, Item):
        data[RESULT] = as_data({"": value})
    elif isinstance(value, dict) and any(isinstance(x, Item) for x in dict.values(value)):
        data[RESULT] = as_data(value)
    else:
        data, metadata = _own_forms(value, failed)
    return bundle({"text/plain": text_of(value)} | data, metadata)


def bundle(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> Display:
    """Makes a display output that JSON can hold. A form that no page can show becomes `{}`."""
    kept: dict[str, Any] = {}
    for kind, form in scripted.as_data(data).items():
        if isinstance(form, bytes):
            kept[kind] = b2a_base64(form, newline=False).decode()
        elif kind in scripted.DRAWN:
            kept[kind] = as_json(form)
        else:
            kept[kind] = words(form) if isinstance(form, str) else form if kind == RESULT else {}
    sizes = {
        kind: {side: int(size[side]) for side in ("width", "height") if size.get(side)}
        for kind, size in metadata.items()
        if kind.startswith("image/")
    }
    return Display(output_type="display_data", data=kept, metadata=sizes)


def as_json(value: object) -> Any:
    """The value as JSON holds it. A number that is not finite becomes None."""
    return json.loads(json.dumps(value, default=str, skipkeys=True), parse_constant=lambda _: None)


def method_of(value: object, name: str) -> Callable[..., Any] | None:
    """The value's method of that name, or None.

    Classes, and objects that claim to have every attribute, always give None.
    """
    try:
        if isinstance(value, type) or hasattr(value, "_no_object_has_this_"):
            return None
        method = getattr(value, name, None)
    except Exception:
        return None
    return method if callable(method) else None


def _own_forms(value: object, failed: Failed) -> tuple[dict[str, Any], dict[str, Any]]:
    def made(name: str, **options: object) -> Any:
        try:
            return method(**options) if (method := method_of(value, name)) else None
        except NotImplementedError:
            return None
        except Exception as error:
            failed(error)
            return None

    found = made("_repr_mimebundle_", include=None, exclude=None)
    data, metadata = map(dict, found if isinstance(found, tuple) else (found or {}, {}))
    for kind in (x for x in METHODS if x not in data):
        classes, make = special.get(kind, ((), None))
        form: Any = make(value) if make and isinstance(value, classes) else made(METHODS[kind])
        if isinstance(form, tuple):
            form, metadata[kind] = form
        if isinstance(form, str | bytes):
            data[kind] = form
    if not data and (found := made("_repr_json_")) is not None:
        # Jupyter draws JSON as a tree. Print it instead, since the repr would only name the class.
        content = found[0] if isinstance(found, tuple) else found
        data["text/plain"] = json.dumps(content, indent=2, ensure_ascii=False, default=repr)
    return data, metadata


def _picture_of(figure: Any) -> Display:
    png, width, height = png_of(figure, figure.dpi)
    shown = bundle({"image/png": png, "text/plain": repr(figure)}, {})
    alt = "; ".join(texts_of(figure))
    shown["metadata"]["image/png"] = {"width": width, "height": height, "alt": alt}
    return shown
