"""A glossary: terms at the margin, and under them a meaning, indented or after a colon."""

import re
import textwrap
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.myst.directive import Directive
from theorylab.model.regex import regex

_ENTRY = regex(r"(?P<term>[^\s:].*)\n|(?P<meaning>(?:[ \t:].*\n|\n)++)")
_MARKS = regex(r"\]\(.*\)|[*`\[]")


def glossary(directive: Directive) -> Element:
    listed, line = Element("dl", {"class": "glossary"}), directive.body.line
    for entry in _ENTRY.finditer(directive.body.value):
        if entry["term"]:
            term = entry["term"].partition(" : ")[0]
            anchor = term_id(_MARKS.sub("", term))
            listed.append(shapes.words("dt", term, line, id=anchor, line=str(line)))
        elif entry[0].strip():
            meaning = textwrap.dedent(re.sub("(?m)^:", " ", entry[0]))
            listed.append(shapes.holding("dd", nested.blocks(meaning, line, directive.parser)))
        line += entry[0].count("\n")
    return listed


def term_id(term: str) -> str:
    return shapes.anchor(f"term-{term.strip().lower()}")
