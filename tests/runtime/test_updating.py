"""A requirement keeps its version until its pin is deleted."""

import os
import uuid
from zipfile import ZipFile

from tests.command import theorylab, wait_until, write_files
from tests.published import cell
from tests.serve.test_serve import get, serving


def test_deleting_a_pin_gets_the_newest_version(tmp_path):
    name = f"updated_{uuid.uuid4().hex}"
    lesson = f"---\nrequirements: [{name}]\n---\n" + cell(f"import {name}\n{name}.VERSION")
    source = write_files(tmp_path / "source", {"a.md": lesson})
    index = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}

    def release(version):
        with ZipFile(tmp_path / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
            wheel.writestr(f"{name}.py", f"VERSION = {version}")
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", about)
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0")

    def built():
        finished = theorylab("build", source, "--out", tmp_path / "site", env=index)
        assert finished.returncode == 0, finished.stderr
        return (tmp_path / "site/en/a.html").read_text("utf-8")

    release(1)
    assert "<samp>1</samp>" in built()
    release(2)
    (source / "theorylab.lock").unlink()
    assert "<samp>2</samp>" in built()

    for wheel in tmp_path.glob("*.whl"):
        wheel.unlink()  # What is pinned needs no index.
    release(3)
    with serving(source, env=index) as (_, port):
        assert "<samp>2</samp>" in get(port, "/en/a.html")[1]
        (source / "theorylab.lock").unlink()
        wait_until(lambda: "<samp>3</samp>" in get(port, "/en/a.html")[1])
