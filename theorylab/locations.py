"""Where theorylab's own files are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent
PYCORE = PACKAGE.parent / "pycore"
SITE_TEMPLATES = PACKAGE.parent / "site_templates"
TEMPLATES = SITE_TEMPLATES / "templates"
MANIFEST = ".theorylab.json"
"""In an output folder: the list of the files that the build wrote."""
PINS = "theorylab.lock"
"""In a source folder: the hashes of what was downloaded for it."""


def cache_folder() -> Path:
    return Path(os.environ.get("THEORYLAB_CACHE") or user_cache_path("theorylab")).resolve()
