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
    # Python runs these as it starts, which was before they were there.
    for name in names:
        if name.endswith(".pth") and "/" not in name:
            site.addpackage(folder, name, None)
