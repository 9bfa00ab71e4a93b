"""Puts lessons and unit lists into their page templates."""

from collections.abc import Callable
from dataclasses import field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from theorylab.model.catalogue import Catalogue, ToFile, ToLesson
from theorylab.model.frozen import frozen
from theorylab.model.lesson import Lesson
from theorylab.model.sheet import Sheet
from theorylab.model.sources import FRONT_PAGE, Strings
from theorylab.render.assets import Asset, Library, script_of
from theorylab.render.html import Draw, Renderer
from theorylab.render.later import asked_at_once, later_files, later_settings
from theorylab.render.links import Links
from theorylab.render.pictures import picture_html, picture_of
from theorylab.render.previews import Previews, parts_named
from theorylab.render.takeaway import takeaway_files
from theorylab.render.templates import RELEASED_SITE_VALUES, Templates
from theorylab.toolchain.cache import digest

# The root page lists only this many units. The full list is on one page per language, so that a
# site grows in proportion to its units.
UNITS_AT_THE_ENTRANCE = 24


@frozen
class RenderTools:
    templates: Templates
    library: Library
    draw: Draw
    version: str
    """A fingerprint of theorylab itself, so that pages are rebuilt when it changes."""


def live_strings(strings: Strings) -> Strings:
    """The interface strings that scripts show."""
    return {key: text for key, text in strings.items() if key.startswith("live_")}


class LessonView:
    """A lesson as templates see it. A field is rendered only if a template asks for it."""

    def __init__(self, lesson: Lesson, renderer: Renderer) -> None:
        self._lesson = lesson
        self._renderer = renderer

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = self._renderer.for_template(getattr(self._lesson, name))
        return value


@frozen
class Pages:
    catalogue: Catalogue
    tools: RenderTools
    stylesheet: Asset | None
    fonts: dict[str, Asset]
    math_font: Callable[[str], Asset]
    search: dict[str, Asset]
    attachments: dict[Path, Asset]
    site_values: dict[str, Any]
    """What the target adds to the templates' `site`."""
    links: type[Links] = Links
    _assets: dict[str, list[Asset]] = field(default_factory=dict)

    def lesson(self, lesson: Lesson, template: str = "lesson.html", **values: Any) -> bytes:
        before, after = self.catalogue.neighbours.get(lesson.file.path, (None, None))
        values |= {"previous": before, "next": after, "translations": self._translations(lesson)}
        language, shown = lesson.file.language, self.shown_on(lesson)
        return self._render(template, language, lesson, shown, root="../", **values)

    def lesson_inputs(self, lesson: Lesson) -> str:
        """A hash of everything that affects this page."""
        neighbours = [x and x.digest for x in self.catalogue.neighbours.get(lesson.file.path, ())]
        own = [[x.digest for x in self.shown_on(lesson)], neighbours, self._translations(lesson)]
        own.append(self.catalogue.sheet(lesson))
        own.append([type(x).__name__ for x in self.catalogue.targets[lesson.file.path].values()])
        own.append([x.name for x in self.assets(lesson)])
        return digest(self._site_digest, repr(own))

    def assets(self, lesson: Lesson) -> list[Asset]:
        """Every file that the lesson's page may load, except the images in `lesson.files`."""
        path = lesson.file.path
        if path not in self._assets:
            targets = self.catalogue.targets[path].values()
            self._assets[path] = [
                *self.styles(lesson.file.language, lesson, self.shown_on(lesson)),
                *self.scripts(lesson),
                *self.on_need(lesson),
                *(self.attachments[x.file] for x in targets if isinstance(x, ToFile)),
            ]
        return self._assets[path]

    def previews(self, lesson: Lesson) -> bytes:
        wanted = self.catalogue.previewed[lesson.file.path]
        renderer = self._renderer(lesson.file.language, lesson, "../")
        parts = {"": lesson.summary.html, **dict(parts_named(lesson.body.unpack(), wanted))}
        number = renderer.strings["unit"].replace("{number}", lesson.number)
        previews = Previews(
            title=f"{number} · {lesson.title.text}" if lesson.number else lesson.title.text,
            parts={name: renderer.html(node) for name, node in parts.items()},
            styles=[x.path for x in self._math_styles(lesson, self.shown_on(lesson))],
        )
        return script_of(previews)

    def preview_inputs(self, lesson: Lesson) -> str:
        return digest(
            self.lesson_inputs(lesson), *sorted(self.catalogue.previewed[lesson.file.path])
        )

    def unit_list(self, language: str, *, entrance: bool = False) -> bytes:
        units = self.catalogue.units[language]
        listed = units[:UNITS_AT_THE_ENTRANCE] if entrance else units
        introduction = self.catalogue.versions.get(FRONT_PAGE, {}).get(language)
        root, pictures = "" if entrance else "../", self.pictures[language]
        return self._render(
            "index.html",
            language,
            introduction,
            [introduction, *listed] if introduction else listed,
            root=root,
            units=listed,
            places=self._places(language),
            pictures={x.file.slug: picture_html(pictures[x.file.slug], root) for x in listed},
            search=self.search[language],
            translations={x: f"{x}/index.html" for x in self.catalogue.course.strings},
        )

    def unit_list_inputs(self, language: str) -> str:
        """A hash of everything that affects a unit list. Custom templates can show any field."""
        units = self.catalogue.units[language]
        introduction = self.catalogue.versions.get(FRONT_PAGE, {}).get(language)
        parts = [self._site_digest, self.lesson_inputs(introduction) if introduction else ""]
        if self.catalogue.course.templates:
            parts += [self.search[language].name, *(x.digest for x in units)]
        parts += [x.entry_digest for x in units]
        parts += [picture_html(x, "") for x in self.pictures[language].values()]
        parts += [x.name for x in (*self.styles(language, None, units), *self.scripts(None))]
        return digest(*parts, repr([self._scored(units), self._places(language)]))

    def title(self, language: str) -> str:
        return str(self._site[language]["title"])

    @cached_property
    def pictures(self) -> dict[str, dict[str, Asset | str]]:
        """Each unit's picture, by language and then by slug."""
        targets, files = self.catalogue.targets, self.attachments
        return {
            language: {x.file.slug: picture_of(x, targets[x.file.path], files) for x in units}
            for language, units in self.catalogue.units.items()
        }

    def shown_on(self, lesson: Lesson) -> list[Lesson]:
        """The lesson, and those whose titles its page may show."""
        targets = self.catalogue.targets[lesson.file.path].values()
        linked = (x.lesson for x in targets if isinstance(x, ToLesson))
        others = [*self.catalogue.neighbours.get(lesson.file.path, ()), *linked]
        return [lesson, *filter(None, others)]

    def styles(self, language: str, lesson: Lesson | None, shown: list[Lesson]) -> list[Asset]:
        library, own = self.tools.library, self.stylesheet
        math = self._math_styles(lesson, shown)
        sheets = [self.fonts[language], *math, library.bundled("styles/site.css")]
        sheets += [library.bundled("styles/plots.css")] if lesson and lesson.may_plot else []
        sheets += [library.bundled("styles/inputs.css")] if lesson and lesson.has_inputs else []
        return [*sheets, own] if own else sheets

    def scripts(self, lesson: Lesson | None) -> list[Asset]:
        needs_all = lesson and (lesson.may_plot or lesson.has_inputs)
        script = "scripts/plots.ts" if needs_all else "scripts/experiments.ts"
        live = [script] if lesson and lesson.has_experiment else []
        return [self.tools.library.bundled(entry) for entry in (*live, "scripts/page.ts")]

    def on_need(self, lesson: Lesson) -> list[Asset]:
        """What the page's scripts may load later."""
        library = self.tools.library
        files = [file for needs in lesson.pythons for file in library.payloads(needs)]
        files += takeaway_files(lesson, library)
        return list({x.name: x for x in [*files, *later_files(lesson, library).values()]}.values())

    def _math_styles(self, lesson: Lesson | None, shown: list[Lesson]) -> list[Asset]:
        library = self.tools.library
        faces = {x for other in shown for x in other.title_fonts}
        faces.update(lesson.math_fonts if lesson else ())
        return [library.katex_styles, *map(self.math_font, sorted(faces))] if faces else []

    def _scored(self, units: list[Lesson]) -> list[Sheet]:
        """The sheets that a unit list needs to show scores, without their cells."""
        return [
            self.catalogue.sheet(x) | {"cells": []} for x in units if x.questions or x.exercises
        ]

    def _places(self, language: str) -> dict[str, dict[str, object]]:
        return {
            chapter.lesson.file.slug: {
                "part": part.title,
                "opens_part": chapter is part.chapters[0],
                "depth": chapter.depth,
                "is_outlined": bool(self.catalogue.course.outline.places),
            }
            for part in self.catalogue.parts[language]
            for chapter in part.chapters
        }

    def _translations(self, lesson: Lesson) -> dict[str, str]:
        versions = self.catalogue.versions[lesson.file.slug]
        return {language: quote(x.file.address) for language, x in versions.items()}

    def _renderer(self, language: str, lesson: Lesson | None, root: str) -> Renderer:
        targets = self.catalogue.targets[lesson.file.path] if lesson else {}
        links = self.links(lesson, targets, self.attachments, root)
        strings = self.catalogue.course.strings[language]
        return Renderer(self.tools.templates, strings, links, self.tools.draw)

    def _render(
        self,
        template: str,
        language: str,
        lesson: Lesson | None,
        shown: list[Lesson],
        *,
        root: str,
        **values: Any,
    ) -> bytes:
        library, strings = self.tools.library, self.catalogue.course.strings[language]
        renderer = self._renderer(language, lesson, root)

        def viewed(value: object) -> object:
            if isinstance(value, list):
                return [viewed(x) for x in value]
            return LessonView(value, renderer) if isinstance(value, Lesson) else value

        needs = lesson.needs if lesson else None
        body = Markup()
        if lesson:
            body = renderer.for_template(lesson.body.unpack())
            body += later_settings(lesson, self.catalogue.sheet(lesson), library, strings)
        return self.tools.templates.render(
            template,
            site=self._site[language],
            language=language,
            strings=strings,
            lesson=viewed(lesson),
            body=body,
            cover=renderer.for_template(lesson and lesson.cover.unpack()),
            styles=self.styles(language, lesson, shown),
            scripts=self.scripts(lesson),
            asked_at_once=[f"{language}/course.js", *asked_at_once(lesson, library)],
            python=library.python(needs).manifest if needs else None,
            questions=self._scored(values.get("units", [])),
            root=root,
            **{name: viewed(value) for name, value in values.items()},
        ).encode()

    def _glossary(self, language: str) -> dict[str, str] | None:
        for page in self.catalogue.glossaries[language]:
            return {"address": quote(page.file.address), "title": page.title.text}
        return None

    @cached_property
    def _site_digest(self) -> str:
        course = self.catalogue.course
        return digest(self.tools.version, repr([self._site, course.strings, course.templates]))

    @cached_property
    def _site(self) -> dict[str, dict[str, Any]]:
        course = self.catalogue.course
        settings = course.settings
        # A folder of notebooks has no settings, so the site takes the title of its README.
        fronts = self.catalogue.versions.get(FRONT_PAGE, {})
        titles = settings.title or {
            language: x.title.text
            for language, x in fronts.items()
            if x.file.is_imported and x.title.text != x.file.name
        }
        return {
            language: {
                "id": settings.id,
                "title": settings.in_language(titles, language) or strings["untitled"],
                "has_title": bool(titles),
                "description": settings.in_language(settings.description, language),
                "languages": {x: words["language"] for x, words in course.strings.items()},
                "offers": {x: words["read_in_language"] for x, words in course.strings.items()},
                "glossary": self._glossary(language),
                "unit_count": len(self.catalogue.units[language]),
                **RELEASED_SITE_VALUES | self.site_values,
                "live_strings": live_strings(strings),
            }
            for language, strings in course.strings.items()
        }
