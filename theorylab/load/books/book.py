"""The settings and outline of another tool's project, in one form for all the tools."""

import posixpath
from dataclasses import field, replace
from functools import cached_property
from typing import Any

from theorylab.load.outline import Entry, paths_in
from theorylab.model.dialects import Dialect
from theorylab.model.folder import beside
from theorylab.model.frozen import frozen


@frozen
class Book:
    dialect: Dialect | None = None
    """The dialect of the book's .md files and of its notebooks' text cells."""
    settings: dict[str, Any] = field(default_factory=dict)
    """The book's settings, keyed by their names in site.yml."""
    outline_file: str = ""
    entries: list[Entry] = field(default_factory=list)
    front_page: str = ""
    left_out: set[str] = field(default_factory=set)
    """The files that the tool excludes. Other files outside the outline become unlisted pages."""
    drafts: set[str] = field(default_factory=set)
    metadata: dict[str, dict[str, str]] = field(default_factory=dict)
    """Page options, keyed by the path prefix that they apply to."""

    @cached_property
    def outlined(self) -> set[str]:
        paths = paths_in(self.entries)
        return paths | {self.front_page} if self.front_page else paths

    def metadata_for(self, path: str) -> dict[str, str]:
        starts = sorted(filter(path.startswith, self.metadata))
        return {key: text for start in starts for key, text in self.metadata[start].items()}

    def with_outline(self, entries: list[Entry]) -> "Book":
        """The book with site.yml's outline, whose pages and translations are never excluded."""
        book = replace(self, entries=entries)
        stems = {_stem(beside("", path)) for path in book.outlined}
        left_out = {x for x in self.left_out if not {_stem(x), _stem(_stem(x))} & stems}
        return replace(book, left_out=left_out)


def _stem(path: str) -> str:
    return posixpath.splitext(path)[0]
