"""Every file of a site. Each is made only when it is read, so a preview pays for one page."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from theorylab import limits
from theorylab.load.stylesheet import STYLESHEET
from theorylab.model.catalogue import Catalogue
from theorylab.model.frozen import frozen
from theorylab.model.lesson import Lesson
from theorylab.model.published import Why
from theorylab.model.sources import FRONT_PAGE
from theorylab.render.assets import Asset, asset
from theorylab.render.navigation import course_map, search_index
from theorylab.render.pages import Pages, RenderTools
from theorylab.targets.attachments import attachment

Site = dict[str, Callable[[], bytes]]


@frozen
class Traced:
    """A file with a cheap hash of its inputs, so that a build can skip it if unchanged."""

    read: Callable[[], bytes]
    inputs: Callable[[], str]

    def __call__(self) -> bytes:
        return self.read()


def site_files(catalogue: Catalogue, tools: RenderTools, download: str = "") -> Site:
    return whole_site(pages_of(catalogue, tools, archive=download))


def whole_site(pages: Pages) -> Site:
    catalogue, tools = pages.catalogue, pages.tools
    site = page_files(pages, pages.lesson)
    for lesson in catalogue.lessons:
        site |= _loaded_by(pages, lesson)
        if lesson.file.path in catalogue.previewed:
            site[f"{lesson.file.address.removesuffix('.html')}.previews.js"] = Traced(
                partial(pages.previews, lesson), partial(pages.preview_inputs, lesson)
            )
    script = tools.library.bundled("scripts/storage-frame.ts")
    site["progress.html"] = lambda: tools.templates.render("progress.html", script=script).encode()
    return site


def pages_of(catalogue: Catalogue, tools: RenderTools, **site_values: Any) -> Pages:
    library, sheet = tools.library, catalogue.course.stylesheet
    languages = list(catalogue.course.strings)
    folder = catalogue.course.folder
    linked = {x.path for x in catalogue.published if x.why is Why.LINKED and x.by != STYLESHEET}
    files = {folder.locate(path, limits.ATTACHMENT_BYTES) for path in linked}
    in_formulas = "".join(sorted(set("".join(x.math_characters for x in catalogue.lessons))))
    return Pages(
        catalogue,
        tools,
        stylesheet=asset("style.css", sheet.encode()) if sheet.strip() else None,
        fonts={x: library.text_fonts(x, _characters(catalogue, x)) for x in languages},
        math_font=cache(partial(library.math_font, characters=in_formulas)),
        search={x: search_index(catalogue, x) for x in languages},
        attachments={file: attachment(file) for file in files},
        site_values=site_values,
    )


def page_files(pages: Pages, lesson_page: Callable[[Lesson], bytes]) -> Site:
    """The lesson pages without their assets, and the unit lists with their assets."""
    catalogue, languages = pages.catalogue, list(pages.catalogue.course.strings)
    site: Site = {"index.html": partial(pages.unit_list, languages[0], entrance=True)}
    assets = [*pages.search.values()]
    for language in languages:
        site[f"{language}/index.html"] = Traced(
            partial(pages.unit_list, language), partial(pages.unit_list_inputs, language)
        )
        site[f"{language}/course.js"] = partial(
            course_map, catalogue, language, pages.search[language]
        )
        units = catalogue.units[language]
        assets += [*pages.styles(language, None, units), *pages.scripts(None)]
        assets += [x for x in pages.pictures[language].values() if isinstance(x, Asset)]
    for lesson in catalogue.lessons:
        if lesson.file.slug == FRONT_PAGE:
            site |= _loaded_by(pages, lesson)
        else:
            site[lesson.file.address] = Traced(
                partial(lesson_page, lesson), partial(pages.lesson_inputs, lesson)
            )
    library = pages.tools.library
    site["licenses.txt"] = Traced(
        lambda: library.licences(catalogue.lessons).encode(),
        partial(library.licence_inputs, catalogue.lessons),
    )
    return site | {asset.path: asset.read for asset in assets}


def _loaded_by(pages: Pages, lesson: Lesson) -> Site:
    images = [Asset(name, partial(bytes, x)) for name, x in lesson.files.items()]
    return {asset.path: asset.read for asset in (*pages.assets(lesson), *images)}


def _characters(catalogue: Catalogue, language: str) -> str:
    """Every character that the language's pages can show, including text that scripts add."""
    course = catalogue.course
    texts = [*course.settings.title.values(), *course.templates.values()]
    texts += [course.settings.in_language(course.settings.description, language)]
    texts += course.strings[language].values()
    texts += [words["language"] + words["read_in_language"] for words in course.strings.values()]
    texts += [x.characters for x in catalogue.lessons if x.file.language == language]
    texts += [x.title.text + x.summary.text for x in catalogue.units[language]]
    texts += [x.number for x in catalogue.units[language]]
    texts += [part.title for part in catalogue.parts[language]]
    return "".join(sorted(set("".join(texts))))
