"""Tells when an answer is stale because a file outside the source folder has changed."""

from functools import cache
from typing import NamedTuple

from theorylab.execute.recorder import stamp
from theorylab.memo import Memo
from theorylab.toolchain.cache import digest


class Footprint(NamedTuple):
    """A snapshot of some files: a hash of their paths, and a hash of their stamps."""

    paths: str
    stamps: str


class OutsideFiles:
    """Tells whether the files in a footprint have changed.

    Importing scipy reads hundreds of files, and hundreds of lessons may do it. So each list of
    paths is stored once, and checked once in a build.
    """

    def __init__(self, memo: Memo) -> None:
        self._memo = memo
        self.look_again()

    def look_again(self) -> None:
        self._present: dict[str, str] = {}
        self._stamp = cache(stamp)

    def footprint(self, stamps: dict[str, str]) -> Footprint:
        paths = sorted(stamps)
        name = digest(*paths)
        if self._memo.get(f"outside {name}", "") is None:
            self._memo.put(f"outside {name}", "", paths)
        return Footprint(name, digest(*(stamps[path] for path in paths)))

    def unchanged(self, footprint: Footprint) -> bool:
        if footprint.paths not in self._present:
            paths = self._memo.get(f"outside {footprint.paths}", "")
            if paths is None:
                return False
            self._present[footprint.paths] = digest(*map(self._stamp, paths))
        return self._present[footprint.paths] == footprint.stamps
