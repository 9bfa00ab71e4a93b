"""Compiles sources with pyodide-build, which has to run under the browser's own Python."""

import json
import shutil
import tempfile
from functools import cache
from pathlib import Path

from theorylab.runtime.archives import Files, read_zip, zipped
from theorylab.toolchain import bundle, node, node_modules
from theorylab.toolchain.cache import digest
from theorylab.toolchain.packages import REQUIREMENTS, npm_pin, wheels
from theorylab.toolchain.programs import LOW_MEMORY_FLAGS, run

INSIDE = Path(__file__).with_name("inside")


def compiled(sources: Files, *, optimise: bool) -> Files:
    """Each .py file as a .pyc file; `optimise` drops docstrings and assertions."""
    environment = {
        "PYTHONOPTIMIZE": "2" if optimise else "",
        # These two make the bytecode reproducible.
        "SOURCE_DATE_EPOCH": "1000000000",
        "PYTHONHASHSEED": "0",
    }
    script = bundle("scripts/node/stock-python.ts", platform="node")
    pyodide = node_modules() / "pyodide"
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for wheel in wheels().glob("*-none-any.whl"):
            shutil.copyfile(wheel, work / wheel.name)
        shutil.copyfile(INSIDE / "compile.py", work / "main.py")
        (work / "code.zip").write_bytes(zipped(sources))
        arguments = [str(script), str(pyodide), scratch, json.dumps(environment)]
        command = [node(), *LOW_MEMORY_FLAGS, *arguments]
        run(command, "pyodide-build could not compile the browser's Python:")
        return read_zip(work / "code.zip")


@cache
def compiler_version() -> str:
    """A hash of everything that affects the bytecode, except the source that is compiled."""
    files = [REQUIREMENTS, Path(__file__), INSIDE / "compile.py"]
    return digest(npm_pin("pyodide")["integrity"], *(file.read_bytes() for file in files))
