"""Replaces the output folder in one step, without losing files that theorylab did not write."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from theorylab.locations import MANIFEST, cache_folder
from theorylab.memo import Memo
from theorylab.model.problems import BuildError
from theorylab.status import first_few
from theorylab.targets.moving import is_read_only, remove, rename
from theorylab.targets.staging import Files, stage
from theorylab.toolchain.cache import digest

# Without this file, GitHub Pages drops every address that begins with an underscore.
NO_JEKYLL = ".nojekyll"
KEPT = (".git", "CNAME", NO_JEKYLL)
# File managers drop these into any folder that is opened.
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
REMEDY = "make it writable, or name another folder with --out"


class Output:
    """The new site is written beside the old one, and the two folders then change places."""

    def __init__(self, folder: Path, source: Path) -> None:
        self._given = folder
        self._source = source
        self._folder = Path(os.path.realpath(folder))  # Path.resolve raises on a loop of links.
        if source.resolve().is_relative_to(self._folder):
            cause = "the output folder may not be, or contain, the source"
            raise BuildError(f"{folder}: {cause}; name another folder with --out")
        self._next = self._folder.with_name(f".{self._folder.name}.theorylab-next")
        self._previous = self._folder.with_name(f".{self._folder.name}.theorylab-previous")

    def check(self) -> None:
        """Refuse a folder that is read-only, or holds anything that a build did not write."""
        with self._exclusively():
            self._refuse_foreign_files()
            self._refuse_read_only()

    def replace(self, site: Files) -> dict[str, int]:
        """Write the site, and return the size of each file."""
        manifest = json.dumps({"version": 1, "files": sorted(site)}, indent=0).encode()
        files: Files = {MANIFEST: lambda: manifest, **site}
        with self._exclusively():
            sizes = stage(files, self._next, self._folder, Memo(self._source))
            self._refuse_foreign_files()
            self._refuse_read_only()
            if not os.path.lexists(self._folder / NO_JEKYLL):
                (self._next / NO_JEKYLL).touch()
            if self._folder.exists():
                shutil.copymode(self._folder, self._next)
                rename(self._folder, self._previous)
            rename(self._next, self._folder)
        return sizes

    def _refuse_read_only(self) -> None:
        if is_read_only(self._folder):
            raise BuildError(f"{self._given}: the output folder is read-only; {REMEDY}")
        parent = next(folder for folder in self._folder.parents if os.path.lexists(folder))
        if not os.access(parent, os.W_OK):
            raise BuildError(
                f"{self._given}: the folder that holds it is read-only, and a new site is written "
                f"there before it takes the old one's place; {REMEDY}"
            )

    def _refuse_foreign_files(self) -> None:
        if os.path.lexists(self._folder) and not self._folder.is_dir():
            raise BuildError(f"{self._given}: the output must be a folder, and this is a file")
        written: set[str] = set()
        with suppress(OSError, ValueError, LookupError, TypeError):
            written = {MANIFEST, *json.loads((self._folder / MANIFEST).read_bytes())["files"]}
        if foreign := sorted(set(self._files()) - written):
            raise BuildError(
                f"{self._given}: the output folder holds files that theorylab did not write "
                f"({first_few(foreign, 3)}); move them, or name another folder with --out"
            )

    def _finish_last_swap(self) -> None:
        """Complete or undo a swap, whether this build's or that of one that was killed."""
        remove(self._next)
        if not self._previous.exists():
            return
        if not self._folder.exists():
            rename(self._previous, self._folder)
            return
        for name in KEPT:
            kept, place = self._previous / name, self._folder / name
            if os.path.lexists(kept):
                if os.path.lexists(place):
                    raise BuildError(
                        f"{place}: an interrupted build left an older copy of this at {kept}; "
                        "remove one of the two, and build again"
                    )
                rename(kept, place)
        # Rename before deleting, or a half-deleted site could later be restored as if whole.
        rename(self._previous, self._next)
        remove(self._next)

    def _files(self) -> Iterator[str]:
        for parent, folders, names in os.walk(self._folder):
            inside = Path(parent).relative_to(self._folder).as_posix()
            links = [name for name in folders if Path(parent, name).is_symlink()]
            if inside == ".":
                folders[:] = [name for name in folders if name not in KEPT]
                yield from (x for x in (*names, *links) if x not in KEPT and x not in LITTER)
            else:
                yield from (f"{inside}/{x}" for x in (*names, *links) if x not in LITTER)

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        try:
            with FileLock(cache_folder() / "locks" / digest(bytes(self._folder))):
                self._finish_last_swap()
                try:
                    yield
                finally:
                    self._finish_last_swap()
        except OSError as error:
            # Report the path that the author gave, not one in the hidden folders.
            for folder in (self._next, self._previous, self._folder):
                if (path := Path(str(error.filename))).is_relative_to(folder):
                    error.filename = self._given / path.relative_to(folder)
            raise
