"""Pandoc's citations: `[see @key, p. 3; @other]`, `[-@key]` and `@key`."""

from typing import Literal
from xml.etree.ElementTree import Element, SubElement

from theorylab.markup.inline.scanner import as_span
from theorylab.markup.parser import Extension, Inline, Parser
from theorylab.model.frozen import frozen
from theorylab.model.regex import regex

# Hangul may only open a key, as in @김2020, since after one it is a particle.
_WORD = "[0-9A-Z_a-zÀ-ÖØ-öø-ԯḀ-ỿ]++"
_PLAIN_KEY = rf"(?:[가-힣]++(?=\d{{4}}))?{_WORD}(?:[:.#$%&+?~/-]{_WORD})*+"
KEY = rf"@(?:\{{(?P<braced>[^{{}}\s]++)\}}|(?P<key>{_PLAIN_KEY}))"
GROUP = regex(r"\[(?=[^\[\]@]{0,200}+@)(?P<inside>[^\[\]]{2,1000}+)\](?![({]|\[(?!\^))")
ITEM = regex(rf"(?P<before>[^@]*?)(?<![\w`])(?P<minus>-)?{KEY}(?P<after>[^@]*+)")
_NAMED = regex(rf"(?<![A-Za-z0-9_./\\]){KEY}(?: \[(?P<after>[^\[\]@^]{{1,60}}+)\](?![(\[{{]))?")

Form = Literal["aside", "sentence", "bare", "year", "author"]
"""A citation's form. In order, these give: (Kim, 2020); Kim (2020); Kim, 2020; 2020; Kim."""


@frozen
class Cited:
    key: str
    before: str = ""
    after: str = ""
    has_author: bool = True


class Citations(Extension):
    marks = r"\[(?=[^\[\]@]{0,200}+@)|(?<![A-Za-z0-9_])@"

    def inline(self, text: str, at: int, line: int) -> Inline | None:
        is_expected = self.context.has_bibliography or self.dialect.always_cites
        if group := GROUP.match(text, at):
            items = [ITEM.fullmatch(item) for item in group["inside"].split(";")]
            works = [
                Cited(x["key"] or x["braced"], x["before"], x["after"], not x["minus"])
                for x in items
                if x
            ]
            if len(works) < len(items) or group["inside"].lower() in self.parser.references:
                return None
            if is_expected:
                return [citation(self.parser, works, "aside", group[0], line)], group.end()
            cause = f"{group[0][:60]} is shown as it is, since there is no bibliography"
            self.report.warn(line, f"{cause}; name a .bib file under 'bibliography' in site.yml")
        elif (is_expected or self.dialect.has_all_of_myst) and (named := _NAMED.match(text, at)):
            after = f", {named['after']}" if named["after"] else ""
            work = Cited(named["key"] or named["braced"], after=after)
            element = citation(self.parser, [work], "sentence", named[0], line)
            if not self.dialect.always_cites:
                element.set("doubtful", "true")  # It may be a label, or somebody's handle.
            return [element], named.end()
        return None


def citation(parser: Parser, works: list[Cited], form: Form, source: str, line: int) -> Element:
    """A `citation` element. Each `work` child holds the text before and after that work."""
    element = Element("citation", form=form, source=source, line=str(line))
    element.text = source  # For an image's alt text, which is read before any citation is written.
    for work in works:
        item = SubElement(element, "work", key=work.key)
        if not work.has_author:
            item.set("year-only", "true")
        item.extend([as_span(text.strip(), line, parser) for text in (work.before, work.after)])
    return element
