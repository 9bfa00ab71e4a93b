"""The course map and search index. They are separate files, so pages do not grow with a course."""

from collections.abc import Iterator
from typing import TypedDict
from urllib.parse import quote

from theorylab.model.catalogue import Catalogue, ToLesson
from theorylab.model.lesson import Lesson
from theorylab.render.assets import Asset, hashed_name, script_of
from theorylab.toolchain import bundle
from theorylab.toolchain.cache import digest


class UnitEntry(TypedDict):
    slug: str
    language: str
    number: str
    title: str
    depth: int
    draft: bool


class PartEntry(TypedDict):
    title: str
    units: list[UnitEntry]


class TermEntry(TypedDict):
    """A glossary term. `address` links to its entry, and `source` to where it is introduced."""

    title: str
    names: list[str]
    meaning: str
    symbol: bool
    address: str
    source: str


class CourseMap(TypedDict):
    """A course's units and glossary terms. `search` is the URL of the search index."""

    parts: list[PartEntry]
    terms: list[TermEntry]
    search: str


def course_map(catalogue: Catalogue, language: str, search: Asset) -> bytes:
    parts = [
        PartEntry(title=part.title, units=[_unit(x.lesson, x.depth) for x in part.chapters])
        for part in catalogue.parts[language]
    ]
    terms = list(_terms(catalogue, language))
    return script_of(CourseMap(parts=parts, terms=terms, search=search.path))


def _unit(lesson: Lesson, depth: int) -> UnitEntry:
    return UnitEntry(
        slug=lesson.file.slug,
        language=lesson.file.language,
        number=lesson.number,
        title=lesson.title.text,
        depth=depth,
        draft=lesson.file.is_draft,
    )


def _terms(catalogue: Catalogue, language: str) -> Iterator[TermEntry]:
    for glossary in catalogue.glossaries[language]:
        for term in glossary.terms:
            target = term.source and catalogue.targets[glossary.file.path].get(term.source)
            entry = f"{quote(glossary.file.address)}#{term.id}"
            source = entry
            if isinstance(target, ToLesson):
                source = f"{quote(target.lesson.file.address)}#{target.anchor}"
            yield TermEntry(
                title=term.title,
                names=term.names,
                meaning=term.meaning,
                symbol=term.is_symbol,
                address=entry,
                source=source,
            )


def search_index(catalogue: Catalogue, language: str) -> Asset:
    """The searchable text and the code that searches it, so a page loads neither until asked."""
    pages = [x for x in catalogue.lessons if x.file.language == language and not x.listed]
    lessons = [x for x in (*catalogue.units[language], *pages) if x.file.is_searched]
    digests = [x.text_digest for x in lessons]
    code = bundle("scripts/search/index.ts").read_bytes()
    return Asset(
        hashed_name(f"search-{language}.js", " ".join([digest(code), *digests])),
        lambda: b"theorylabData([%s]);%s" % (b",".join(x.searchable for x in lessons), code),
    )
