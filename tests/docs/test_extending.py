"""The examples of docs/developers/extending.md, applied to a copy of the project."""

import csv
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.command import PROJECT, theorylab, write_files
from tests.grade.hand_ins import Homework
from tests.pages import formulas, page

EXAMPLE = re.compile(r"(?ms)^<!-- (file|after): (\S+)(?: \| ([^\n]*))? -->\n```\w*\n(.*?)^```$")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("extended")
    for package in ("theorylab", "pycore", "site_templates"):
        left_out = shutil.ignore_patterns("node_modules", "__pycache__")
        shutil.copytree(PROJECT / package, copy / package, ignore=left_out)
    for way, path, line, text in EXAMPLE.findall(
        (PROJECT / "docs/developers/extending.md").read_text("utf-8")
    ):
        if way == "after":
            before, found, after = (copy / path).read_text("utf-8").partition(f"{line}\n")
            assert found, (path, line)
            text = before + found + text + after
        write_files(copy, {path: text})
    return copy


def run(project, *arguments):
    return theorylab(*arguments, cwd=project, env=os.environ | {"PYTHONPATH": str(project)})


@pytest.fixture(scope="module")
def site(project):
    subprocess.run([sys.executable, "-m", "theorylab.messages"], cwd=project, check=True)
    finished = run(project, "build", "course", "--sitemap", "https://example.org/course/")
    assert (finished.returncode, finished.stderr) == (0, "")
    return project / "site"


def test_the_new_block_is_built(site):
    card = page(site / "en/cards.html").select_one("details.block-card#die")
    assert formulas(card.summary) == ["E[X]"]
    assert card.strong.text == "3.5"


def test_the_new_kind_of_question_is_graded_and_its_key_is_withheld(project, site):
    work = Homework(site, "colours")
    typed = {"Right": "Blue, red, green", "Wrong": "red green"}
    files = {f"{x}.json": work.file(x, answers={"screen": y}) for x, y in typed.items()}
    finished = run(project, "grade", write_files(project / "in", files), "course")
    assert finished.returncode == 0, finished.stderr
    rows = csv.DictReader((project / "grades.csv").read_text("utf-8-sig").splitlines())
    assert {row["Name"]: row["Points"] for row in rows} == {"Right": "1", "Wrong": "0"}
    assert run(project, "build", "course", "--no-answers", "--out", "set").returncode == 0
    shown = [
        "red green blue" in (x / "en/colours.html").read_text() for x in (site, project / "set")
    ]
    assert shown == [True, False]


def test_the_new_target_adds_its_file(site):
    assert "https://example.org/course/en/cards.html" in (site / "sitemap.txt").read_text().split()


def test_the_new_kind_of_result_is_drawn_described_and_layered(site):
    chart = page(site / "en/heights.html").select_one("figure.chart")
    ticks = chart.select(".chart-marks[data-part=people] line")
    assert [tick["x1"] for tick in ticks] == ["25%", "50%", "62.5%"]
    said = chart.select_one("[role=img]")["aria-label"]
    assert "Line chart, Rug." in said
    assert "people: from 160 to 175." in said
    assert len(chart.select(".chart-legend li")) == 2


def test_the_new_kind_of_result_has_the_types_that_its_drawing_needs(project, site):
    folder = project / "site_templates"
    (folder / "node_modules").symlink_to(PROJECT / "site_templates/node_modules")
    finished = subprocess.run(["npx", "tsc"], cwd=folder, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout


def test_mistakes_in_the_new_block_are_reported(project):
    write_files(project, {"faulty/a.md": "::: card {turnd}\n:::\n::: crad\n:::"})
    assert run(project, "check", "faulty").stderr.splitlines() == [
        "faulty/a.md:1: a card needs its front as a title, as in '::: card Question'",
        "faulty/a.md:1: the card block has no option 'turnd'; did you mean 'turned'?",
        "faulty/a.md:3: unknown block 'crad'; did you mean 'card'?",
    ]
