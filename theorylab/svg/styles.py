"""Removes from CSS whatever would load a file, and keeps the rest.

Strings and comments are searched too, so nothing depends on where a browser thinks they end.
"""

import re
from collections.abc import Callable

from theorylab.model.regex import regex

_FLAGS = re.ASCII | re.IGNORECASE | re.VERBOSE
_ESCAPE = regex(r"\\(?:([0-9a-f]{1,6})(?:\r\n|\s)?|(.))", _FLAGS)
_REQUEST = regex(
    r"""url\(\s*+(?:"(?P<double>[^"]*+)"|'(?P<single>[^']*+)'|(?P<bare>[^()"']*+))\s*+\)
      | (?P<rule>@import(?:"[^"]*+"|'[^']*+'|\([^()]*+\)|[^;])*+;?)
      | (?:url|src|image|image-set)\(""",
    _FLAGS,
)


def without_requests(css: str, kept_as: Callable[[str], str | None]) -> tuple[str, bool]:
    """The CSS without its requests, and whether any were removed.

    `kept_as` returns the URL to keep in place of a given one, or None to remove it.
    """
    had_any = False

    def replacement(request: re.Match[str]) -> str:
        nonlocal had_any
        address = request["double"] or request["single"] or request["bare"] or ""
        kept = kept_as(address)
        if kept and not _REQUEST.search(kept):
            return request[0] if kept == address else f'url("{kept}")'
        had_any = True
        # An empty data: URL fails to load, as the original would in an image, so the same fallback
        # applies.
        return " " if request["rule"] else "url(data:,)" if address else "left-out("

    plain = _ESCAPE.sub(_unescaped_if_a_letter, css)
    cleaned = _REQUEST.sub(replacement, plain)
    return css if cleaned == plain else cleaned, had_any


def _unescaped_if_a_letter(escape: re.Match[str]) -> str:
    character = chr(min(int(escape[1], 16), 128)) if escape[1] else escape[2]
    if character.isascii() and (character.isalpha() or character == "-"):
        return character
    # The space keeps a letter that follows from being read as one more digit.
    return f"\\{escape[1]} " if escape[1] else escape[0]
