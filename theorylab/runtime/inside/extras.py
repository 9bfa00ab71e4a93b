"""Notices when the trimmed start is asked for a module that has not been loaded yet."""

import importlib
import os
import sys
from importlib.machinery import PathFinder


class Miss(BaseException):
    """Not an ImportError, or a library would settle for its fallback and remember that."""


class HeldBack:
    """An import finder that interrupts the import of any module among the extras."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.missed = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.names:
            self.missed = True
            raise Miss(name)


held_back = HeldBack()


def hold_back() -> None:
    with open(os.path.join(os.path.dirname(__file__), "held_back.txt")) as listed:
        held_back.names.update(listed.read().split())
    sys.meta_path.insert(sys.meta_path.index(PathFinder), held_back)
    # The same effect, without importing importlib.metadata and, with that, zipfile and shutil.
    importlib.invalidate_caches = sys.path_importer_cache.clear


def admit() -> None:
    held_back.names.clear()
    held_back.missed = False
    importlib.invalidate_caches()
