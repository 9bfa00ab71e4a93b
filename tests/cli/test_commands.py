"""The commands, from the checkout and as installed."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from zipfile import ZipFile

import pytest

from tests.command import PROJECT, theorylab, write_files
from tests.grade.hand_ins import HOMEWORK, Homework
from tests.pages import contents, dead_links, page

PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*command, cwd=None):
    """Runs a program that cannot find the checkout through PYTHONPATH."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd, env=env)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


@pytest.mark.parametrize(
    ("command", "mention"),
    [("", "check"), ("new", "DIR"), ("build", "--zip"), ("serve", "--port"), ("check", "Python")],
)
def test_help(command, mention):
    finished = theorylab(*command.split(), "--help")
    assert finished.returncode == 0
    assert mention in finished.stdout


def test_each_command_runs_in_a_new_interpreter(tmp_path):
    """Most tests run them in a fork, with the imports done. test_flags.py starts `serve` anew."""

    def said(*arguments):
        finished = theorylab(*arguments, cwd=tmp_path, env=os.environ)
        assert (finished.returncode, finished.stderr) == (0, "")
        return finished.stdout

    assert "Wrote a starter course" in said("new", "starter")
    lesson = f"{HOMEWORK}::: question {{#q answer=4}}\nTwo and two?\n:::\n"
    write_files(tmp_path / "content", {"week.md": lesson, "site.yml": "id: commands"})
    assert "No problems in 1 lesson." in said("check")
    assert "Built 1 lesson" in said("build")
    assert "Nothing is in doubt." in said("settle")
    work = Homework(tmp_path / "site", "week").file("Ada", "1", answers={"q": "4"})
    write_files(tmp_path, {"in/ada.json": work})
    assert "Wrote the marks of 1 student" in said("grade", "in")

    command = [sys.executable, "-m", "theorylab", "mark", "in", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as marking:
        assert any(line.startswith("Mark at http://") for line in marking.stdout)
        marking.send_signal(signal.SIGINT)
    assert marking.returncode == 130


def test_new_gives_each_course_its_own_id_and_overwrites_nothing(tmp_path):
    for name in "ab":
        assert theorylab("new", tmp_path / name).returncode == 0
    before = contents(tmp_path)
    assert before["a/content/site.yml"] != before["b/content/site.yml"]
    assert "is not empty" in theorylab("new", tmp_path / "a").stderr
    assert contents(tmp_path) == before


def test_check_writes_nothing(tmp_path):
    write_files(tmp_path, {"content/a.md": "{{ x }}", "content/a.py": "x = 1"})
    before = contents(tmp_path)
    finished = theorylab("check", cwd=tmp_path)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert contents(tmp_path) == before


def test_python_runs_again_for_new_code_but_not_for_new_prose(tmp_path):
    def runs(files):
        return theorylab("check", write_files(tmp_path, files)).stderr.count("running")

    assert runs({"a.md": "{{ x }}", "a.py": "print('running')\nx = 1"}) == 1
    assert runs({"a.md": "Now {{ x }}"}) == 0
    assert runs({"a.py": "print('running')\nx = 2"}) == 1


def test_a_missing_or_empty_source_is_explained(tmp_path):
    assert theorylab("build", cwd=tmp_path).stderr.startswith("content: no such folder; ")
    assert "no lessons here" in theorylab("check", tmp_path).stderr


def copy_of_the_checkout(folder):
    listing = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=PROJECT)
    names = [x for x in listing.split("\0") if (PROJECT / x).is_file()]
    return write_files(folder, {name: (PROJECT / name).read_bytes() for name in names})


def wheel_of(origin, folder):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, origin)
    (wheel,) = folder.glob("*.whl")
    return wheel


def checksums(wheel):
    with ZipFile(wheel) as opened:
        return {x.filename: x.CRC for x in opened.infolist() if not x.filename.endswith("/RECORD")}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Made from a copy of the checkout, which is then deleted."""
    root = tmp_path_factory.mktemp("wheel")
    checkout = copy_of_the_checkout(root / "checkout")
    write_files(checkout, {"site_templates/node_modules/left/index.js": ""})
    wheel = wheel_of(checkout, root)
    shutil.rmtree(checkout)
    return wheel


def test_the_wheel_holds_the_three_packages_alone(wheel):
    packed = [x for x in checksums(wheel) if ".dist-info/" not in x]
    assert {x.partition("/")[0] for x in packed} == {"theorylab", "pycore", "site_templates"}
    assert [x for x in packed if "node_modules" in x] == []


def test_pip_gets_the_same_wheel_from_git(wheel, tmp_path):
    checkout = copy_of_the_checkout(tmp_path / "checkout")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        run("git", *arguments, cwd=checkout)
    assert checksums(wheel_of(f"git+{checkout.as_uri()}", tmp_path)) == checksums(wheel)


def test_installed_with_the_checkout_gone(wheel, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    run(*PIP, "--python", home / "bin/python", "install", "--no-deps", "--no-compile", wheel)
    # The dependencies are borrowed. A plain path runs no .pth file, so the checkout stays unseen.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = "import pycore, theorylab; print(pycore.__file__, theorylab.__file__)"
    assert run(home / "bin/python", "-c", where, cwd=tmp_path).count(str(packages)) == 2
    run(home / "bin/theorylab", "new", "course", cwd=tmp_path)
    run(home / "bin/theorylab", "build", cwd=tmp_path / "course")
    lesson = tmp_path / "course/site/en/birthdays.html"
    assert page(lesson).select("[data-experiment] output")
    assert dead_links(lesson) == []
