"""BibTeX files, read with pybtex. Only a lesson that cites something imports this."""

import re
from functools import cached_property, lru_cache

from pybtex.bibtex.utils import split_name_list
from pybtex.database import Entry, Person
from pybtex.database.input.bibtex import Parser, UndefinedMacro
from pybtex.exceptions import PybtexError

from theorylab.load.tex_text import plain
from theorylab.model.frozen import frozen
from theorylab.model.regex import regex
from theorylab.model.sources import Text

_MATHS = regex(r"(?<!\\)\$([^$]++)\$")
EAST_ASIAN = "\u3040-\u9fff\uac00-\ud7a3"
_OWN_FIELDS = ("title", "doi", "url")

Fault = tuple[str, int, str]
"""A file's path, a line in it, and the cause."""


@frozen
class Name:
    family: str
    given: str = ""


class Work:
    def __init__(self, entry: Entry, path: str, line: int) -> None:
        self.key: str = entry.key
        self.entry, self.path, self.line = entry, path, line

    def inherit(self, parent: "Work") -> None:
        """Takes the fields that it lacks from the volume that its `crossref` names."""
        own = (*_OWN_FIELDS, "year", "date") if self.year else _OWN_FIELDS
        for name, value in [*parent.entry.fields.items(), ("booktitle", parent.raw("title"))]:
            if name.lower() not in own:
                self.entry.fields.setdefault(name, value)

    def raw(self, *fields: str) -> str:
        """The raw value of the first of these fields that the entry has."""
        return next((str(x) for name in fields if (x := self.entry.fields.get(name))), "")

    def text(self, *fields: str) -> str:
        return "".join(self.with_formulas(*fields))

    def with_formulas(self, *fields: str) -> list[str]:
        """The field split into alternating plain text and TeX formulas, starting with text."""
        parts = _MATHS.split(self.raw(*fields))
        return [part if index % 2 else plain(part) for index, part in enumerate(parts)]

    @cached_property
    def authors(self) -> list[Name]:
        return [_name(x) for x in split_name_list(self.raw("author", "editor")) if x]

    @property
    def year(self) -> str:
        return self.text("year") or self.raw("date")[:4]


class _Reader(Parser):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(person_fields=[])
        self.faults: list[Text] = []

    def handle_error(self, error: PybtexError) -> None:
        cause = str(error.args[0])
        if isinstance(error, UndefinedMacro):
            cause = f"no @string defines '{cause}'"
        self.faults.append(Text(cause, getattr(error, "lineno", None) or 1))


@lru_cache(maxsize=8)
def read_bibtex(*files: tuple[str, str]) -> tuple[dict[str, Work], list[Fault]]:
    """Reads pairs of a path and its text. Returns the works by lower-case key, and the errors.

    The first entry with a key is the one that counts. A bad entry does not affect the others.
    """
    reader = _Reader()
    works: dict[str, Work] = {}
    faults: list[Fault] = []
    for path, source in files:
        line = 1
        for chunk in re.split(r"(?m)^(?=[ \t]*@\w+ *[{(])", source):
            for entry in _entries(reader, chunk):
                first = works.setdefault(entry.key.lower(), Work(entry, path, line))
                if first.path == path and first.entry != entry:
                    cause = f"'{entry.key}' is already the key of the work on line {first.line}"
                    faults.append((path, line, f"{cause}, which is cited in this one's place"))
            faults += [(path, line + x.line - 1, x.value) for x in reader.faults]
            line += chunk.count("\n")
    for work in works.values():
        if parent := works.get((key := work.raw("crossref")).lower()):
            work.inherit(parent)
        elif key:
            faults.append((work.path, work.line, f"no entry has the crossref's key '{key}'"))
    return works, faults


def _entries(reader: _Reader, chunk: str) -> list[Entry]:
    reader.data, reader.faults = type(reader.data)(), []
    try:
        # BibTeX has no % comments, but people write them, and an @ in one would start an entry.
        reader.parse_string(re.sub(r"(?m)^[ \t]*%.*", "", chunk))
    except PybtexError as error:
        reader.handle_error(error)
    except RecursionError:
        reader.faults.append(Text("braces are nested too deeply", 1))
    return list(reader.data.entries.values())


def _name(written: str) -> Name:
    # People write these in either order, and citing the whole name is right for both.
    if re.fullmatch(f"[{EAST_ASIAN} ]+", written):
        return Name(written)
    try:
        person = Person(written)
    except PybtexError:  # It has too many commas, and is probably a list without "and".
        return Name(plain(written))
    family = [*person.prelast_names, *person.last_names]
    given = [*person.first_names, *person.middle_names]
    return Name(plain(" ".join(family)), plain(" ".join(given)))
