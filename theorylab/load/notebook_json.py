"""A notebook's JSON, in which no shape is certain."""

from typing import Any

from theorylab.model.folder import composed

Json = dict[str, Any]


def as_mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    """A notebook may store a text whole, or as a list of lines."""
    parts = value if isinstance(value, list) else [value]
    text = "".join(x for x in parts if isinstance(x, str))
    text = text.encode("utf-8", "replace").decode()  # JSON can spell half of a character.
    return composed(text.replace("\r\n", "\n"))
