"""The outline as a settings file states it, and how it places and numbers the lessons."""

import re
from dataclasses import field, replace
from itertools import count, pairwise

from yaml import MappingNode, Node, SequenceNode

from theorylab.load.fields import Fields
from theorylab.model.folder import beside, naturally
from theorylab.model.frozen import frozen
from theorylab.model.outline import Outline, Part, Place
from theorylab.model.problems import Report, suggestion
from theorylab.model.regex import regex
from theorylab.model.sources import FRONT_PAGE, LessonFile, Text

NUMBER_IN_NAME = regex(r"[0-9]{1,2}(?:[-._][0-9]{1,2}){0,2}(?![A-Za-z0-9])")


@frozen
class Entry:
    file: Text
    sections: "list[Entry]" = field(default_factory=list)
    part: Part | None = None
    numbering: str = "1"
    """The numbering style: "1" for a chapter, "A" for an appendix, or "" for no number."""


def paths_in(entries: list[Entry]) -> set[str]:
    return {path for entry in entries for path in (entry.file.value, *paths_in(entry.sections))}


def read_outline(fields: Fields, node: Node) -> list[Entry]:
    """The value of `outline` in site.yml."""
    seen: set[int] = set()

    def entries(listed: Node | None, part: Part | None, may_hold_parts: bool) -> list[Entry]:
        if listed is None or not listed.value:
            return []
        # A YAML alias can make a list contain itself.
        if not isinstance(listed, SequenceNode) or id(listed) in seen:
            fields.reject(listed, "expected a list of lessons, each on a line like '- means.md'")
            return []
        seen.add(id(listed))
        return [entry for item in listed.value for entry in read(item, part, may_hold_parts)]

    def read(item: Node, part: Part | None, may_be_part: bool) -> list[Entry]:
        if not isinstance(item, MappingNode):
            return [Entry(fields.located(item), part=part)]
        values = {key.value: value for key, value in fields.pairs(item)}
        is_part = may_be_part and "part" in values
        known = ("part", "chapters") if is_part else ("file", "sections", "numbered")
        if unknown := [key for key in values if key not in known]:
            hint = suggestion(unknown[0], [*known, *["part"] * may_be_part])
            usage = "a part has 'part' and 'chapters', and a chapter 'file' and 'sections'"
            fields.reject(item, f"unknown key '{unknown[0]}' here{hint or f'; {usage}'}")
            return []
        if is_part:
            if "chapters" not in values:
                cause = "this part is not shown; list its lessons under 'chapters:' in it"
                fields.doubt(item, cause)
            return entries(values.get("chapters"), Part(fields.by_language(values["part"])), False)
        if "file" not in values:
            fields.reject(item, "this chapter names no lesson; add 'file: means.md'")
            return []
        is_numbered = "numbered" not in values or fields.flag(values["numbered"])
        sections = entries(values.get("sections"), part, False)
        return [Entry(fields.located(values["file"]), sections, part, "1" * is_numbered)]

    return entries(node, None, True)


def arranged(
    entries: list[Entry], files: list[LessonFile], report: Report
) -> tuple[Outline, list[LessonFile]]:
    """The outline, and the same files with the numbers that it gives them."""
    if not entries:
        return Outline(), _numbered_by_name(files)
    by_name = {x.path: x for x in files}
    for file in files:
        for ending in ("", ".md"):
            by_name.setdefault(file.stem + ending, file)
    published = {x.slug for x in files if not x.is_draft}
    places: dict[str, Place] = {}
    numbers: dict[str, str] = {}
    sections: dict[str, tuple[str, ...]] = {}

    def place(siblings: list[Entry], depth: int, prefix: str | None) -> None:
        counters = {"1": map(str, count(1)), "A": map(_letters, count(1))}
        for entry in siblings:
            name, line, number = beside("", entry.file.value), entry.file.line, ""
            if not (file := by_name.get(name)):
                hint = suggestion(name, (x.path for x in files))
                report.error(line, f"there is no lesson '{entry.file.value}'{hint}")
            elif file.slug in places:
                report.error(line, f"'{entry.file.value}' is in the outline already")
            else:
                places[file.slug] = Place(len(places), entry.part, depth)
                below = (by_name.get(beside("", x.file.value)) for x in entry.sections)
                sections[file.slug] = tuple(x.path for x in below if x and not x.is_draft)
                # A draft gets no number, so that a preview is numbered like the published site.
                if entry.numbering and prefix is not None and file.slug in published:
                    number = numbers[file.slug] = prefix + next(counters[entry.numbering])
            place(entry.sections, depth + 1, f"{number}." if number else None)

    place(entries, 0, "")
    numbers.pop(FRONT_PAGE, None)
    return Outline(places), [
        replace(x, number=numbers.get(x.slug, ""), sections=sections.get(x.slug, ())) for x in files
    ]


def _numbered_by_name(files: list[LessonFile]) -> list[LessonFile]:
    """Numbers imported lessons from names like 02.01-arrays, if all have increasing numbers."""
    units = [x for x in files if x.slug != FRONT_PAGE]
    if not all(x.is_imported for x in units):
        return files
    units.sort(key=lambda x: naturally(x.path))
    matches = filter(None, (NUMBER_IN_NAME.match(x.name) for x in units))
    found = [[int(part) for part in re.split("[-._]", match[0])] for match in matches]
    if len(found) < len(units) or any(before >= after for before, after in pairwise(found)):
        return files
    numbers = {x: ".".join(map(str, parts)) for x, parts in zip(units, found, strict=True)}
    return [replace(x, number=numbers.get(x, "")) for x in files]


def _letters(number: int) -> str:
    rest, last = divmod(number - 1, 26)
    return (_letters(rest) if rest else "") + chr(ord("A") + last)
