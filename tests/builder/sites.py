"""Builds in the tests' own process, which spares each of them the imports."""

import shutil
import tempfile
from pathlib import Path

from theorylab import commands
from theorylab.memo import memo_folder
from theorylab.model.problems import SourceError

EXPERIMENT = """
from typing import Annotated
from pycore.lab import Range
from factor import FACTOR

def scale(n: Annotated[int, Range(1, 100)] = {default}):
    return {{"product": n * FACTOR}}
"""


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def built(source, **flags):
    """The site's files, or the problems that stopped the build."""
    out = source.with_name("site")
    try:
        commands.build(source, out, **flags)
    except SourceError as error:
        return problems(error, source)
    return contents(out)


def built_cold(source, **flags):
    """The same for a copy that no build has seen."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(source, Path(scratch, "copy"))
        try:
            return built(copy, **flags)
        finally:
            shutil.rmtree(memo_folder(copy), ignore_errors=True)


def problems(error, source):
    return str(error).replace(str(source), "")


def differences(one, other):
    """The names of the files that differ, which is less to read than their bytes."""
    if isinstance(one, str) or isinstance(other, str):
        return [] if one == other else [x if isinstance(x, str) else "a site" for x in (one, other)]
    return sorted(path for path in one.keys() | other.keys() if one.get(path) != other.get(path))
