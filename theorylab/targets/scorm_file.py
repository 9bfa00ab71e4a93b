"""Writes a SCORM package to a file outside the output folder."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from theorylab.locations import write_whole
from theorylab.model.problems import BuildError
from theorylab.status import say
from theorylab.targets.archive import packed
from theorylab.targets.scorm import MANIFEST, MOST_ITEMS, items_in, scorm_files
from theorylab.targets.target import Publication, Target


class ScormFile(Target):
    def __init__(self, value: str, out: Path) -> None:
        file = self._file = Path(value)
        if file.resolve().is_relative_to(out.resolve()):
            raise BuildError(f"{file}: each build replaces {out}, so put the package outside it")
        if file.exists() and not _is_replaceable(file):
            raise BuildError(f"{file}: this exists and is not a SCORM package; name another file")

    def prepare(self, publication: Publication) -> None:
        if (items := items_in(publication.catalogue)) > MOST_ITEMS:
            raise BuildError(
                f"{self._file}: this course has {items} lessons, questions and exercises, but a "
                f"SCORM 1.2 package can track only {MOST_ITEMS}; split the course into parts"
            )

    def finish(self, publication: Publication) -> None:
        content = packed(scorm_files(publication.catalogue, publication.tools), "")
        write_whole(self._file, content)
        say(f"{len(content) / 1e6:6.2f} MB  {self._file}")


def _is_replaceable(file: Path) -> bool:
    try:
        with ZipFile(file) as package:
            return MANIFEST in package.namelist()
    except (BadZipFile, OSError):
        return file.is_file() and file.stat().st_size == 0
