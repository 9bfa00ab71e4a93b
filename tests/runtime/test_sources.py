"""A requirement that the index has only as source."""

import io
import json
import os
import tarfile
import uuid

from tests.command import theorylab, write_files
from tests.published import cell

PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import pathlib, zipfile
def build_wheel(folder, *_, **__):
    pathlib.Path({ran!r}).touch()
    with zipfile.ZipFile(f"{{folder}}/{name}-1.0-{tag}.whl", "w") as wheel:
        wheel.writestr("{name}.py", "ANSWER = 42")
        about = "Metadata-Version: 2.1\\nName: {name}\\nVersion: 1.0"
        wheel.writestr("{name}-1.0.dist-info/METADATA", about)
        wheel.writestr("{name}-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\\nTag: {tag}")
    return "{name}-1.0-{tag}.whl"
"""


def tried(folder, tag, pin=None):
    """Builds a lesson that needs a new package. Its setup code leaves the file `ran`."""
    name = f"only_source_{uuid.uuid4().hex}"
    backend = BACKEND.format(name=name, tag=tag, ran=str(folder / "ran"))
    with tarfile.open(file := folder / f"{name}-1.0.tar.gz", "w:gz") as archive:
        for path, text in {"pyproject.toml": PROJECT, "backend.py": backend}.items():
            entry = tarfile.TarInfo(f"{name}-1.0/{path}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    files = {"a.md": f"---\nrequirements: [{name}]\n---\n" + cell(f"import {name}\n{name}.ANSWER")}
    if pin:
        wheels = {f"{name.replace('_', '-')} for Python 3.14": {"file": file.name, "sha256": pin}}
        files["theorylab.lock"] = json.dumps({"version": 1, "wheels": wheels})
    index = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}
    source = write_files(folder / "source", files)
    return theorylab("build", source, "--out", folder / "site", env=index)


def test_a_pure_package_is_built_and_its_source_is_pinned(tmp_path):
    finished = tried(tmp_path, "py3-none-any")
    assert finished.returncode == 0, finished.stderr
    assert "<samp>42</samp>" in (tmp_path / "site/en/a.html").read_text("utf-8")
    assert "-1.0.tar.gz" in (tmp_path / "source/theorylab.lock").read_text()


def test_a_package_with_compiled_code_is_refused(tmp_path):
    assert "has compiled code" in tried(tmp_path, "cp311-cp311-linux_x86_64").stderr


def test_source_that_is_not_the_pinned_one_is_never_run(tmp_path):
    finished = tried(tmp_path, "py3-none-any", pin="0" * 64)
    assert finished.returncode == 1 and "does not have the SHA-256 hash" in finished.stderr
    assert not (tmp_path / "ran").exists()
