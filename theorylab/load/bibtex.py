"""BibTeX files, read with pybtex. Only a lesson that cites something imports this."""

import codecs
import re
from functools import cached_property, lru_cache

import latexcodec  # noqa: F401  (It registers the codec.)
from pybtex.database import Entry, Person
from pybtex.database.input.bibtex import Parser
from pybtex.exceptions import PybtexError

from theorylab.model.folder import composed
from theorylab.model.frozen import frozen
from theorylab.model.regex import regex
from theorylab.model.sources import Text

_MATHS = regex(r"(?<!\\)\$([^$]++)\$")
_STYLE = regex(r"\\(?:emph|text(?:it|bf|sc|tt|rm|sf)|url|mbox|mkbibquote|it|em|bf|sc|relax)\b *")
_LOGO = regex(r"\\((?:La|Bib)?TeX)\b")


@frozen
class Name:
    family: str
    given: str = ""


class Work:
    def __init__(self, entry: Entry) -> None:
        self.key: str = entry.key
        self._entry = entry

    def raw(self, *fields: str) -> str:
        """The raw value of the first of these fields that the entry has."""
        return next((str(x) for name in fields if (x := self._entry.fields.get(name))), "")

    def text(self, *fields: str) -> str:
        return "".join(self.with_formulas(*fields))

    def with_formulas(self, *fields: str) -> list[str]:
        """The field split into alternating plain text and TeX formulas, starting with text."""
        parts = _MATHS.split(self.raw(*fields))
        return [part if index % 2 else _plain(part) for index, part in enumerate(parts)]

    @cached_property
    def authors(self) -> list[Name]:
        people = self._entry.persons.get("author") or self._entry.persons.get("editor") or []
        return [_name(person) for person in people]

    @property
    def year(self) -> str:
        return self.text("year") or self.raw("date")[:4]


class _Reader(Parser):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.faults: list[Text] = []

    def handle_error(self, error: PybtexError) -> None:
        self.faults.append(Text(str(error.args[0]), getattr(error, "lineno", None) or 1))


@lru_cache(maxsize=8)
def read_bibtex(source: str) -> tuple[dict[str, Work], list[Text]]:
    """The works by lower-case key, and the errors. A bad entry does not affect the others."""
    reader = _Reader()
    works: dict[str, Work] = {}
    faults, line = [], 0
    for chunk in re.split(r"(?m)^(?=[ \t]*@\w+ *[{(])", source):
        reader.data = type(reader.data)()
        try:
            # BibTeX has no % comments, but people write them, and an @ in one would start an entry.
            reader.parse_string(re.sub(r"(?m)^[ \t]*%.*", "", chunk))
        except PybtexError as error:
            reader.handle_error(error)
        except RecursionError:
            reader.faults.append(Text("braces are nested too deeply", 1))
        faults += [Text(fault.value, line + fault.line) for fault in reader.faults]
        reader.faults.clear()
        for key, entry in reader.data.entries.items():
            works.setdefault(key.lower(), Work(entry))
        line += chunk.count("\n")
    return works, faults


def _name(person: Person) -> Name:
    family = [*person.prelast_names, *person.last_names]
    given = [*person.first_names, *person.middle_names]
    return Name(_plain(" ".join(family)), _plain(" ".join(given)))


def _plain(tex: str) -> str:
    text = _LOGO.sub(r"\1", _STYLE.sub("", tex))
    if re.search(r"[\\~`]|--|''", text):
        # The codec drops the spaces at either end, and takes % for a comment.
        core = re.sub(r"(?<!\\)%", r"\\%", text.strip())
        try:
            text = text.replace(text.strip(), codecs.decode(core.encode(), "latex+utf8"))
        except ValueError:
            text = text.replace("\\", "")
    return composed(re.sub(r"[{}]", "", text).replace("\\$", "$").replace("\\&", "&"))
