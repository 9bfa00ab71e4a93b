"""Dashes typed as hyphens, which Pandoc and Sphinx both set as dashes."""

from theorylab.markup.parser import Inline
from theorylab.model.regex import regex

DASH = r"(?<![-<!])---?(?![->])"
_DASH = regex(DASH)


def dash(text: str, at: int) -> Inline | None:
    match = _DASH.match(text, at)
    return (["–" if match[0] == "--" else "—"], match.end()) if match else None
