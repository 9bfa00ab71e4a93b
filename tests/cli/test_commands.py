"""The commands, from the checkout and as installed."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from zipfile import ZipFile

import pytest

from tests.command import PROJECT, build, theorylab, write_files
from tests.docs.manual import examples
from tests.pages import contents, dead_links, page


def run(*command, **options):
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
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


def test_the_tutorial_builds_in_a_new_course(tmp_path):
    assert theorylab("new", tmp_path / "course").returncode == 0
    write_files(tmp_path / "course/content", examples(PROJECT / "docs/guide/tutorial.md"))
    site = build(tmp_path / "course", tmp_path / "site")
    darts = page(site / "en/darts.html")
    assert float(darts.select_one("[name=estimate]")["data-value"]) == pytest.approx(3.14, abs=0.2)
    assert "off by 0.05." in darts.article.text
    assert len(page(site / "en/throwing.html").select("[data-cell]")) == 2
    birthdays = page(site / "en/birthdays.html")
    assert float(birthdays.select_one("[name=exact]")["data-value"]) == pytest.approx(0.507297234)
    for part in ("[data-experiment] input[type=number]", ".figure svg", ".question"):
        assert birthdays.select(part)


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


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_with_the_checkout_gone(origin, tmp_path):
    checkout = tmp_path / "checkout"
    listing = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=PROJECT)
    names = [x for x in listing.split("\0") if (PROJECT / x).is_file()]
    write_files(checkout, {name: (PROJECT / name).read_bytes() for name in names})
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if origin == "wheel":
        write_files(checkout, {"site_templates/node_modules/left/index.js": ""})
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ".", cwd=checkout)
        (package,) = tmp_path.glob("*.whl")
        with ZipFile(package) as wheel:
            packed = [x for x in wheel.namelist() if ".dist-info/" not in x]
        assert {x.partition("/")[0] for x in packed} == {"theorylab", "pycore", "site_templates"}
        assert [x for x in packed if "node_modules" in x] == []
    else:
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
            run("git", *arguments, cwd=checkout)
        package = f"git+{checkout.as_uri()}"
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    run(*pip, "--python", home / "bin/python", "install", "--no-deps", package)
    shutil.rmtree(checkout)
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
