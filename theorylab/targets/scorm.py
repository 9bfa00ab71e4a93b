"""The files that make a site a SCORM 1.2 package: the launch page and the manifest."""

import re
from collections.abc import Iterator
from typing import TypedDict
from urllib.parse import quote

from theorylab.model.catalogue import Catalogue
from theorylab.model.lesson import Lesson
from theorylab.model.sheet import Sheet
from theorylab.model.sources import FRONT_PAGE
from theorylab.render.pages import RenderTools, live_strings
from theorylab.targets.site import Site, site_files

LAUNCH, MANIFEST = "scorm.html", "imsmanifest.xml"
LONGEST_TITLE = 200
# An item takes 7 of the 4,096 characters that an LMS stores: see scripts/scorm/resuming.ts.
MOST_ITEMS = 585


class Translation(TypedDict):
    """`own` has the questions and exercises whose work the tracked lesson does not share."""

    own: Sheet
    ids: list[str]


class ScormConfig(TypedDict):
    start: str
    pages: list[str]
    units: list[Sheet]
    translations: list[Translation]
    listed: list[str]


def scorm_files(catalogue: Catalogue, tools: RenderTools) -> Site:
    course, lessons = catalogue.course, tracked(catalogue)
    language, strings = next(iter(course.strings.items()))
    only = lessons[0] if len(catalogue.versions) == len(lessons) == 1 else None
    title = course.settings.in_language(course.settings.title, language)
    title = title or (only.title.text if only else strings["untitled"])
    title = " ".join(re.sub(r"[\x00-\x1f]", " ", title).split())[:LONGEST_TITLE]
    site = site_files(catalogue, tools)
    is_lesson = only and only.file.slug != FRONT_PAGE
    config = ScormConfig(
        start=quote(only.file.address) if only and is_lesson else "index.html",
        pages=[quote(path) for path in site if path.endswith(".html") and "assets/" not in path],
        units=[catalogue.sheet(lesson) for lesson in lessons],
        translations=list(_translations(catalogue)),
        listed=[lesson.file.slug for lesson in lessons if lesson.is_unit],
    )
    launch = tools.templates.render(
        LAUNCH,
        language=language,
        strings=strings,
        title=title,
        page={"site": course.settings.id, "root": "", "strings": live_strings(strings)},
        config=config,
        script=tools.library.bundled("scripts/scorm.ts"),
    )
    manifest = tools.templates.render(
        MANIFEST,
        identifier=f"theorylab-{re.sub(r'[^A-Za-z0-9_.-]', '-', course.settings.id or 'site')}",
        title=title,
        launch=LAUNCH,
        paths=sorted([*site, LAUNCH]),
    )
    return site | {LAUNCH: launch.encode, MANIFEST: manifest.encode}


def tracked(catalogue: Catalogue) -> list[Lesson]:
    """The units, and any other page with something to answer or to edit, each in one language."""
    units = {x.file.slug: x for x in catalogue.units[next(iter(catalogue.course.strings))]}
    others = {x.file.slug: x for x in catalogue.lessons if x.asked or x.cell_prints}
    return list((others | units).values())


def items_in(catalogue: Catalogue) -> int:
    own = sum(1 + len(x.asked) + len(x.coded) for x in tracked(catalogue))
    sheets = (x["own"] for x in _translations(catalogue))
    return own + sum(1 + len(x["questions"]) + len(x["exercises"]) for x in sheets)


def _translations(catalogue: Catalogue) -> Iterator[Translation]:
    for lesson in tracked(catalogue):
        questions = catalogue.sheet(lesson)["questions"]
        shared = {source["folder"] for x in questions for source in x["sources"]}
        coded = {x.id for x in lesson.coded}
        for version in catalogue.versions[lesson.file.slug].values():
            own = catalogue.sheet(version)
            own["questions"] = [
                x for x in own["questions"] if x["sources"][0]["folder"] not in shared
            ]
            own["exercises"] = [x for x in own["exercises"] if x["id"] not in coded]
            if own["questions"] or own["exercises"] or _ids(version) != _ids(lesson):
                yield Translation(own=own, ids=_ids(version))


def _ids(lesson: Lesson) -> list[str]:
    return sorted([x.id for x in lesson.asked] + [x.id for x in lesson.coded])
