"""The site as one download."""

import posixpath
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from theorylab.status import counted
from theorylab.targets.site import Site
from theorylab.targets.target import Publication, Target


class Archive(Target):
    def prepare(self, publication: Publication) -> None:
        catalogue, tools = publication.catalogue, publication.tools
        name = catalogue.course.settings.id or "site"
        path = publication.download = f"{name}.zip"
        # The pages inside the download do not offer it again.
        publication.added[path] = lambda: packed(publication.files_of(catalogue, tools, ""), name)
        publication.measured.append(path)


def packed(site: Site, folder: str) -> bytes:
    """A zip with the site inside `folder`. Its bytes depend on nothing but the files."""
    with ZipFile(archive := BytesIO(), "w") as zipped:
        for path in counted("Packing", sorted(site), len(site)):
            entry = ZipInfo(posixpath.join(folder, path))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            zipped.writestr(entry, site[path](), ZIP_DEFLATED)
    return archive.getvalue()
