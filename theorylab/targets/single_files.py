"""Each lesson as one file, which holds all that it needs and refers to no other."""

from base64 import b64encode
from dataclasses import replace
from functools import cache

import deflate

from theorylab.model.catalogue import Catalogue, ToFile
from theorylab.model.lesson import Lesson
from theorylab.model.nodes import Image, Link, Tag
from theorylab.render.assets import Asset
from theorylab.render.later import later_files
from theorylab.render.links import Links
from theorylab.render.pages import RenderTools
from theorylab.svg.policy import uncompressed
from theorylab.targets.site import Site, page_files, pages_of
from theorylab.targets.target import Publication, Target

# No server compresses a single file, so these scripts are embedded as gzip in base64.
LARGE_SCRIPTS = ("cells", "ipynb", "editor", "rich-output", "plotly", "plotly-cartesian", "vega")
STAND_INS = {
    "parts/masthead.html": "single-file/masthead.html",
    "parts/footer.html": "single-file/footer.html",
}


class SingleFiles(Target):
    def prepare(self, publication: Publication) -> None:
        publication.files_of = publication.folder_of = _files
        publication.measured += [x.file.address for x in publication.catalogue.pages]


class _HeldLinks(Links):
    def resolved(self, node: Link | Image) -> Tag:
        tag, target = super().resolved(node), self.targets[node.reference]
        if tag.name != "a" or not isinstance(target, ToFile):
            return tag
        name = uncompressed(target.file.name)
        return replace(tag, attributes=tag.attributes | {"download": name})

    def address_of_file(self, file: Asset) -> str:
        return file.data_url

    def address_of_page(self, lesson: Lesson) -> str:
        return ""


def _files(catalogue: Catalogue, tools: RenderTools, download: str) -> Site:
    pages = pages_of(catalogue, tools, archive=download, single_file=True)
    templates, library = tools.templates.with_stand_ins(STAND_INS), tools.library
    held = replace(pages, tools=replace(tools, templates=templates), links=_HeldLinks)
    packed = cache(_packed)

    def page(lesson: Lesson) -> bytes:
        large = [x for name, x in later_files(lesson, library).items() if name in LARGE_SCRIPTS]
        return held.lesson(
            lesson,
            "single-file/lesson.html",
            payloads=[packed(x) if x in large else x for x in pages.on_need(lesson)],
            licences=library.licences([lesson]),
            alone=True,  # Authors' copies of the first release's templates ask for this.
        )

    return page_files(pages, page)


def _packed(script: Asset) -> Asset:
    content = b64encode(deflate.gzip_compress(script.read(), 9))
    return Asset(script.name, lambda: content)
