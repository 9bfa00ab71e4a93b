"""A build that dies at any step of writing loses neither the site nor what was kept in it."""

import itertools
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.builder.sites import contents
from tests.command import write_files
from theorylab.locations import MANIFEST
from theorylab.model.problems import BuildError
from theorylab.targets.folder import Output

KEPT = {".git/HEAD": b"ref", "CNAME": b"example.org", ".nojekyll": b""}
OLD = {"same.html": b"same", "en/a.html": b"old"}
NEW = {"same.html": b"same", "en/b.html": b"new"}
DYING_BUILD = f"""
import itertools, os, sys
from pathlib import Path
from theorylab.targets.folder import Output

out, source, last_step = sys.argv[1:]
steps = itertools.count()

def die(event, _):
    if event in ("os.rename", "os.link", "os.remove") and next(steps) == int(last_step):
        os._exit(9)

sys.addaudithook(die)
Output(Path(out), Path(source)).replace({{x: lambda y=y: y for x, y in {NEW}.items()}})
"""


def old_site(folder, source):
    shutil.rmtree(folder, ignore_errors=True)
    Output(folder, source).replace({path: lambda x=x: x for path, x in OLD.items()})
    return write_files(folder, KEPT)


def test_death_at_every_step(source, tmp_path):
    out, found = tmp_path / "published" / "site", []
    for step in itertools.count():
        old_site(out, source)
        command = [sys.executable, "-c", DYING_BUILD, out, source, str(step)]
        status = subprocess.run(command).returncode
        assert status in (0, 9)
        Output(out, source).check()  # The first thing that the next build does.
        found.append({path: x for path, x in contents(out).items() if path != MANIFEST})
        assert found[-1] in (OLD | KEPT, NEW | KEPT)
        assert list(out.parent.iterdir()) == [out]
        if status == 0:
            break
    assert found[0] == OLD | KEPT
    assert found[-2] == NEW | KEPT


def test_a_file_that_arrives_during_the_build_is_kept(source, tmp_path):
    out = old_site(tmp_path / "site", source)
    before = contents(out)

    def slow_page():
        write_files(out, {"notes.txt": b"mine"})
        return b"new"

    with pytest.raises(BuildError, match=r"notes\.txt"):
        Output(out, source).replace({"en/a.html": slow_page})
    assert contents(out) == before | {"notes.txt": b"mine"}


def test_recovery_overwrites_nothing_made_since(source, tmp_path):
    out = old_site(tmp_path / "site", source)
    stranded = out.rename(tmp_path / ".site.theorylab-previous")
    write_files(out, {"CNAME": b"example.com"})
    with pytest.raises(BuildError, match="CNAME"):
        Output(out, source).check()
    assert (out / "CNAME").read_bytes() == b"example.com"
    assert (stranded / "CNAME").read_bytes() == b"example.org"


def test_a_folder_that_is_held_for_a_moment_is_waited_for(source, tmp_path, monkeypatch):
    out = old_site(tmp_path / "site", source)
    rename, refusals = Path.rename, [PermissionError(13, "Access is denied")] * 2

    def held(old, new):
        if refusals:
            raise refusals.pop()
        return rename(old, new)

    monkeypatch.setattr(Path, "rename", held)
    Output(out, source).replace({"en/b.html": lambda: b"new"})
    assert not refusals
    assert (out / "en/b.html").read_bytes() == b"new"
