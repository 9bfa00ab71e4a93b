"""MyST's references: their labels, and link texts with placeholders, such as "Fig. %s"."""

import re

from theorylab.model.nodes import Fragment, Phrase

EQUATION = "equation-"
"""The prefix that selects an equation, since Sphinx lets one share a label with a section."""

NUMBER = re.compile(r"%s(?![A-Za-z])|\{(?:number|(name))\}")
_NUMBERED = re.compile(r"\((.+)\)|\S+ ([\dA-Z][\d.]*(?:\([a-z]\))?)")


def filled(content: Fragment, target: Phrase) -> Fragment:
    """Fills the placeholders. A target with no number, such as a heading, gives its text."""
    match = _NUMBERED.fullmatch(target.text)
    number = match[1] or match[2] if match else target.text
    return Fragment(
        NUMBER.sub(lambda gap: target.text if gap[1] else number, x) if isinstance(x, str) else x
        for x in content
    )
