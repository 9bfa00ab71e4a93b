"""What is common to the books of all other tools."""

from dataclasses import field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from theorylab.load.outline import Entry
from theorylab.model.frozen import frozen
from theorylab.model.sources import Flavour


@frozen
class Book:
    flavour: Flavour | None = None
    """How its .md files and its notebooks' text are written."""
    settings: dict[str, Any] = field(default_factory=dict)
    """Under the names that site.yml has for them."""
    outline_file: str = ""
    entries: list[Entry] = field(default_factory=list)
    front_page: str = ""
    only_outlined: bool = False
    """Whether a file outside the outline is no page at all, rather than an unlisted one."""
    excluded: list[str] = field(default_factory=list)

    @cached_property
    def outlined(self) -> set[str]:
        paths = {entry.file.value for top in self.entries for entry, _ in top.walk()}
        return paths | {self.front_page} if self.front_page else paths

    def leaves_out(self, path: str) -> bool:
        if path in self.outlined:
            return False
        patterns = (x.removeprefix("**/").rstrip("/") for x in self.excluded)
        return self.only_outlined or any(
            fnmatchcase(f"/{path}/", f"*/{pattern}/*") for pattern in patterns
        )
