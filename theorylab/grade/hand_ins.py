"""Reads the files that students hand in. Their contents are untrusted."""

import json
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from theorylab import limits
from theorylab.model.catalogue import Catalogue
from theorylab.model.lesson import Lesson
from theorylab.model.problems import BuildError, Problem
from theorylab.targets.folder import LITTER

FORMAT, VERSION = "theorylab-hand-in", 1
LATEST_TIME = 10**13


class UnusableError(Exception):
    """The message says why a file is not graded."""


@dataclass(frozen=True)
class HandIn:
    path: Path
    name: str
    number: str
    lesson: Lesson
    time: float
    entries: dict[str, dict[str, Any]]
    """The answers and cells, as docs/developers/progress.md describes them."""

    @property
    def student(self) -> tuple[str, str]:
        """The name and ID together, so that giving another's ID cannot replace their work."""
        return folded(self.name), folded(self.number)

    @property
    def called(self) -> str:
        return f"{self.name} ({self.number})" if self.number else self.name


def read_folder(
    folder: Path, catalogue: Catalogue, problems: list[Problem], *, but: list[Path]
) -> list[HandIn]:
    """The newest file of each student for each lesson. Every other file gets a warning."""
    found = []
    for path in _files(folder, {x.resolve() for x in but}):
        try:
            found.append(_read(path, catalogue))
        except UnusableError as error:
            line = getattr(error.__cause__, "lineno", 1)
            problems.append(Problem(shown(path), line, f"not graded: {error}", is_warning=True))
    newest: dict[object, HandIn] = {}
    for one in sorted(found, key=lambda x: (-x.time, len(x.path.name), x.path)):
        kept = newest.setdefault((one.student, one.lesson.file.slug), one)
        if kept is not one:
            how = "is a duplicate of" if kept.time == one.time else "is older than"
            cause = f"not graded: it {how} {shown(kept.path)}, from the same student"
            problems.append(Problem(shown(one.path), 1, cause, is_warning=True))
    return sorted(newest.values(), key=lambda x: (x.student, x.path))


def shown(text: object) -> str:
    """Untrusted text on one line, without control characters that could affect a terminal."""
    kept = (" " if unicodedata.category(x) in ("Cc", "Cs") else x for x in str(text))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def folded(text: str) -> str:
    """A name or an ID without case, spaces and character width, which vary as people type."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _files(folder: Path, skipped: set[Path]) -> Iterator[Path]:
    if not folder.is_dir():
        raise BuildError(f"{folder}: no such folder; name the folder of the students' files")
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(x for x in folders if x[0] != "." and x != "__MACOSX")
        paths = (Path(parent, x) for x in sorted(names) if x[0] != "." and x not in LITTER)
        yield from (
            path for path in paths if skipped.isdisjoint([path.resolve(), path.parent.resolve()])
        )


def _read(path: Path, catalogue: Catalogue) -> HandIn:
    match _parsed(path):
        case {"format": "theorylab-progress"}:
            raise UnusableError("it is exported progress; ask the student for a hand-in file")
        case {"format": str(kind), "version": int(version)} if kind == FORMAT and version > VERSION:
            raise UnusableError("a newer theorylab made it; upgrade theorylab to grade it")
        case {
            "format": "theorylab-hand-in",
            "site": str(site),
            "lesson": str(slug),
            "language": str(language),
            "name": str(name),
            "number": str(number),
            "time": int(time) | float(time),
            "entries": dict(entries),
        } if shown(name) and 0 <= time < LATEST_TIME:
            if site not in (catalogue.course.settings.id, ""):
                raise UnusableError(f"it is from another course, '{shown(site)[:80]}'")
            if not (versions := catalogue.versions.get(slug) or _renamed(slug, catalogue)):
                raise UnusableError(f"this course has no lesson '{shown(slug)[:80]}'")
            if damaged := [key for key, entry in entries.items() if not _is_sound(entry)]:
                raise UnusableError(f"its entry '{shown(damaged[0])[:80]}' is damaged")
            lesson = versions.get(language) or next(iter(versions.values()))
            return HandIn(path, shown(name)[:100], shown(number)[:100], lesson, time, entries)
        case {"format": "theorylab-hand-in"}:
            raise UnusableError("it is damaged: the name, the time or the answers are missing")
    raise UnusableError("it is not a hand-in file")


def _renamed(slug: str, catalogue: Catalogue) -> dict[str, Lesson]:
    """The versions of the lesson that took over the questions or cells of a lesson that is gone."""
    for lesson in (x for x in catalogue.lessons if x.asked or x.coded):
        sheet = catalogue.sheet(lesson)
        names = [x["folder"] for question in sheet["questions"] for x in question["sources"]]
        if any(
            x.startswith(f"{slug}/")
            for x in names + [y for x in sheet["cells"] for y in x["names"]]
        ):
            return catalogue.versions[lesson.file.slug]
    return {}


def _parsed(path: Path) -> object:
    try:
        if not path.is_file() or path.stat().st_size > limits.HAND_IN_BYTES:
            raise UnusableError(f"it is not a file of at most {limits.HAND_IN_BYTES // 10**6} MB")
        content = path.read_bytes()
    except OSError as error:
        raise UnusableError(f"cannot read it: {error.strerror}") from None
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        if content.startswith(b"PK") and path.suffix.lower() == ".zip":
            raise UnusableError("it is a zip; extract it into the folder") from None
        if FORMAT.encode() not in content:
            raise UnusableError("it is not a hand-in file") from None
        why = getattr(error, "msg", "it is not JSON in UTF-8")
        raise UnusableError(f"it is damaged ({why}); ask the student for it again") from error


def _is_sound(entry: Any) -> bool:
    """Whether an entry has a time. scripts/progress/records.ts validates the other fields."""
    return isinstance(entry, dict) and isinstance(entry.get("time"), int | float)
