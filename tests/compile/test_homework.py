"""Homework as the teacher builds it."""

import re
from zipfile import ZipFile

import pytest

from tests.command import PROJECT, build, build_once, theorylab, write_files
from tests.pages import answer_keys, contents, page
from tests.published import unpacked
from theorylab.load.modules import Modules

COURSE = PROJECT / "tests/courses/homework"
SECRETS = [b"918273", b"918,273", b"424242", b"two_numbers", b"second moment"] + [
    f"SECRET-{name}".encode()
    for name in (
        *("worked", "feedback", "variance", "solution", "check", "prose", "cell", "cases"),
        *("picture", "docstring", "comment", "function"),
    )
]
DRAW = "import random\ndef draw(seed):\n    return {'n': random.Random(seed).randrange(10**6)}\n"


def secrets_in(site):
    files = set(contents(site).values())  # A set, since the download repeats most of the site.
    for download in site.glob("*.zip"):
        files.remove(download.read_bytes())
        with ZipFile(download) as archive:
            files.update(map(archive.read, archive.namelist()))
            files.add(" ".join(archive.namelist()).encode())
    parts = [part for content in files for part in unpacked(content)]
    return [secret for secret in SECRETS if any(secret in part for part in parts)]


@pytest.mark.parametrize("flag", ["--zip", "--single-file"])
def test_no_byte_of_a_site_without_answers_holds_one(flag, tmp_path):
    assert secrets_in(build(COURSE, tmp_path / "site", "--no-answers", "--strict", flag)) == []


def test_the_search_finds_them_all_in_a_site_with_answers(tmp_path_factory):
    assert secrets_in(build_once(tmp_path_factory, COURSE, "classroom/site")) == SECRETS


def test_a_lesson_can_withhold_its_own_answers_until_they_are_asked_for(tmp_path):
    question = "::: question {#q answer=4}\nTwo and two?\n:::\n"
    write_files(tmp_path / "c", {"a.md": f"---\nanswers: false\n---\n{question}", "b.md": question})
    closed = build(tmp_path / "c", tmp_path / "closed")
    opened = build(tmp_path / "c", tmp_path / "opened", "--answers", "--strict")
    a, b, later = (
        page(site / "en" / name)
        for site, name in [(closed, "a.html"), (closed, "b.html"), (opened, "a.html")]
    )
    assert [[key["value"] for key in answer_keys(x)["q"]] for x in (a, b, later)] == [[], [4], [4]]
    assert a.find(id="q")["data-question"] == later.find(id="q")["data-question"]


def test_pruning_keeps_what_a_function_uses_or_what_changes_that():
    source = (
        "import os, math\nimport json\nT = {}; key = 1\nfor i in range(2):\n    T[i] = i\n"
        "@math.deco\ndef f():\n    key = 2  # 평균\n    return T, key\nassert f()\nprint(key, T)\n"
    )
    modules = Modules({"a.py": source}, "a.py")
    assert modules.cut("a.py", modules.reach(["f"])) == (
        "import math\nT = {}\nfor i in range(2):\n    T[i] = i\n\n\n"
        "@math.deco\ndef f():\n    key = 2  # 평균\n    return T, key\n"
    )


MISTAKES = {
    "late": (
        'seeded=late answer="n"',
        "late.py:3: ZeroDivisionError: division by zero (with the seed 57)",
    ),
    "unseeded": ('seeded=unseeded answer="n"', "other values when it is called again"),
    "infinite": ('seeded=infinite answer="n"', "not 'Infinity' (with the seed 9)"),
    "same": ('seeded=same answer="n"', "warning: every seed gives the same question"),
    "listed": ('seeded=listed answer="n"', "must return a dict of names, not list"),
    "absent": ('seeded=sane answer="n"', "no function 'sane'; did you mean 'same'?"),
    "many": ('seeded=same answer="n" variants=5000', "variants is a whole number from 1 to 1,000"),
    "points": ("answer=1 points=-1", "points is a number from 0 to 1000"),
    "attempts": ("answer=1 attempts=0", "attempts is a whole number"),
    "both": ("answer=1 text=a", "either answer= or text="),
    "blank": ('text=" | "', "text= takes answers"),
}


def test_the_build_tries_every_seed_and_explains_mistakes(tmp_path):
    python = (
        "import random\ndef late(seed):\n    return {'n': 1 / (seed - 57)}\n"
        "def unseeded(seed): return {'n': random.random()}\n"
        "def infinite(seed): return {'n': float('inf') if seed == 9 else seed}\n"
        "def same(seed): return {'n': 1}\ndef listed(seed): return [1]\nn = 1\n"
    )
    files = {
        "twins.md": "::: question {#q seeded=f}\n?\n\n- [x] {{ n }}\n- [ ] {{ 70 }}\n:::\n",
        "twins.py": "def f(seed): return {'n': seed}",
    }
    for name, (options, _) in MISTAKES.items():
        files[f"{name}.md"] = f"::: question {{#q {options}}}\nIs it $x = {{{{ n }}}}$?\n:::\n"
        files[f"{name}.py"] = python
    lines = theorylab("check", write_files(tmp_path, files)).stderr.splitlines()
    expected = {name: cause for name, (_, cause) in MISTAKES.items()}
    expected["twins"] = "twins.md:5: this option is the same as an earlier one (with the seed 70)"
    for name, cause in expected.items():
        (line,) = (x for x in lines if f"{name}." in x.partition(": ")[0])
        assert cause in line


def test_only_new_numbers_part_a_seeded_question_from_its_answers(tmp_path):
    def warnings(hint, python):
        text = f':::: question {{#q seeded=draw answer="n"}}\nSay {{{{ n }}}}.\n\n{hint}\n::::\n'
        write_files(tmp_path / "c", {"a.md": text, "a.py": python})
        return theorylab("build", tmp_path / "c", "--out", tmp_path / "site", "--no-answers").stderr

    assert warnings("::: hints\n1. Read it.\n:::", DRAW) == ""
    assert warnings("::: hints\n1. Look.\n2. It is about {{ n + 1 }}.\n:::", DRAW) == ""
    assert "shows other numbers than students were given" in warnings(
        "", DRAW.replace("(seed).", "(seed * 2).")
    )


def test_a_page_that_is_no_homework_loads_none_of_it(tmp_path_factory):
    site = build_once(tmp_path_factory, COURSE, "classroom/site")
    assert not re.search("homework|hand-in", (site / "en/reading.html").read_text("utf-8"))
