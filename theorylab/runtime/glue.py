"""Cuts Pyodide's JavaScript down to what scripts/python/trimmed.ts uses.

Pyodide lets any compiled package link to it, so it holds all of Emscripten's library: OpenGL, SDL,
audio, and a variable for each of CPython's 8,500 symbols. Here, only numpy links to it.
"""

import re
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from theorylab.toolchain.packages import esbuild, node_modules
from theorylab.toolchain.programs import run

# The members of `CPython` in scripts/python/emscripten.ts.
OURS = (
    *("FS", "ENV", "stringToNewUTF8", "_PyRun_SimpleString", "_malloc", "_free"),
    *("_ZSTD_getFrameContentSize", "_ZSTD_decompress"),
)
REWRITES = {
    # esbuild drops unused code only at the top level, and only where no `eval` could reach it.
    "async function _createPyodideModule(moduleArg={}){": "",
    "return moduleRtn}export default _createPyodideModule;": "moduleArg.started=moduleRtn",
    "eval(": "(0,eval)(",
    "import.meta.url": '"file:///"',
    "registerPostMainLoop(()=>SDL.audio?.queueNewAudioData?.());": "",
    # The linker would enter all of CPython's symbols in its table, and go through them again for
    # each compiled module. Left out, they are looked up when a module asks for one, and they must
    # still win over a module's own symbol of the same name.
    "updateGOT(origExports);": "",
    "var existingEntry=": "var existingEntry=symName in wasmExports||",
}
# In WebAssembly, an import is its module's name and then its own, each after its length.
IMPORTED = re.compile(rb"(?:\x03env|\x08GOT\.func|\x16wasi_snapshot_preview1)[\x01-\x7f](\w+)")
IMPORT_TABLE = re.compile(r"(?<=var wasmImports=\{)[^}]+")
ALIAS = re.compile(r'(?<=[;{])([\w$]+)=Module\["\1"\]=wasmExports\["[^"]+"\][^;}]*;?')
EXPORT = re.compile(r'(?<=[;}])Module\["([\w$]+)"\]=\1;')
SIGNATURE = re.compile(r'([\w$]+)\.sig="\w+";')


def trimmed_glue(glue: str, binaries: Iterable[bytes]) -> str:
    """The trimmed code, as the body of an async function of `moduleArg`.

    It keeps everything that the WebAssembly modules in `binaries` import.
    """
    for before, after in REWRITES.items():
        if before not in glue:
            raise ValueError(f"the pinned Pyodide has changed: it no longer holds {before}")
        glue = glue.replace(before, after)
    imported = {name.decode() for binary in binaries for name in IMPORTED.findall(binary)}
    body = _without_dead_code(_without_exports(_offering(glue, imported)))
    return f'"use strict";{body};return moduleArg.started'


def _offering(glue: str, imported: set[str]) -> str:
    """Keeps only the functions in `imported`, without OpenGL's, which emscripten.ts stubs out."""
    entries = (x.partition(":") for x in IMPORT_TABLE.findall(glue)[0].split(","))
    kept = {
        name: function or name
        for name, _, function in entries
        if name in imported and not name.startswith("emscripten_gl")
    }
    glue = IMPORT_TABLE.sub(",".join(f"{name}:{x}" for name, x in kept.items()), glue)
    functions = set(kept.values())
    return SIGNATURE.sub(lambda match: match[0] if match[1] in functions else "", glue)


def _without_exports(glue: str) -> str:
    rest = EXPORT.sub("", ALIAS.sub("", glue))
    members = {*OURS, *re.findall(r'(?:\.|Module\[")([\w$]+)', rest)}
    # A name that appears only once is declared but never used.
    mentions = Counter(re.findall(r"[\w$]+", rest))
    used = members | {name for name, count in mentions.items() if count > 1}
    glue = ALIAS.sub(lambda x: x[0] if x[1] in used else "", glue)
    return EXPORT.sub(lambda x: x[0] if x[1] in members else "", glue)


def _without_dead_code(module: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "glue.mjs").write_text(module, "utf-8")
        options = ["--format=esm", "--tree-shaking=true", "--minify", "--log-level=error"]
        command: list[str | Path] = [esbuild(node_modules()), "glue.mjs", *options]
        return run(command, "esbuild could not trim Pyodide's JavaScript:", Path(scratch))
