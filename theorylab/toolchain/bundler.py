"""Bundles the TypeScript and CSS of site_templates with esbuild."""

import json
import os
import tempfile
from functools import cache
from pathlib import Path
from typing import Literal

from theorylab.locations import SITE_TEMPLATES, contents
from theorylab.toolchain.cache import cached_file, digest
from theorylab.toolchain.packages import esbuild, node_modules
from theorylab.toolchain.programs import run

COMMON = ["--bundle", "--minify", "--log-level=error", "--color=false"]
# A CommonJS package that is bundled into an ES module still calls `require` for Node's modules.
REQUIRE = "const require = (await import('node:module')).createRequire(import.meta.url);"
OPTIONS = {
    ".js": ["--format=iife", "--target=es2022"],
    ".mjs": ["--format=esm", "--platform=node", "--target=node20", f"--banner:js={REQUIRE}"],
    ".css": ["--external:*.woff2", "--loader:.svg=dataurl"],
}
WORKER = "scripts/python/worker.ts"
SOURCE_SUFFIXES = (".ts", ".js", ".json", ".css", ".svg")


def bundle(entry: str, *, platform: Literal["browser", "node"] = "browser") -> Path:
    """One minified file with site_templates/`entry` and all that it imports."""
    suffix = ".css" if entry.endswith(".css") else ".mjs" if platform == "node" else ".js"
    name = Path(entry).with_suffix(suffix).name
    options = [*COMMON, *OPTIONS[suffix]]
    files, version = sources()

    def bundled() -> bytes:
        modules = node_modules()
        # Bundle a copy of the sources next to node_modules, so that esbuild finds the pinned
        # packages and reads exactly the bytes that were hashed.
        with tempfile.TemporaryDirectory(dir=modules.parent) as copy:
            for path, content in files.items():
                Path(copy, path).parent.mkdir(parents=True, exist_ok=True)
                Path(copy, path).write_bytes(content)
            command: list[str | Path] = [esbuild(modules), f"./{entry}", *options]
            if suffix == ".js" and entry != WORKER and Path(copy, WORKER).exists():
                # The worker's code is embedded in the page's script, so that it starts with no
                # further download.
                text = json.dumps(bundle(WORKER).read_text("utf-8"))
                Path(copy, "worker-source.js").write_text(f"export const WORKER_SOURCE = {text}")
                command.append("--inject:./worker-source.js")
            code = run(command, f"esbuild could not bundle {entry}:", Path(copy))
        if suffix == ".js":
            # "<!--" can change where an inline script ends. esbuild escapes only "</script".
            code = code.replace("<!--", r"\x3C!--")
        return code.encode()

    key = digest(entry, *options, version)
    return cached_file(f"bundles/{entry.replace('/', '-')}{suffix}", key, name, bundled)


@cache
def sources() -> tuple[dict[str, bytes], str]:
    """Every file that a bundle could draw on, the lock file among them, and their digest."""
    files = {}
    for parent, folders, names in os.walk(SITE_TEMPLATES):
        folders[:] = sorted(set(folders) - {"node_modules"})
        inside = os.path.relpath(parent, SITE_TEMPLATES)
        for name in sorted(names):
            if name.endswith(SOURCE_SUFFIXES) and not name.startswith("."):
                files[f"{inside}/{name}"] = contents(f"{parent}/{name}")
    return files, digest(*files, *files.values())
