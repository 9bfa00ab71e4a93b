"""Compiles sources with pyodide-build, which has to run under the browser's own Python."""

import json
import shutil
import tempfile
from functools import cache
from pathlib import Path

from theorylab.runtime.archives import Files, read_zip, zipped
from theorylab.threads import together
from theorylab.toolchain import bundle, node, node_modules
from theorylab.toolchain.cache import digest
from theorylab.toolchain.packages import REQUIREMENTS, npm_pin, wheels
from theorylab.toolchain.programs import run

INSIDE = Path(__file__).with_name("inside")
# Optimising the WebAssembly would cost as much processor time as it saves, and more memory.
FLAGS = ["--liftoff-only"]
# The gzip level for code. The highest takes over twice as long, and saves a five-hundredth.
EFFORT = 10


def compiled(sources: Files, *, optimise: bool) -> Files:
    """Each .py file as a .pyc file; `optimise` drops docstrings and assertions."""
    environment = {
        "PYTHONOPTIMIZE": "2" if optimise else "",
        # These two make the bytecode reproducible.
        "SOURCE_DATE_EPOCH": "1000000000",
        "PYTHONHASHSEED": "0",
        # Python compiles a module twice if it imports it from a zip, so all are unpacked here.
        "PYTHONPATH": "/job/lib",
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    modules, tools = together(node_modules, wheels)
    script = bundle("scripts/node/stock-python.ts", platform="node")
    pyodide = modules / "pyodide"
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for file in (pyodide / "python_stdlib.zip", *tools.glob("*-none-any.whl")):
            shutil.unpack_archive(file, work / "lib", "zip")
        shutil.copyfile(INSIDE / "compile.py", work / "main.py")
        (work / "code.zip").write_bytes(zipped(sources))
        arguments = [str(script), str(pyodide), scratch, json.dumps(environment)]
        command = [node(), *FLAGS, *arguments]
        run(command, "pyodide-build could not compile the browser's Python:")
        return read_zip(work / "code.zip")


@cache
def compiler_version() -> str:
    """A hash of everything that affects the bytecode, except the source that is compiled."""
    files = [REQUIREMENTS, Path(__file__), INSIDE / "compile.py"]
    return digest(npm_pin("pyodide")["integrity"], *(file.read_bytes() for file in files))
