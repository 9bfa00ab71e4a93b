"""Turns citations into author-year links, and lists the cited works."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from string import ascii_lowercase
from xml.etree.ElementTree import Element, SubElement

from theorylab.compile.converter import outside_formulas
from theorylab.compile.state import LessonState
from theorylab.compile.text import works as style
from theorylab.load.bibtex import Work, read_bibtex
from theorylab.markup.schema import FOOTNOTES, HEADINGS
from theorylab.model.folder import composed
from theorylab.model.lines import line_of
from theorylab.model.problems import SourceError

Cited = tuple[set[str], list[str]]
"""The keys that a lesson cites, and the paths of its BibTeX files."""


def cite(state: LessonState, body: Element, paths: list[str], in_course: Iterator[Cited]) -> None:
    """Links the citations, and fills in the list of references.

    `in_course` yields what each lesson cites. It is consumed only for a page that has a
    list of references but no citations.
    """
    known = _read(state, paths)
    citations = [x for x in body.iter("citation") if _is_known(state, x, known)]
    if state.file.dialect.has_all_of_myst:
        linked = set(body.iterfind(".//a//computed"))
        for unknown in set(body.iterfind(".//computed[@doubtful]")) - linked:
            unknown.set("doubtful", "label")
    keys = {item.attrib["key"].lower() for x in citations for item in x.iterfind("work")}
    lists = body.findall(".//block[@name='references']")
    if any(x.find("block-option[@name='all']") is not None for x in lists):
        keys |= known.keys()
    elif lists and not keys:
        cited = list(in_course)
        keys = {key for own, _ in cited for key in own}
        for files in dict.fromkeys(tuple(files) for _, files in cited):
            known = _read(state, files) | known
    works = sorted((known[key] for key in keys & known.keys()), key=style.order)
    years = _years(state, works)
    for citation in citations:
        _write(state, citation, known, years)
    if works and not lists:
        lists = [_append_list(state, body)]
    for index, listed in enumerate(lists):
        listed.tag, listed.attrib = "ul" if works and not index else "span", {"class": "references"}
        entries = (_entry(state, work, years[work], line_of(listed)) for work in works)
        listed[:] = [] if index else list(entries)


def _read(state: LessonState, paths: Iterable[str]) -> dict[str, Work]:
    files = []
    for path in dict.fromkeys(paths):
        try:
            files.append((path, composed(state.read(path))))
        except SourceError as error:
            state.report.problems.extend(error.problems)
    works, faults = read_bibtex(*files)
    for path, line, cause in faults:
        state.report_in(path).warn(line, f"bad BibTeX: {cause}")
    return works


def _entry(state: LessonState, work: Work, year: str, line: int) -> Element:
    item = style.entry(work, year, line, state.strings)
    if command := re.search(r"\\.[A-Za-z]*", outside_formulas(item)):
        cause = f"'{work.key}' is shown with {command[0]} in it; write plain text, or use $…$"
        state.report_in(work.path).warn(work.line, cause)
    return item


def _is_known(state: LessonState, citation: Element, known: dict[str, Work]) -> bool:
    """Reports unknown keys. Returns False, and restores the text, if this may not be a citation."""
    unknown = [x.attrib["key"] for x in citation if x.attrib["key"].lower() not in known]
    if unknown and citation.get("doubtful"):
        citation.tag, citation.text = "computed", citation.attrib["source"]
        citation[:] = []
        return False
    for key in unknown:
        hint = state.hint(key.lower(), known)
        state.report.error(line_of(citation), f"the bibliography has no '{key}'{hint}")
    return True


def _years(state: LessonState, works: list[Work]) -> dict[Work, str]:
    """Each work's year, with a letter added (2020a, 2020b) where citations would be identical."""
    years = {}

    def cited_as(work: Work) -> tuple[str, str]:
        return style.authors_in_short(work, state.strings), work.year or state.strings["undated"]

    for (_, year), group in groupby(sorted(works, key=cited_as), cited_as):
        alike = list(group)
        for index, work in enumerate(alike):
            years[work] = year + ascii_lowercase[index % 26] * (len(alike) > 1)
    return years


def _write(
    state: LessonState, citation: Element, known: dict[str, Work], years: dict[Work, str]
) -> None:
    form, line, items = citation.attrib["form"], citation.attrib["line"], list(citation)
    citation.tag, citation.attrib, citation[:] = "span", {"class": "citation"}, []
    citation.text = "(" * (form == "aside")
    for item in items:
        before, after = item
        if len(before) or before.text:
            before.tail = " "
            citation.append(before)
        if work := known.get(item.attrib["key"].lower()):
            link = SubElement(citation, "a", href=f"#{style.anchor(work)}", line=line)
            authors, year = style.authors_in_short(work, state.strings), years[work]
            forms = {"sentence": f"{authors} ({year}", "author": authors, "year": year}
            link.text = year if item.get("year-only") else forms.get(form, f"{authors}, {year}")
        else:
            link = SubElement(citation, "span")
            link.text = item.attrib["key"]
        closing = ")" * (form == "sentence" and bool(work))
        if len(after) or after.text:
            link.tail = "" if (after.text or "").startswith(",") else ", "
            after.tail = closing
            citation.append(after)
        else:
            link.text += closing
        ending = "; " if item is not items[-1] else ")" * (form == "aside")
        citation[-1].tail = (citation[-1].tail or "") + ending


def _append_list(state: LessonState, body: Element) -> Element:
    """Adds a reference list before the footnotes, with a heading unless the text ends in one."""
    end = len(body) - (len(body) > 0 and body[-1].get("class") == FOOTNOTES)
    listed = Element("ul")
    body.insert(end, listed)
    if not end or body[end - 1].tag not in HEADINGS:
        heading = Element("h2")
        heading.text = state.strings["references"]
        body.insert(end, heading)
    return listed
