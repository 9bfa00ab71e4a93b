"""Turns the TeX of a BibTeX field into plain text."""

import codecs
import re

import latexcodec  # noqa: F401  (It registers the codec.)

from theorylab.model.folder import composed
from theorylab.model.regex import regex

_URL = regex(r"\\url\s*\{([^{}]*)\}")
_STYLE = regex(
    r"\\(?:emph|text(?:it|bf|sc|tt|rm|sf|up|normal)|mbox|it|em|bf|sc|relax)\b *"
    r"|\\noopsort\{[^{}]*\}"
)
_QUOTE = regex(r"\\(?:enquote|mkbibquote)\{((?:[^{}]|\{[^{}]*+\})*+)\}")
_LOGO = regex(r"\\((?:La|Bib)?TeX)\b")
_DOTLESS = regex(r"(\\[`'^\"~=]\s*\{?)\\([ij])\b *")
_ACCENT = regex(r"\\([`'^\"~])\s*([À-ỿ])")
_SYMBOL = regex(r"\\text([a-z]+) ?")
# The codec lacks these symbols, which Zotero writes, and an accent on an accented letter.
_SYMBOLS = {
    **{"quoteleft": "‘", "quoteright": "’", "quotedblleft": "“", "quotedblright": "”"},
    **{"quotesingle": "'", "less": "<", "greater": ">", "bar": "|", "ellipsis": "…"},
}
_ACCENTS = {"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", '"': "\u0308"}


def plain(tex: str) -> str:
    """A command that cannot be turned into text stays as it is."""
    parts = _URL.split(tex)
    return "".join(x.replace("\\", "") if i % 2 else _decoded(x) for i, x in enumerate(parts))


def _decoded(tex: str) -> str:
    text = _LOGO.sub(r"\1", _STYLE.sub("", _QUOTE.sub(r"“\1”", tex)))
    text = _SYMBOL.sub(lambda x: _SYMBOLS.get(x[1], x[0]), _DOTLESS.sub(r"\1\2", text))
    if re.search(r"[\\~`]|--|''", text):
        # The codec drops the spaces at either end, and takes % for a comment.
        core = re.sub(r"(?<!\\)%", r"\\%", text.strip())
        try:
            text = text.replace(text.strip(), codecs.decode(core.encode(), "latex+utf8"))
        except ValueError:
            text = text.replace("\\", "")
    text = re.sub(r"[{}]", "", text).replace("\\$", "$").replace("\\&", "&")
    return composed(_ACCENT.sub(lambda x: x[2] + _ACCENTS[x[1]], text))
