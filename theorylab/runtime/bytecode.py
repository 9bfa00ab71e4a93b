"""Compiles sources under the browser's own Python. pyodide-build compiles its library."""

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


def library_compiled(sources: Files) -> Files:
    """Each .py file as a .pyc file, without docstrings and assertions."""
    modules, tools = together(node_modules, wheels)
    # Python compiles a module twice if it imports it from a zip, so all are unpacked.
    imported = [modules / "pyodide/python_stdlib.zip", *tools.glob("*-none-any.whl")]
    return _compiled_by("compile.py", sources, imported, PYTHONOPTIMIZE="2", PYTHONPATH="/job/lib")


def compiled(sources: Files) -> Files:
    """Each .py file as a .pyc file."""
    return _compiled_by("compile_few.py", sources, [])


def _compiled_by(program: str, sources: Files, imported: list[Path], **settings: str) -> Files:
    # These two make the bytecode reproducible.
    environment = {"SOURCE_DATE_EPOCH": "1000000000", "PYTHONHASHSEED": "0"}
    environment |= {"PYTHONDONTWRITEBYTECODE": "1", **settings}
    script = bundle("scripts/node/stock-python.ts", platform="node")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for file in imported:
            shutil.unpack_archive(file, work / "lib", "zip")
        shutil.copyfile(INSIDE / program, work / "main.py")
        (work / "code.zip").write_bytes(zipped(sources))
        arguments = [str(script), str(node_modules() / "pyodide"), scratch, json.dumps(environment)]
        run([node(), *FLAGS, *arguments], "the browser's Python could not be compiled:")
        return read_zip(work / "code.zip")


@cache
def compiler_version() -> str:
    """A hash of everything that affects the bytecode, except the source that is compiled."""
    files = [REQUIREMENTS, Path(__file__), INSIDE / "compile.py", INSIDE / "compile_few.py"]
    return digest(npm_pin("pyodide")["integrity"], *(file.read_bytes() for file in files))
