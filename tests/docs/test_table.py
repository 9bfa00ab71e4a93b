"""Each row of the table has its documented effect in each dialect, executed and stored."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pytest

from tests.command import theorylab, write_files
from tests.docs.courses import CELLS, COURSES, Course, lesson_of
from tests.docs.rows import ABSENT, FOLDED, PARTS, SHOWN
from tests.pages import page, prose


@lru_cache(maxsize=2)
def _lesson(file):
    return page(file).select_one("[data-lesson]")


@dataclass(frozen=True)
class Built:
    course: Course
    executed: bool
    site: Path
    warnings: list[str]

    def lesson(self, name):
        return _lesson(self.site / f"en/{name}.html")

    def warnings_of(self, name):
        return [x for x in self.warnings if f"{name}{self.course.ending}:" in x]


@pytest.fixture(
    scope="module",
    params=[(course, flag) for course in COURSES for flag in ("--no-execute", "--execute")],
    ids=lambda x: f"{x[0]}{x[1]}",
)
def built(request, tmp_path_factory):
    course, flag = request.param
    root, executed = tmp_path_factory.mktemp("options"), flag == "--execute"
    source = write_files(root / "source", course.files(executed))
    finished = theorylab("build", source, "--out", root / "site", flag)
    assert finished.returncode == 0, finished.stderr
    warnings = finished.stderr.replace(f"{source}{os.sep}", "").splitlines()
    return Built(course, executed, root / "site", warnings)


def places(lesson):
    """Where each marked word of the lesson stands."""
    found = {}
    for words in lesson.find_all(string=re.compile(r"\dx[a-z]")):
        around = list(words.parents)
        if not any(x.name == "script" or x.has_attr("hidden") for x in around):
            is_folded = any(x.name == "details" and not x.has_attr("open") for x in around)
            found |= dict.fromkeys(re.findall(r"[\w-]+", words), FOLDED if is_folded else SHOWN)
    return found


def test_cell_options(built):
    texts = (x for x in built.site.rglob("*") if x.suffix == ".html" or "search" in x.name)
    published = "".join(x.read_text("utf-8") for x in texts)
    ending = "" if built.executed else "-stored"
    lesson, faults = built.lesson(CELLS), []
    found = places(lesson)
    for mark, (spelling, row) in built.course.cell_options().items():
        runs = row.effect.get("runs", True)
        has_outputs = runs if built.executed else built.course.stores
        for part in PARTS:
            is_code = part == "code"
            wanted = row.effect.get(part, SHOWN) if is_code or has_outputs else ABSENT
            place = found.get(mark + part + ("" if is_code else ending), ABSENT)
            # Removed code still runs, so it is in the page's source. An output need not be.
            if place == ABSENT and not is_code and mark + part in published:
                place = "hidden, but published"
            if place != wanted:
                faults.append(f"{spelling} {row.options}: {part} is {place}, not {wanted}")
        if built.executed and mark + ("ran" if runs else "skipped") not in found:
            faults.append(f"{spelling} {row.options}: it should{' not' * (not runs)} run")
    assert not faults, "\n".join(faults)
    assert built.warnings_of(CELLS) == []
    assert all(x.select(".cell-code, output:not([hidden])") for x in lesson.select(".cell-fold"))


def matches(pattern, found):
    """An ellipsis stands for any text."""
    return re.fullmatch(re.escape(pattern).replace("…", "[^|]*"), found)


def test_forms(built):
    faults = []
    for name, form in built.course.forms(built.executed).items():
        if built.course.dialect not in form.dialects:
            assert (built.site / f"en/{name}.html").is_file()
            continue
        lesson = built.lesson(lesson_of(name, form))
        is_stored = built.course.stores and form.has_stored_outputs
        shows = form.shows | (form.outputs if built.executed or is_stored else {})
        for selector, wanted in shows.items():
            within = lesson.find_parent("html").parent if selector.startswith("html ") else lesson
            elements = within.select(selector.replace("SLUG", name))
            found = " | ".join(map(prose, elements))
            if not elements or not matches(wanted.replace("SLUG", name), found):
                faults.append(f"{name}: {selector} has {found!r}, not {wanted!r}")
        warnings = built.warnings_of(name)
        if form.warns not in "".join(warnings) or (warnings and not form.warns):
            faults.append(f"{name}: the warnings are {warnings}")
    assert not faults, "\n".join(faults)
