"""Suggests corrections for broken links, relative to the lesson that contains the link."""

import posixpath
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches

from theorylab.model.folder import seen_from
from theorylab.model.lesson import Lesson
from theorylab.model.problems import suggestion


def path_hint(
    source: Lesson, path: str, files: Iterable[str], lessons: Mapping[str, Lesson]
) -> str:
    """Suggests the file with the closest name in any folder. Ties go to the closest path."""
    by_name: dict[str, list[str]] = {}
    for file in (_linked_as(lessons[x]) if x in lessons else x for x in files if x != path):
        by_name.setdefault(posixpath.basename(file).casefold(), []).append(file)
    close = get_close_matches(posixpath.basename(path).casefold(), by_name, n=1)
    if not close:
        return ""
    nearest = max(sorted(by_name[close[0]]), key=lambda x: SequenceMatcher(None, x, path).ratio())
    return f"; did you mean '{seen_from(source.file.path, nearest)}'?"


def anchor_hint(source: Lesson, lesson: Lesson, name: str, lessons: Mapping[str, Lesson]) -> str:
    """Suggests the one other lesson that has this exact id, or else a similar id in `lesson`."""
    holders = {_linked_as(x) for x in lessons.values() if name in (x.anchors or ())}
    holders.discard(_linked_as(lesson))
    if len(holders) == 1:
        return f"; did you mean '{seen_from(source.file.path, holders.pop())}#{name}'?"
    return suggestion(name, lesson.anchors or ())


def _linked_as(lesson: Lesson) -> str:
    """The lesson's path without its language suffix, so that a link keeps the reader's language."""
    return lesson.file.stem + posixpath.splitext(lesson.file.path)[1]
