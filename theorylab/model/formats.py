"""The format that may end an expression, as in `{{ risk:.2f }}`."""

from theorylab.model.regex import regex

_FORMATTED = regex(r"(?s)(.+?):\s*([<>^]?[+]?\d{0,2},?(?:\.\d{1,2})?[defgEFG%]?)")


def split_format(expression: str) -> tuple[str, str]:
    """The expression's Python, and its format, which is empty if it has none."""
    split = _FORMATTED.fullmatch(expression.strip())
    return (split[1].strip(), split[2]) if split else (expression.strip(), "")
