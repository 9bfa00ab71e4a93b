"""How a work is named in a citation and written in the list of references."""

import re
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from theorylab.load.bibtex import EAST_ASIAN, Name, Work
from theorylab.markup.schema import WORK_PREFIX
from theorylab.model.sources import Strings

MOST_AUTHORS = 10


def anchor(work: Work) -> str:
    return WORK_PREFIX + re.sub(r"[\s#%]", "-", work.key)


def order(work: Work) -> tuple[object, ...]:
    names = [x.family.casefold() for x in work.authors] or [work.text("title").casefold()]
    return names, work.year, work.text("title"), work.key


def authors_in_short(work: Work, strings: Strings) -> str:
    names = [name.family for name in work.authors]
    if not names:
        return work.text("organization", "institution", "shorttitle", "title") or work.key
    if len(names) == 1:
        return names[0]
    pattern = strings["two_authors" if len(names) == 2 and names[1] != "others" else "many_authors"]
    return pattern.replace("{first}", names[0]).replace("{second}", names[1])


def entry(work: Work, year: str, line: int, strings: Strings) -> Element:
    item = Element("li", id=anchor(work), line=str(line))
    names = [_in_full(x) for x in work.authors[:MOST_AUTHORS] if x.family != "others"]
    authors = ", ".join(names) or work.text("organization", "institution")
    if len(names) < len(work.authors):
        authors = strings["many_authors"].replace("{first}", authors)
    item.text = f"{authors} ({year}). ".lstrip()
    container = work.text("journal", "journaltitle", "booktitle")
    title = SubElement(item, "span" if container else "cite")
    title.text, *rest = work.with_formulas("title")
    for tex, words in zip(rest[::2], rest[1::2], strict=True):
        formula = SubElement(title, "formula", line=str(line), work=work.key)
        formula.text, formula.tail = tex, words
    title.tail = " " if work.text("title").endswith((".", "?", "!")) else ". "
    if container:
        volume, issue = work.text("volume"), work.text("number", "issue")
        place = [volume + f"({issue})" * bool(issue), work.text("pages").replace("-", "–")]
        name = SubElement(item, "cite")
        name.text, name.tail = container, "".join(f", {x}" for x in place if x) + ". "
    is_article = work.raw("journal", "journaltitle")
    publisher = "" if is_article else work.text("publisher", "school", "institution")
    for detail in filter(None, [publisher, work.text("howpublished"), work.text("note")]):
        item[-1].tail = f"{item[-1].tail}{detail.rstrip('.')}. "
    if address := _address(work):
        SubElement(item, "a", href=address, line=str(line)).text = address.partition("://")[2]
    return item


def _in_full(name: Name) -> str:
    """A full name. Korean, Chinese and Japanese names put the family name first, with no space."""
    if re.fullmatch(f"[{EAST_ASIAN}]+", name.family + name.given):
        return name.family + name.given
    return f"{name.given} {name.family}".strip()


def _address(work: Work) -> str:
    doi, url = (re.sub(r"\\url|[\\{}\s]", "", work.raw(x)) for x in ("doi", "url"))
    if found := re.search(r"10\.\d+/.+", doi):
        return f"https://doi.org/{quote(found[0], safe='/:;()%')}"
    if url.startswith(("http://", "https://")):
        return url
    is_arxiv = work.raw("archiveprefix", "eprinttype").lower() == "arxiv" and work.raw("eprint")
    return f"https://arxiv.org/abs/{quote(work.raw('eprint'))}" if is_arxiv else ""
