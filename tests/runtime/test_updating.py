"""A requirement keeps its version until its pin is deleted."""

import json
import os
import uuid
from zipfile import ZipFile

import pytest

from tests.command import theorylab, wait_until, write_files
from tests.published import cell
from tests.serve.test_serve import get, serving


class Course:
    """A lesson that shows the version of a package, and a folder that is pip's only index."""

    def __init__(self, folder):
        self.folder, self.source = folder, folder / "source"
        self.name = f"updated-{uuid.uuid4().hex}"
        self.index = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}
        self.require(self.name)

    def require(self, *requirements):
        module = self.name.replace("-", "_")
        lesson = f"---\nrequirements: {list(requirements)}\n---\n"
        write_files(self.source, {"a.md": lesson + cell(f"import {module}\n{module}.VERSION")})

    def release(self, version, name="", needs=""):
        name = (name or self.name).replace("-", "_")
        with ZipFile(self.folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
            about += f"\nRequires-Dist: {needs}" * bool(needs)
            wheel.writestr(f"{name}.py", f"VERSION = {version}")
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", about)
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0")

    def attempt(self):
        return theorylab("build", self.source, "--out", self.folder / "site", env=self.index)

    def built(self, warning=""):
        finished = self.attempt()
        assert finished.returncode == 0, finished.stderr
        assert warning in finished.stderr if warning else "warning" not in finished.stderr
        return (self.folder / "site/en/a.html").read_text("utf-8")

    def change_pins(self, **fields):
        lock = json.loads((self.source / "theorylab.lock").read_text())
        lock["wheels"] = {name: pin | fields for name, pin in lock["wheels"].items()}
        (self.source / "theorylab.lock").write_text(json.dumps(lock))


@pytest.fixture
def course(tmp_path):
    made = Course(tmp_path)
    made.release(1)
    return made


def test_deleting_a_pin_gets_the_newest_version(course):
    assert "<samp>1</samp>" in course.built()
    course.release(2)
    (course.source / "theorylab.lock").unlink()
    assert "<samp>2</samp>" in course.built()

    for wheel in course.folder.glob("*.whl"):
        wheel.unlink()  # What is pinned needs no index.
    course.release(3)
    with serving(course.source, env=course.index) as (_, port):
        assert "<samp>2</samp>" in get(port, "/en/a.html")[1]
        (course.source / "theorylab.lock").unlink()
        wait_until(lambda: "<samp>3</samp>" in get(port, "/en/a.html")[1])


def test_another_requirement_does_not_update_a_pinned_version_that_suits_it(course):
    course.built()
    course.release(2)
    course.release(1, f"{course.name}-more", needs=f"{course.name}>=0.5")
    course.require(course.name, f"{course.name}-more")
    assert "<samp>1</samp>" in course.built()
    assert f"{course.name}>=0.5 for Python" in (course.source / "theorylab.lock").read_text()
    course.require(f"{course.name}>1")
    assert "<samp>2</samp>" in course.built()


def test_a_version_in_requirements_txt_is_replaced_only_with_a_warning_and_for_one_build(course):
    course.require()
    write_files(course.source, {"requirements.txt": f"{course.name}==2"})
    assert "<samp>1</samp>" in course.built(f"asks for '{course.name}==2', but gets another")
    course.release(2)
    assert "<samp>2</samp>" in course.built()
    course.release(3)
    course.change_pins(sha256="0" * 64)
    assert "<samp>" not in course.built("does not have the SHA-256 hash")


def test_a_lessons_version_overrides_the_sites_and_must_exist(course):
    course.release(2)
    write_files(course.source, {"site.yml": f"requirements: [{course.name}==2]"})
    course.require(f"{course.name}==1.0")
    assert "<samp>1</samp>" in course.built()
    course.require(f"{course.name}==9.0")
    finished = course.attempt()
    assert finished.returncode == 1
    assert f"a.md:2: the requirement '{course.name}==9.0' cannot be met" in finished.stderr


def test_a_damaged_pin_is_named(course):
    course.built()
    for fields in ({"sha256": 5}, {"sha256": "0", "file": "a.whl"}):
        course.change_pins(**fields)
        assert "theorylab.lock:1: an entry under 'wheels' is damaged" in course.attempt().stderr
