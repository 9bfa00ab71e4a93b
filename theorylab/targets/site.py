"""Every file of a site. Each is made only when it is read, so a preview pays for one page."""

from collections.abc import Callable
from functools import cache, partial

from theorylab import limits
from theorylab.load.stylesheet import STYLESHEET
from theorylab.model.catalogue import Catalogue
from theorylab.model.frozen import frozen
from theorylab.model.published import Why
from theorylab.model.sources import FRONT_PAGE
from theorylab.render.assets import Asset, asset
from theorylab.render.navigation import course_map, search_index
from theorylab.render.pages import Pages, RenderTools
from theorylab.targets.attachments import attachment

Site = dict[str, Callable[[], bytes]]


@frozen
class Traced:
    """A file that can tell, for less than it costs to make, whether it would come out the same."""

    read: Callable[[], bytes]
    inputs: Callable[[], str]

    def __call__(self) -> bytes:
        return self.read()


def site_files(
    catalogue: Catalogue,
    tools: RenderTools,
    *,
    single_file: bool = False,
    archive: str = "",
) -> Site:
    library, sheet = tools.library, catalogue.course.stylesheet
    languages = list(catalogue.course.strings)
    folder = catalogue.course.folder
    linked = {x.path for x in catalogue.published if x.why is Why.LINKED and x.by != STYLESHEET}
    files = {folder.locate(path, limits.ATTACHMENT_BYTES) for path in linked}
    in_formulas = "".join(sorted(set("".join(x.math_characters for x in catalogue.lessons))))
    pages = Pages(
        catalogue,
        tools,
        stylesheet=asset("style.css", sheet.encode()) if sheet.strip() else None,
        fonts={x: library.text_fonts(x, _characters(catalogue, x)) for x in languages},
        math_font=cache(partial(library.math_font, characters=in_formulas)),
        search={x: search_index(catalogue, x) for x in languages},
        attachments={file: attachment(file) for file in files},
        single_file=single_file,
        archive=archive,
    )
    site: Site = {"index.html": partial(pages.unit_list, languages[0], entrance=True)}
    assets = [*pages.search.values()]
    for language in languages:
        site[f"{language}/index.html"] = Traced(
            partial(pages.unit_list, language), partial(pages.unit_list_inputs, language)
        )
        site[f"{language}/course.js"] = partial(
            course_map, catalogue, language, pages.search[language]
        )
        assets += [*pages.styles(language, None, catalogue.units[language]), *pages.scripts(None)]
    for lesson in catalogue.lessons:
        is_front = lesson.file.slug == FRONT_PAGE
        if not is_front:
            site[lesson.file.address] = Traced(
                partial(pages.lesson, lesson), partial(pages.lesson_inputs, lesson)
            )
        if lesson.file.path in catalogue.previewed and not single_file:
            site[f"{lesson.file.address.removesuffix('.html')}.previews.js"] = Traced(
                partial(pages.previews, lesson), partial(pages.preview_inputs, lesson)
            )
        if is_front or not single_file:
            assets += pages.assets(lesson)
            assets += [Asset(name, partial(bytes, x)) for name, x in lesson.files.items()]
    site["licenses.txt"] = lambda: library.licences(catalogue.lessons).encode()
    if not single_file:
        script = library.bundled("scripts/storage-frame.ts")
        frame = partial(tools.templates.render, "progress.html", script=script)
        site["progress.html"] = lambda: frame().encode()
    return site | {asset.path: asset.read for asset in assets}


def _characters(catalogue: Catalogue, language: str) -> str:
    """All that the language's pages can show, including what their scripts add later."""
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
