"""What is common to the books of all other tools."""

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
    """How its .md files and its notebooks' text are written."""
    settings: dict[str, Any] = field(default_factory=dict)
    """Under the names that site.yml has for them."""
    outline_file: str = ""
    entries: list[Entry] = field(default_factory=list)
    front_page: str = ""
    left_out: set[str] = field(default_factory=set)
    """The files of which the tool makes no page. Any other outside the outline is unlisted."""
    drafts: set[str] = field(default_factory=set)
    metadata: dict[str, dict[str, str]] = field(default_factory=dict)
    """By the start of the paths that it holds for."""

    @cached_property
    def outlined(self) -> set[str]:
        paths = paths_in(self.entries)
        return paths | {self.front_page} if self.front_page else paths

    def metadata_for(self, path: str) -> dict[str, str]:
        starts = sorted(filter(path.startswith, self.metadata))
        return {key: text for start in starts for key, text in self.metadata[start].items()}

    def with_outline(self, entries: list[Entry]) -> "Book":
        """What site.yml names is a page in any language, whatever the tool's settings say."""
        book = replace(self, entries=entries)
        stems = {_stem(beside("", path)) for path in book.outlined}
        left_out = {x for x in self.left_out if not {_stem(x), _stem(_stem(x))} & stems}
        return replace(book, left_out=left_out)


def _stem(path: str) -> str:
    return posixpath.splitext(path)[0]
