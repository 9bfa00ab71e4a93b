"""A lesson's entry in the search index."""

import json
from typing import TypedDict
from urllib.parse import quote

from theorylab.model.terms import Introduced


class SearchPage(TypedDict):
    """A lesson's searchable text. A passage is an id, a heading, a text and its new terms."""

    address: str
    title: str
    summary: str
    passages: list[tuple[str, str, str, list[str]]]


def search_page(
    address: str,
    title: str,
    summary: str,
    passages: list[tuple[str, str, str]],
    introduced: list[Introduced],
) -> bytes:
    phrases: dict[str, list[str]] = {}
    for term in introduced:
        phrases.setdefault(term.section, []).append(term.phrase)
    page = SearchPage(
        address=quote(address),
        title=title,
        summary=summary,
        passages=[(*passage, phrases.get(passage[0], [])) for passage in passages],
    )
    return json.dumps(page, ensure_ascii=False, separators=(",", ":")).encode()
