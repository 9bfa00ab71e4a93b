"""Detects an import of one of the extras: the modules that are not loaded at start-up."""

import importlib
import os
import sys
from importlib.machinery import PathFinder


class Miss(BaseException):
    """An extra was imported. A library would catch an ImportError and keep using its fallback."""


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
    # The real invalidate_caches would import importlib.metadata, and with it zipfile and shutil.
    importlib.invalidate_caches = sys.path_importer_cache.clear


def admit() -> None:
    held_back.names.clear()
    held_back.missed = False
    importlib.invalidate_caches()
