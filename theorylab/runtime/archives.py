"""Sets of files, and the two kinds of archive that hold them."""

import io
import json
import zipfile
from pathlib import Path

Files = dict[str, bytes]
"""Contents by path, relative to a folder that the browser's Python imports from."""


def archive(files: Files) -> bytes:
    """Packs files for scripts/python/archive.ts: a JSON line of names and sizes, then contents."""
    names = sorted(files)
    sizes = json.dumps([(name, len(files[name])) for name in names])
    return b"".join([sizes.encode(), b"\n", *(files[name] for name in names)])


def small_archive(files: Files) -> bytes:
    """A Zstandard archive: a quarter smaller than with gzip, but too slow to unpack at start-up."""
    import zstandard  # Not needed when the cache is warm.

    # The result depends on the size of a job, and not on the number of threads.
    settings = zstandard.ZstdCompressionParameters.from_level(
        17, threads=2, job_size=5_200_000, overlap_log=6, write_content_size=True
    )
    return zstandard.ZstdCompressor(compression_params=settings).compress(archive(files))


def read_zip(path: Path | io.BytesIO) -> Files:
    with zipfile.ZipFile(path) as source:
        return {name: source.read(name) for name in source.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    """An uncompressed zip with no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as target:
        for name in sorted(files):
            target.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def module_name(path: str) -> str | None:
    """The dotted name under which a file is imported; None for data."""
    if not path.endswith((".py", ".pyc", ".so")):
        return None
    return path.split(".")[0].removesuffix("/__init__").replace("/", ".")


def modules_in(files: Files) -> set[str]:
    return set(filter(None, map(module_name, files)))
