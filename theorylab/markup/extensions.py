"""The registry of extensions, and which of them a text needs."""

import re
from importlib import import_module

from theorylab.markup.dialect import Dialect
from theorylab.markup.extension import Extension
from theorylab.model.regex import regex

BOOKS = ("myst", "quarto")
IMPORTED = ("jupyter", *BOOKS)
# A directive, a role, or a target.
MYST = regex(r"``` ?\{\w|~~~ ?\{\w|::: ?\{\w|\{(?<!`\{)[\w:+-]++\}`|\)=[ \t]*$", re.MULTILINE)
# Its module and class, the flavours that always have it, and what calls for it outside a book.
EXTENSIONS: list[tuple[str, str, tuple[str, ...], re.Pattern[str] | None]] = [
    ("quarto", "Quarto", ("quarto",), regex(r"\{python")),
    ("myst", "Myst", ("myst",), MYST),
    ("citations", "Citations", BOOKS, regex("@")),
    ("captions", "Captions", BOOKS, regex(r"\n[ >]*+(?:[Tt]able)?: |\A(?:[Tt]able)?: ")),
    ("imported", "Imported", IMPORTED, None),
]


def extensions_for(source: str, dialect: Dialect) -> list[Extension]:
    flavour = dialect.context.flavour
    return [
        getattr(import_module(f"theorylab.markup.{module}"), name)(dialect)
        for module, name, flavours, sign in EXTENSIONS
        if flavour in flavours or (flavour not in BOOKS and sign and sign.search(source))
    ]
