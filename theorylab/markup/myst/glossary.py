"""A glossary: terms at the margin, and under them a meaning, indented or after a colon."""

import re
import textwrap
from xml.etree.ElementTree import Element

from theorylab.markup.extensions import shapes
from theorylab.markup.myst.directive import Directive
from theorylab.model.regex import regex
from theorylab.model.sources import Text

_ENTRY = regex(r"(?P<term>[^\s:].*)\n|(?P<meaning>(?:[ \t:].*\n|\n)++)")
_MARKS = regex(r"\]\(.*\)|[*`\[]")


def glossary(directive: Directive) -> Element:
    listed, line = Element("dl", {"class": "glossary"}), directive.body.line
    for entry in _ENTRY.finditer(directive.body.value):
        if entry["term"]:
            term = shapes.words("dt", Text(entry["term"].partition(" : ")[0], line))
            term.attrib |= {"id": term_id(_MARKS.sub("", term.text or "")), "line": str(line)}
            listed.append(term)
        elif entry[0].strip():
            meaning = Text(textwrap.dedent(re.sub("(?m)^:", " ", entry[0])), line)
            listed.append(shapes.holding("dd", shapes.parsed(meaning, directive.parser)))
        line += entry[0].count("\n")
    return listed


def term_id(term: str) -> str:
    return shapes.anchor(f"term-{term.strip().lower()}")
