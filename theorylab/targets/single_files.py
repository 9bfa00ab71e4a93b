"""Each lesson as one file, which holds all that it needs and refers to no other."""

from base64 import b64encode
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar

import deflate

from theorylab.model.catalogue import Catalogue, ToFile
from theorylab.model.lesson import Lesson
from theorylab.model.nodes import Image, Link, Tag
from theorylab.model.sources import FRONT_PAGE
from theorylab.render.assets import Asset
from theorylab.render.later import later_files
from theorylab.render.links import Links
from theorylab.render.pages import Pages, RenderTools
from theorylab.svg.policy import uncompressed
from theorylab.targets.site import Site, page_files, pages_of
from theorylab.targets.target import Publication, Target

# No server compresses a single file, so these scripts are embedded as gzip in base64.
LARGE_SCRIPTS = ("editor", "rich-output")


class SingleFiles(Target):
    def prepare(self, publication: Publication) -> None:
        publication.files_of = _files
        files = [x.file for x in publication.catalogue.lessons]
        publication.measured += [x.address for x in files if x.slug != FRONT_PAGE]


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


class _HeldPages(Pages):
    lesson_links = _HeldLinks
    site_values: ClassVar[dict[str, Any]] = {"single_file": True}

    def lesson_values(self, lesson: Lesson) -> dict[str, Any]:
        library = self.tools.library
        large = [x for name, x in later_files(lesson, library).items() if name in LARGE_SCRIPTS]
        payloads = [_packed(x) if x in large else x for x in self.on_need(lesson)]
        return {"alone": True, "payloads": payloads, "licences": library.licences([lesson])}


def _files(catalogue: Catalogue, tools: RenderTools, download: str) -> Site:
    return page_files(pages_of(catalogue, tools, download, _HeldPages))


@cache
def _packed(script: Asset) -> Asset:
    content = b64encode(deflate.gzip_compress(script.read(), 9))
    return Asset(script.name, lambda: content)
