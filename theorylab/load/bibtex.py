"""BibTeX files, read with pybtex. Only a lesson that cites something imports this."""

import re
from functools import cached_property, lru_cache

from pybtex.bibtex.utils import split_name_list
from pybtex.database import Entry, Person
from pybtex.database.input.bibtex import Parser, UndefinedMacro, month_names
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
_Strings = tuple[tuple[str, str], ...]
"""The name and the text of each `@string` so far."""


@frozen
class Name:
    family: str
    given: str = ""


class Work:
    def __init__(self, entry: Entry, path: str, line: int) -> None:
        self.key: str = entry.key
        self.path, self.line = path, line
        self.fields: dict[str, str] = {x.lower(): y for x, y in entry.fields.items()}

    def inherit(self, parent: "Work") -> None:
        """Takes the fields that it lacks from the volume that its `crossref` names."""
        own = (*_OWN_FIELDS, "year", "date") if self.year else _OWN_FIELDS
        for name, value in [*parent.fields.items(), ("booktitle", parent.raw("title"))]:
            if name not in own:
                self.fields.setdefault(name, value)

    def raw(self, *fields: str) -> str:
        """The raw value of the first of these fields that the entry has."""
        return next(filter(None, map(self.fields.get, fields)), "")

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
    def __init__(self, strings: _Strings) -> None:
        super().__init__(person_fields=[], macros=dict(strings))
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
    strings: _Strings = tuple(month_names.items())
    works: dict[str, Work] = {}
    faults: list[Fault] = []
    for path, source in files:
        entries, errors, strings = _parsed(source, strings)
        faults += [(path, x.line, x.value) for x in errors]
        for line, entry in entries:
            work = Work(entry, path, line)
            first = works.setdefault(work.key.lower(), work)
            if first.path == path and first.fields != work.fields:
                cause = f"'{work.key}' is already the key of the work on line {first.line}"
                faults.append((path, line, f"{cause}, which is cited in this one's place"))
    for work in works.values():
        if parent := works.get((key := work.raw("crossref")).lower()):
            work.inherit(parent)
        elif key:
            faults.append((work.path, work.line, f"no entry has the crossref's key '{key}'"))
    return works, faults


# Lessons with files of their own still share the course's, which may be large.
@lru_cache(maxsize=8)
def _parsed(source: str, strings: _Strings) -> tuple[list[tuple[int, Entry]], list[Text], _Strings]:
    reader, entries, errors, line = _Reader(strings), [], [], 1
    for chunk in re.split(r"(?m)^(?=[ \t]*@\w+ *[{(])", source):
        reader.data, reader.faults = type(reader.data)(), []
        try:
            # BibTeX has no % comments, but people write them, and an @ in one would start an entry.
            reader.parse_string(re.sub(r"(?m)^[ \t]*%.*", "", chunk))
        except PybtexError as error:
            reader.handle_error(error)
        except RecursionError:
            reader.faults.append(Text("braces are nested too deeply", 1))
        entries += [(line, x) for x in reader.data.entries.values()]
        errors += [Text(x.value, line + x.line - 1) for x in reader.faults]
        line += chunk.count("\n")
    return entries, errors, tuple(reader.macros.items())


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
