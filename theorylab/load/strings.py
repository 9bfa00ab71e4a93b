"""Loads the interface strings, which have one file for each language."""

from functools import lru_cache, partial

import yaml

from theorylab.load.fields import Fields
from theorylab.locations import SITE_TEMPLATES
from theorylab.model.problems import Report
from theorylab.model.regex import regex
from theorylab.model.sources import Strings

PLACEHOLDER = regex(r"\{\w+\}")


def built_in(language: str) -> Strings | None:
    file = SITE_TEMPLATES / "strings" / f"{language.partition('-')[0]}.yml"
    return _parsed(file.read_text(encoding="utf-8")) if file.exists() else None


def interface_strings(language: str, authors: str, report: Report) -> Strings:
    """A language's strings: the author's, else the built-in translation, else English."""
    english = built_in("en") or {}
    fields = Fields(authors, report)

    def string(usual: str, node: yaml.Node) -> str:
        text, known = fields.text(node), PLACEHOLDER.findall(usual)
        for name in (x for x in PLACEHOLDER.findall(text) if x not in known):
            has = " and ".join(known) or "no placeholder"
            fields.doubt(node, f"{name} is shown as it is, since this string has {has}")
        return text

    changes = fields.read({key: partial(string, usual) for key, usual in english.items()})
    return english | (built_in(language) or {"language": language}) | changes


@lru_cache(maxsize=8)
def _parsed(source: str) -> Strings:
    # The built-in files need no line numbers for errors, so the much faster libyaml can read them.
    strings: Strings = yaml.load(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return strings
