"""The course's first build, beside the released version's: python -m benchmarks.first_build"""

import argparse
import compileall
import io
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import defaultdict
from pathlib import Path

from benchmarks.table import Row, report
from theorylab.locations import PACKAGE

RELEASED = "b29d8f744aedfe0e4ddc47e24a30843c3f84d6b3"
PROJECT = PACKAGE.parent

ROWS = [
    Row("wall", "First build with an empty cache, s", 0.5, None, "released wall"),
    Row("processor", "Its processor time, s", None, None, "released processor"),
    Row("same wall", "First build of the peer's own course, s", 0.5, None, "released wall"),
    Row("same processor", "Its processor time, s", None, None, "released processor"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="default: 1")
    rounds = parser.parse_args().rounds
    measured: defaultdict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        peer = released(Path(scratch))
        builds = {"": (PROJECT, PROJECT), "released ": (peer, peer), "same ": (PROJECT, peer)}
        for done in range(rounds):
            for name, (project, owner) in builds.items():
                print(f"Round {done + 1} of {rounds}: the {name or 'new '}course", file=sys.stderr)
                for figure, value in first_build(project, owner / "content").items():
                    measured[name + figure].append(value)
    report(ROWS, measured)


def released(folder: Path) -> Path:
    command = ["git", "archive", "--format=zip", RELEASED]
    packed = subprocess.run(command, cwd=PROJECT, stdout=subprocess.PIPE, check=True).stdout
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    return folder


def first_build(project: Path, course: Path) -> dict[str, float]:
    """Builds a course with one version of theorylab. npm and pip keep their own caches."""
    for package in ("theorylab", "pycore"):
        compileall.compile_dir(project / package, quiet=1)  # As pip does when it installs.
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {
            "THEORYLAB_CACHE": f"{scratch}/cache",
            "PYTHONPATH": str(project),
        }
        command = [
            sys.executable,
            "-m",
            "theorylab",
            "build",
            str(course),
            "--out",
            f"{scratch}/site",
        ]
        started, spent = time.perf_counter(), processor_seconds()
        subprocess.run(command, cwd=project, env=environment, check=True, stdout=subprocess.DEVNULL)
        return {"wall": time.perf_counter() - started, "processor": processor_seconds() - spent}


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
