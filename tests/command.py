"""Runs the command line on source folders that tests write."""

import os
import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock

from tests import forked

PROJECT = Path(__file__).resolve().parent.parent
SECONDS = 900


def theorylab(*arguments, cwd=".", **options):
    """Runs the command in a process of its own. With `options`, that is a new interpreter."""
    arguments = list(map(str, arguments))
    if not options:
        return forked.run(arguments, cwd, SECONDS)
    command = [sys.executable, "-m", "theorylab", *arguments]
    pipes = {"capture_output": True, "encoding": "utf-8"}
    return subprocess.run(command, cwd=cwd, timeout=SECONDS, **pipes, **options)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def write_files(folder, files):
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def build(source, out, *flags):
    finished = theorylab("build", source, "--out", out, *flags)
    assert finished.returncode == 0, finished.stderr
    return out


def build_once(tmp_path_factory, source, out, *flags):
    """A site that every worker of this run shares, at the relative path `out`. Do not change it."""
    run = tmp_path_factory.getbasetemp()
    site = (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "shared" / out
    with FileLock(site.with_name(f"{site.name}.lock")):
        return site if site.exists() else build(source, site, *flags)
