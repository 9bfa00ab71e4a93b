"""Builds a course, and looks through every byte of what is published."""

import base64
import gzip
import io
import os
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import zstandard

from tests.command import theorylab, write_files
from tests.pages import contents, page, prose

INTERPRETER = re.compile(r"assets/(?:python-(?:library|extras|wasm|trimmed)|katex|fonts)[.-]")
PAYLOAD = re.compile(rb'(?<=payload=")H4sI[A-Za-z0-9+/]+=*')


def unpacked(content):
    """The bytes, and all that is packed inside them."""
    # A short word is in packed text by chance, so only what it holds is searched.
    yield PAYLOAD.sub(b"", content)
    if content[:2] == b"PK":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    elif content[:2] == b"\x1f\x8b":
        yield from unpacked(gzip.decompress(content))
    elif (start := content.find(b"\n\x28\xb5\x2f\xfd")) > 0 and content[:2] == b"[[":
        yield zstandard.decompress(content[start + 1 :])
    else:
        for text in re.findall(rb"(?:(?<=base64,)|(?=H4sI))[A-Za-z0-9+/]{8,}=*", content):
            # The pieces of a long payload, which is Python itself, do not unpack alone.
            with suppress(ValueError, EOFError):
                yield from unpacked(base64.b64decode(text))


@dataclass
class Built:
    site: Path
    status: int
    said: str
    problems: list[str]

    @cached_property
    def everything(self):
        files = (x for name, x in contents(self.site).items() if not INTERPRETER.match(name))
        whole = b"\0".join(part for content in files for part in unpacked(content))
        return re.sub(rb"\\u003e|&gt;", b">", re.sub(rb"\\u003c|&lt;", b"<", whole))

    def holds(self, words):
        return [word for word in words if word.encode() in self.everything]

    def page(self, name):
        return page(self.site / "en" / f"{name}.html")

    def outputs(self, name):
        return [prose(x) for x in self.page(name).select("[data-cell] output")]

    def problems_of(self, name):
        return [x for x in self.problems if x.startswith((f"{name}.", f"{name}/"))]


def attempted(folder, files, *flags):
    source = write_files(folder / "source", files)
    finished = theorylab("build", source, "--out", folder / "site", *flags)
    problems = finished.stderr.replace(f"{source}{os.sep}", "").splitlines()
    return Built(folder / "site", finished.returncode, finished.stdout, problems)


def built(folder, files, *flags):
    result = attempted(folder, files, *flags)
    assert result.status == 0, result.problems
    return result


def cell(code, *options):
    return "\n".join(["```{code-cell} python", *options, code, "```\n\n"])


def exercise(starter, solution, *checks, name="task"):
    """Each of the checks is its code, or its options and its code. `name` may add options."""
    blocks = [("", x) if isinstance(x, str) else (f" {{{x[0]}}}", x[1]) for x in checks]
    return (
        f":::: exercise {{#{name}}}\n{cell(starter)}"
        f"::: solution\n```python\n{solution}\n```\n:::\n\n"
        + "".join(f"::: checks{options}\n```python\n{code}\n```\n:::\n" for options, code in blocks)
        + "::::\n\n"
    )
