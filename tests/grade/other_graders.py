"""nbgrader and otter themselves, in an environment of their own, since they need much else."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from theorylab.locations import cache_folder
from theorylab.toolchain.cache import cached, digest

PACKAGES = ["nbgrader==0.9.6", "otter-grader==7.0.0"]
JUDGES = Path(__file__).with_name("judges")


def by_nbgrader(teachers, students):
    """Each student's points, and the most that there are."""
    return {name: tuple(x) for name, x in _verdict("nbgrader", teachers, students).items()}


def by_otter(teachers, students):
    """Each student's points, by question."""
    return _verdict("otter", teachers, students)


def _verdict(*case):
    """Nothing of theorylab's goes into it, so it is kept until the case or a judge changes."""
    asked = json.dumps(case)
    key = digest(asked, *PACKAGES, *(x.read_bytes() for x in sorted(JUDGES.glob("*.py"))))
    kept = cached("test-verdicts", key, lambda folder: _judge(asked, folder / "points.json"))
    return json.loads((kept / "points.json").read_bytes())


def _judge(asked, out):
    programs = _installed() / "bin"
    paths = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(JUDGES)}
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [programs / "python", JUDGES / "judge.py", out],
            input=asked,
            cwd=folder,
            env=os.environ | paths,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stdout + done.stderr


def _installed():
    home = cache_folder() / "test-graders" / "-".join(PACKAGES)
    home.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(home.parent / "lock"):
        if not (home / "ready").exists():
            subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
            subprocess.run([home / "bin/pip", "install", "--quiet", *PACKAGES], check=True)
            (home / "ready").touch()
    return home
