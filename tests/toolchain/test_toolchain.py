import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from theorylab.model.problems import BuildError
from theorylab.toolchain import node, node_modules
from theorylab.toolchain.cache import INVENTORY, SECONDS_KEPT, VERSIONS_KEPT, cached
from theorylab.toolchain.packages import wheels

INSTALL = """echo ran >> "$THEORYLAB_CACHE/../npm.log"
mkdir -p node_modules/@esbuild/any/bin node_modules/katex
echo "" > node_modules/@esbuild/any/bin/esbuild
echo 'whole file' > node_modules/katex/katex.js
"""
BUILD = [sys.executable, "-c", "from theorylab.toolchain import node_modules; node_modules()"]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("THEORYLAB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def fake(tmp_path, monkeypatch):
    """Puts a shell script first on PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def write(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}")
        (folder / name).chmod(0o755)

    return write


@pytest.fixture
def dead_registry():
    """A port of the test's own, on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/"


def installs(tmp_path):
    return (tmp_path / "npm.log").read_text().count("ran")


def test_missing_node_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BuildError, match=r"needs 'node'.*\nInstall Node\.js 20 or newer"):
        node_modules()


def test_old_node_is_refused(fake):
    fake("node", "echo v16.20.2")
    with pytest.raises(BuildError, match=r"Node\.js v16\.20\.2 at .* is too old"):
        node()


def test_missing_npm_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "node").symlink_to(node())
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"needs 'npm'.*\nInstall Node\.js"):
        node_modules()


def test_npm_without_a_network_says_what_to_do(dead_registry, tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_registry", dead_registry)
    monkeypatch.setenv("npm_config_noproxy", "127.0.0.1")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    with pytest.raises(BuildError, match=r"npm could not download.*\nThe first build needs a net"):
        node_modules()


def test_pip_without_a_network_says_what_to_do(monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(BuildError, match=r"pip could not download.*\nThe first build needs a net"):
        wheels()


@pytest.mark.parametrize(
    "ending",
    ["exit 1", "kill -9 $PPID", "rm node_modules/@esbuild/any/bin/esbuild"],
    ids=["npm fails", "the build is killed", "esbuild is passed over"],
)
def test_an_unfinished_install_does_not_poison_the_cache(fake, tmp_path, ending):
    fake("npm", f"{INSTALL}echo half > node_modules/katex/katex.js\n{ending}")
    assert subprocess.run(BUILD, capture_output=True).returncode != 0
    fake("npm", INSTALL)
    assert (node_modules() / "katex/katex.js").read_text() == "whole file\n"
    assert not list(tmp_path.rglob("unfinished-*"))


DAMAGE = {
    "deleted": lambda file: file.unlink(),
    "truncated": lambda file: file.write_text(""),
    "overwritten": lambda file: file.write_text("other text\n"),
    "folder deleted": lambda file: shutil.rmtree(file.parent),
    "inventory cut": lambda file: (file.parents[2] / INVENTORY).write_text('{"fi'),
    "inventory replaced": lambda file: (file.parents[2] / INVENTORY).write_text('{"files": 1}'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_cache_is_rebuilt(fake, tmp_path, kind):
    fake("npm", INSTALL)
    DAMAGE[kind](node_modules() / "katex/katex.js")
    assert (node_modules() / "katex/katex.js").read_text() == "whole file\n"
    assert installs(tmp_path) == 2


def test_a_cache_restored_with_new_times_is_still_used(fake, tmp_path):
    fake("npm", INSTALL)
    os.utime(node_modules() / "katex/katex.js", (0, 0))
    node_modules()
    assert installs(tmp_path) == 1


def test_builds_and_threads_at_once_install_once(fake, tmp_path):
    fake("npm", f"sleep 0.5\n{INSTALL}")
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(subprocess.check_call, BUILD) for _ in range(2)]
        jobs += [pool.submit(node_modules) for _ in range(2)]
        for job in jobs:
            job.result()
    assert installs(tmp_path) == 1


def test_a_cache_that_cannot_be_written_says_what_to_do(tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    with pytest.raises(BuildError, match="set THEORYLAB_CACHE"):
        node_modules()


def test_versions_long_unused_are_cleared_away():
    folders = [cached("kind", str(version), lambda _: None) for version in range(6)]
    for version, folder in enumerate(folders):
        os.utime(folder, (0, time.time() - 2 * SECONDS_KEPT + version))
    cached("kind", "0", lambda _: None)
    cached("kind", "new", lambda _: None)
    assert [folder for folder in folders if folder.exists()] == [
        folders[0],
        *folders[-(VERSIONS_KEPT - 1) :],
    ]
