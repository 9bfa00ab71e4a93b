"""The registry of kinds of question. scripts/questions/kinds marks the responses to each."""

from pkgutil import resolve_name

from theorylab.questions.kinds.kind import Kind

CLASSES = [
    "written:Written",
    "text:ShortText",
    "number:Number",
    "choice:Choice",
]

KINDS: list[type[Kind]] = [resolve_name(f"{__name__}.{name}") for name in CLASSES]
"""A question has the first kind whose option it sets, or else the last kind."""
