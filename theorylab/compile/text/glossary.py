"""Finds a glossary's entries, and gives each an id."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from theorylab.compile.converter import Converter, outside_formulas, reference_of
from theorylab.compile.state import LessonState
from theorylab.compile.text.anchors import slug
from theorylab.model.terms import Term

Entry = tuple[Element, Element, Element]
"""The elements that hold an entry's id, its name and its meaning."""


def terms(state: LessonState, convert: Converter, body: Element, *, whole: bool) -> list[Term]:
    """The glossary terms on the `whole` page, or else inside elements with the class `glossary`."""
    marked = (x for x in body.iter() if "glossary" in x.get("class", "").split())
    entries = (entry for root in ([body] if whole else marked) for entry in _entries(root))
    return [_term(state, convert, x) for x in entries if convert.text(x[1]).strip()]


def _entries(root: Element) -> Iterator[Entry]:
    for element in root.iter():
        if element.tag == "tr" and len(element) > 1 and element[1].tag == "td":
            yield element, element[0], element[1]
        elif element.tag == "dl":
            for place, name in enumerate(element):
                if name.tag == "dt":
                    meanings = (x for x in element[place:] if x.tag == "dd")
                    yield name, name, next(meanings, name)
        elif element.tag in ("li", "p") and _opens_in_bold(element):
            yield element, element[0], element


def _opens_in_bold(element: Element) -> bool:
    return len(element) > 0 and element[0].tag == "strong" and not (element.text or "").strip()


def _term(state: LessonState, convert: Converter, entry: Entry) -> Term:
    holder, name, meaning = entry
    written = convert.phrase(name).text
    title = " ".join(_name(convert, name).split()).rstrip(".: ")
    formulas = [convert.text(x) for x in name.iter("formula")]
    if not holder.get("id"):
        # The mark of a subscript is not part of a symbol's id.
        words = title.replace("_", "") if formulas or name.findall(".//sub") else title
        holder.set("id", state.free_id(f"term-{slug(words).strip('-')}"))
    state.named[holder.attrib["id"]] = name
    is_symbol = bool(formulas) and not re.search(r"\w", outside_formulas(name))
    parts = [title, *re.split(r"[,;()]", title)] if not formulas else [title]
    links = [x for part in (meaning, holder) for x in part.iter("a") if _leaves_page(x)]
    text = convert.phrase(meaning).text
    return Term(
        id=holder.attrib["id"],
        title=title,
        names=[x for x in dict.fromkeys(map(str.strip, formulas if is_symbol else parts)) if x],
        meaning=text.removeprefix(written).lstrip(".:–— ") if meaning is holder else text,
        is_symbol=is_symbol,
        source=reference_of(links[-1]) if links else None,
    )


def _name(convert: Converter, element: Element, before: str = "") -> str:
    """The text so far of a term's name, with this part of it added."""
    # A link without words of its own points to where the term is defined, and is not its name.
    is_pointer = element.tag == "a" and not len(element) and not element.text
    if is_pointer and before.strip() and before[-1].isspace():
        return before.rstrip()
    if not len(element) or element.tag in ("sub", "sup"):
        return before + convert.text(element)
    text = before + (element.text or "")
    for child in element:
        text = _name(convert, child, text) + (child.tail or "")
    return text


def _leaves_page(link: Element) -> bool:
    return not re.match(r"#|\w+:|$", link.get("href", ""))
