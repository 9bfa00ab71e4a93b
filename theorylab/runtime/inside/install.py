"""Unpacks a wheel from PyPI."""

import importlib
import re
import site
import zipfile
from pathlib import Path


def install(wheel: str) -> None:
    folder = site.getsitepackages()[0]
    with zipfile.ZipFile(wheel) as source:
        for member in source.infolist():
            member.filename = re.sub(r"^[^/]+\.data/\w+lib/(?=.)", "", member.filename)
            source.extract(member, folder)
        names = [member.filename for member in source.infolist()]
    Path(wheel).unlink()
    importlib.invalidate_caches()
    # Python reads .pth files only at start-up, so process the new ones now.
    for name in names:
        if name.endswith(".pth") and "/" not in name:
            site.addpackage(folder, name, None)
