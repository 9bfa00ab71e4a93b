"""A SCORM package, as a file apart from the output folder."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from theorylab.locations import write_whole
from theorylab.model.problems import BuildError
from theorylab.targets.archive import packed
from theorylab.targets.scorm import MANIFEST
from theorylab.targets.site import Site


def check_place(file: Path, out: Path) -> None:
    if file.resolve().is_relative_to(out.resolve()):
        raise BuildError(f"{file}: each build replaces {out}, so put the package outside it")
    if file.exists() and not _is_replaceable(file):
        raise BuildError(f"{file}: this exists and is no SCORM package; name another file")


def write_package(file: Path, site: Site) -> int:
    """Returns its size."""
    content = packed(site, "")
    write_whole(file, content)
    return len(content)


def _is_replaceable(file: Path) -> bool:
    try:
        with ZipFile(file) as package:
            return MANIFEST in package.namelist()
    except (BadZipFile, OSError):
        return file.is_file() and file.stat().st_size == 0
