"""One run reports every problem, as `file:line: cause` and nothing else."""

import os

import pytest

from tests.cli.mistakes import LESSONS, OTHERS, PROGRAMS
from tests.command import write_files
from tests.pages import problems

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>'
FILES = {f"{name}.md": case[0] for name, case in (LESSONS | PROGRAMS).items()}
FILES |= {f"{name}.py": case[1] for name, case in PROGRAMS.items()}
FILES |= {name: case[0] for name, case in OTHERS.items()}
EXPECTED = {f"{name}.": [f"{name}.md:{x}" for x in case[1:]] for name, case in LESSONS.items()}
EXPECTED |= {f"{name}.": [f"{name}.{x}" for x in case[2:]] for name, case in PROGRAMS.items()}
EXPECTED |= {name: [f"{name}:{x}" for x in case[1:]] for name, case in OTHERS.items()}


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("problems"), {"secret.png": "secret"})
    source = write_files(root / "source", FILES | {"dot.svg": DOT})
    (source / "linked.png").symlink_to(root / "secret.png")
    return problems(source)


@pytest.mark.parametrize("start", EXPECTED)
def test_problem(reported, start):
    assert [line for line in reported if line.startswith(start)] == EXPECTED[start]


def test_nothing_else_is_written(reported):
    assert [line for line in reported if not line.startswith(tuple(EXPECTED))] == []


def test_files_that_cannot_be_lessons(tmp_path):
    source = write_files(tmp_path / "source", {os.fsdecode(b"caf\xe9.md"): "", "../out.md": ""})
    (source / "dangling.md").symlink_to("nothing")
    (source / "outside.md").symlink_to(tmp_path / "out.md")
    assert problems(source) == [
        r"caf\udce9.md:1: this file's name is not UTF-8; rename it",
        "dangling.md:1: there is no file 'dangling.md'",
        "outside.md:1: 'outside.md' is outside the source folder",
    ]
