"""Files and front matter as other tools, other systems and slips of the hand leave them."""

import os

import pytest

from tests import published
from tests.command import build, theorylab, write_files
from tests.pages import dead_links, page, problems, prose

FOREIGN = """---
title: Walks
subtitle: Left or *right*
abstract: On a line.
layout: post
toc: true
lang: en-US
jupytext: {formats: 'md:myst'}
kernelspec:
  name: python3
toc-depth: 2
authors:
  - name: {given: Given, family: Family}
    affiliation: Somewhere
  - Second
math:
  '\\step': 'S_n'
---

## Steps

It is $\\step$. See [the next](soon.md) and [](week10/exercises.md).
"""
COURSE = {
    "Site.YAML": "title: The course",
    "Style.css": "h1 { color: red }",
    "walks.md": FOREIGN,
    "soon.md": "---\ndraft: true\n---\nSecret.",
    "later.md": "---\npublished: false\n---\nSecret.",
    "korean.md": "---\nlang: ko_KR\nsubtitle: 부제\n---\n본문",
    "moved.md": "---\nslug: old-name\nweight: 1\ntitel: A\nflavour: sour\n---\n",
    "long.markdown": "It is {{ x }}. [Back](walks.md)",
    "Long.PY": "from helper import x",
    "helper.PY": "x = 42",
    "README.md": "Top.",
    "index.md": "Front.",
    "week2/index.md": "Second week.",
    "week2/README.md": "Second.",
    "week2/exercises.md": "Two.",
    "week2/exercises.ko.md": "둘.",
    "week10/exercises.md": "# Tenth\n\n{{ x }} [long](../long.markdown)",
    "week10/exercises.ko.md": "열.",
    "week10/exercises.py": "x = 10",
    "notes.md.txt": "Saved by Notepad.",
    "dashes.md": "—\ntitle: Dashes\n—\n",
    "toml.md": "+++\ntitle = 'Hugo'\n+++\n",
    "tabs.md": "---\nprerequisites:\n  - One\n\t- Two\n---\n",
    "rules.md": "---\nA heading between rules\n---\n",
}
WARNINGS = [
    "dashes.md:1: warning: this is shown as text; "
    "front matter starts and ends with a line of three hyphens, ---",
    "elsewhere:1: warning: this folder is a link, and nothing in it is read; "
    "copy or move it here instead",
    "moved.md:4: warning: unknown key 'titel'; did you mean 'title'?",
    "moved.md:5: warning: unknown key 'flavour', which is not used",
    "notes.md.txt:1: warning: a .md.txt file is not read as a lesson, and no lesson links to this "
    "one; make it a .md file, or start its name with _ to leave it out",
    "tabs.md:4: warning: this line is indented with a tab and others with spaces; "
    "use spaces throughout",
    "toml.md:1: warning: front matter in TOML is shown as text; write YAML, between lines of ---",
    "walks.md:22: warning: soon.md is a draft, so this link is shown as plain text",
]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    root = tmp_path_factory.mktemp("loading")
    source = write_files(root / "source", COURSE)
    (source / "elsewhere").symlink_to(write_files(root / "outside", {"far.md": ""}))
    return source


@pytest.fixture(scope="module")
def site(source):
    return build(source, source.with_name("site"))


def test_warnings_are_repeated_from_the_cache_and_fail_only_a_strict_build(source, site):
    strict_site = source.with_name("strict")
    for command, status in [
        (["check"], 0),
        (["build", "--out", site], 0),
        (["check", "--strict"], 1),
        (["build", "--strict", "--out", strict_site], 1),
    ]:
        finished = theorylab(*command, source)
        assert finished.stderr.replace(f"{source}{os.sep}", "").splitlines() == WARNINGS
        assert finished.returncode == status
    assert not strict_site.exists()


def test_other_tools_keys_are_honoured_where_they_mean_something(site):
    walks = page(site / "en/walks.html")
    assert [prose(x) for x in walks.select(".summary")] == ["Left or right", "On a line."]
    assert walks.select_one(".byline").text == "Given Family · Second"
    assert walks.select("nav.contents") and walks.select(".katex")
    assert page(site / "ko/korean.html").select_one(".summary").text == "부제"
    assert page(site / "en/index.html").select_one("[data-unit]")["data-unit"] == "old-name"


def test_nothing_of_a_draft_is_published(site):
    assert not any(b"Secret" in file.read_bytes() for file in site.rglob("*") if file.is_file())
    assert "See the next and Tenth." in prose(page(site / "en/walks.html").article)


def test_names_are_found_in_any_case_and_with_any_ending(site):
    long = page(site / "en/long.html")
    assert long.article.p.text == "It is 42. Back"
    assert long.title.text == "long · The course"
    assert long.select("link[href*='/style.']")


def test_of_equal_names_the_first_keeps_its_address(site):
    texts = {
        "en/README": "Top.",
        "en/week2-README": "Second.",
        "en/week2": "Second week.",
        "en/exercises": "Two.",
        "ko/exercises": "둘.",
        "en/week10-exercises": "10 long",
        "ko/week10-exercises": "열.",
    }
    assert {x: page(site / f"{x}.html").article.p.text for x in texts} == texts
    assert [x for file in site.rglob("*.html") for x in dead_links(file)] == []


def test_slips_in_front_matter_get_the_right_advice(tmp_path):
    slips = {
        "first.md": "---\ntitle My lesson\nnumber: 3\n---\n",
        "indent.md": "---\ntitle: a\n  number: 3\n---\n",
        "mixed.md": "---\nlabels:\n  a: b\n\tc: d\n---\n",
        "only.md": "\n---\ntitle： Wide\n---\n",
        "second.md": "---\ntitle: a\nnumber 3\nunit: no\n---\n",
        "tab.md": "---\ntitle: a\n\tnumber: 3\n---\n",
    }
    colon = "this line of the front matter lacks its colon, as in 'title: My lesson'"
    assert problems(write_files(tmp_path, slips)) == [
        f"first.md:2: {colon}",
        "indent.md:3: bad YAML: this line is indented differently; "
        "line it up with the keys beside it",
        "mixed.md:4: bad YAML: this line is indented with a tab and others with spaces; "
        "use spaces throughout",
        f"only.md:3: {colon}",
        "second.md:3: bad YAML: this line lacks a colon and a space after its key, "
        "as in 'title: My lesson'",
        "tab.md:3: bad YAML: this line is indented with a tab; line it up with the keys beside it",
    ]


def test_a_negative_order_comes_first_and_a_strange_placeholder_is_named(tmp_path):
    orders = {"a": "1.10", "b": "-1", "c": "1.9", "d": "-2.5", "e": "0"}
    files = {f"{name}.md": f"---\norder: {x}\n---\n" for name, x in orders.items()}
    site = published.built(tmp_path, files | {"strings/en.yml": "unit: Week {n}"})
    assert [x["data-unit"] for x in site.page("index").select("[data-unit]")] == list("dbeca")
    cause = "{n} is shown as it is, since this string has {number}"
    assert site.problems == [f"strings/en.yml:1: warning: {cause}"]
