"""The registry of the parser's extensions. Each is imported only when a text needs it."""

import pkgutil
import re

from theorylab.markup.parser import Extension, Parser
from theorylab.model.regex import regex

# A directive, a role, or a target.
MYST = regex(r"``` ?\{\w|~~~ ?\{\w|::: ?\{\w|\{(?<!`\{)[\w:+-]++\}`|\)=[ \t]*$", re.MULTILINE)
CAPTION = regex(r"\n[ >]*+(?:[Tt]able)?: |\A(?:[Tt]able)?: ")
# Each extension's class and a regex that detects its syntax, in the order in which they are tried.
EXTENSIONS: dict[str, tuple[str, re.Pattern[str] | None]] = {
    "quarto": ("quarto:Quarto", regex(r"\{python")),
    "myst": ("myst:Myst", MYST),
    "citations": ("extensions.citations:Citations", regex("@")),
    "captions": ("extensions.captions:Captions", CAPTION),
    "imported": ("extensions.imported:Imported", None),
}


def extensions_for(source: str, parser: Parser) -> list[Extension]:
    dialect = parser.dialect
    return [
        pkgutil.resolve_name(f"theorylab.markup.{path}")(parser)
        for name, (path, sign) in EXTENSIONS.items()
        if name in dialect.extensions or (dialect.borrows_syntax and sign and sign.search(source))
    ]
