"""Highlights code with Pygments."""

from functools import cache

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

# Longer code is not highlighted, since some lexers take quadratic time.
HIGHLIGHTED_CHARACTERS = 50_000
FORMATTER: "HtmlFormatter[str]" = HtmlFormatter(nowrap=True, classprefix="code-")


def code_block(code: str, language: str) -> Markup:
    lexer = _lexer(language) if len(code) <= HIGHLIGHTED_CHARACTERS else None
    html = Markup(highlight(code, lexer, FORMATTER)) if lexer else escape(code)
    return Markup('<pre tabindex="0"><code>{}</code></pre>').format(html.rstrip("\n"))


@cache
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False) if language else None
    except ClassNotFound:
        return None
