"""Safe accessors for a notebook's JSON, in which any value may have the wrong type."""

from typing import Any

from theorylab.model.folder import composed

Json = dict[str, Any]


def as_mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    """Normalised text from a string or a list of lines, since notebooks store either."""
    parts = value if isinstance(value, list) else [value]
    text = "".join(x for x in parts if isinstance(x, str))
    text = text.encode("utf-8", "replace").decode()  # JSON can encode a lone surrogate.
    return composed(text.replace("\r\n", "\n"))
