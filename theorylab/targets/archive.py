"""The site as one download."""

import posixpath
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from theorylab.status import counted
from theorylab.targets.site import Site


def packed(site: Site, folder: str) -> bytes:
    """A zip with the site inside `folder`. Its bytes depend on nothing but the files."""
    with ZipFile(archive := BytesIO(), "w") as zipped:
        for path in counted("Packing", sorted(site), len(site)):
            entry = ZipInfo(posixpath.join(folder, path))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            zipped.writestr(entry, site[path](), ZIP_DEFLATED)
    return archive.getvalue()
