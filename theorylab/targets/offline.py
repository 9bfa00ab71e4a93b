"""The site with what a reader needs to keep it from a host: see docs/developers/offline.md."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypedDict

from theorylab.model.catalogue import Catalogue
from theorylab.render.app import app_manifest, icons
from theorylab.render.pages import RenderTools
from theorylab.targets.site import Site, Traced, pages_of, whole_site
from theorylab.targets.staging import Files, Listing, WrittenFile
from theorylab.targets.stamps import needs_stamp, stamped
from theorylab.toolchain.cache import digest


class EditionSummary(TypedDict):
    """offline.json, which is small enough to ask for at every page."""

    version: int
    id: str
    bytes: int


class Edition(TypedDict):
    """offline-files.json. `files` has each path's fingerprint and size."""

    version: int
    id: str
    notice: str
    files: dict[str, tuple[str, int]]


def keepable_files(catalogue: Catalogue, tools: RenderTools, download: str) -> Files:
    button, notice, worker = (
        tools.library.bundled(f"scripts/offline/{name}.ts")
        for name in ("keep-offline", "kept-notice", "service-worker")
    )
    pictures = icons()
    offline = {"script": button.path, "icon": next(iter(pictures.values())).path}
    pages = pages_of(catalogue, tools, archive=download, offline=offline)
    site: Site = {
        path: _with_stamp(path, read) if needs_stamp(path) else read
        for path, read in whole_site(pages).items()
    }
    site |= {x.path: x.read for x in (button, notice, *pictures.values())}
    for language in catalogue.course.strings:
        manifest = partial(app_manifest, pages.title(language), language, pictures)
        site[f"{language}/app.webmanifest"] = manifest

    def edition(written: Mapping[str, WrittenFile]) -> Edition:
        files = {x: (written[x].fingerprint, written[x].size) for x in sorted(site)}
        return Edition(version=1, id=digest(_json(files)), notice=notice.path, files=files)

    def summary(written: Mapping[str, WrittenFile]) -> EditionSummary:
        size = sum(written[x].size for x in site)
        return EditionSummary(version=1, id=edition(written)["id"], bytes=size)

    return {
        **site,
        "offline-worker.js": worker.read,  # It serves only the folder that it is in.
        "offline-files.json": Listing(lambda written: _json(edition(written))),
        "offline.json": Listing(lambda written: _json(summary(written))),
    }


def _with_stamp(path: str, read: Callable[[], bytes]) -> Callable[[], bytes]:
    def content() -> bytes:
        return stamped(path, read())

    return replace(read, read=content) if isinstance(read, Traced) else content


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
