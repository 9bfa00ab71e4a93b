"""Markdown as people type it, from the file to the page."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.command import build, theorylab, write_files
from tests.pages import contents, dead_links, formulas, page, problems, prose

SAMPLES = sorted(x.parent for x in (Path(__file__).parent / "authors").glob("*/expect.json"))

# TeX that MathJax takes and KaTeX alone does not, and the characters that it is set as.
MATHJAX = {
    r"\text{max_depth & 50% #1}": "max_depth&50%#1",
    r"x_\max + y_\boldsymbol\theta": "xmax+yθ",
    r"\hat\mathbf{x}": "x^",
    r"\pmatrix{a & b \cr c & d}": "(abcd)",
    r"\eqalign{a &= b}": "a=b",
    r"\begin{eqnarray} a &=& b \end{eqnarray}": "a=b",
    r"\begin{aligned}[t] a &= b \end{aligned}": "a=b",
    r"\begin{array}{@{}*{2}{c}@{}} a & b \end{array}": "ab",
    r"\newcommand{\pow}[2][2]{#2^#1} \pow{x} \pow[3]{y}": "x2y3",
    r"\newcommand{\R}{Q} \R": "Q",
    r"\DeclareMathOperator*{\best}{best} \best_x": "bestx",
    r"\require{cancel} \class{big}{x} \bbox[yellow]{y} \unicode{x41}": "xyA",
    r"\root 3 \of x": "x3",
    r"\\{x^\*\\}": "{x∗}",
    r"a &lt; b": "a<b",
    r"x \tag{a}": "x(a)",
}
VAULT = {
    "maths.md": "\n\n".join(f"${tex}$" for tex in MATHJAX),
    "wiki.md": "[[my note#Some Heading|a]] [[My Note#Some Heading#Sub]] [[My Note#^key-1]]"
    " [[Deep]] [[What? 100%]] ![[dot.svg|30]]",
    "My Note.md": "## Some Heading\n\nThe point. ^key-1\n\n### Sub",
    "far/Deep.md": "---\nprerequisites: '[[My Note]]'\n---\n",
    "far/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="10" height="5"/>',
    "What? 100%.md": "Text.",
    "callouts.md": "!!! danger\n    a\n\n::: {.callout-tip}\nb\n:::\n\n> [!question] Why\n> c\n\n"
    ":::{prf:theorem} T\n:label: main\nd\n:::\n\n[](#main)",
    "heading.md": "$\\def\\v{\\sigma^2}$\n\n# The *variance* $\\v$[^1]\n\n## TL page\n\n[^1]: Note",
    "numbers.md": "$$a % why\n$$ {#a}\n\n"
    "$$\\begin{aligned}b\\label{b}\\\\c\\label{c}\\end{aligned}$$"
    "\n\n:::\xa0note\n(\\ref{a}) and \\eqref{c}\n:::",
    "twice.md": "---\ntitle: Once\n---\n# Once\n\nText.",
    "typed.md": "---\ntitle: no\nnumber: 1.10\n---\n# One\n\n## Two",
}


def expectation(sample):
    return json.loads((sample / "expect.json").read_bytes())


def is_reported(stderr, pattern):
    """Whether there are problems, and each has its line in the lesson and a cause that matches."""
    problems = [re.fullmatch(r".*lesson\.md:\d+: (.*)", line) for line in stderr.splitlines()]
    causes = [problem[1] for problem in problems if problem]
    return bool(causes) and "Traceback" not in stderr and all(re.search(pattern, x) for x in causes)


@pytest.fixture(scope="module")
def together(tmp_path_factory):
    """The samples that have one right reading, as the folders of one course."""
    root = tmp_path_factory.mktemp("samples")
    for sample in SAMPLES:
        if "or_error" not in expectation(sample):
            folder = shutil.copytree(sample, root / "source" / sample.name)
            (folder / "lesson.md").rename(folder / f"{sample.name}.md")
    return build(root / "source", root / "site", "--strict")


@pytest.mark.parametrize(
    ("stderr", "expected"),
    [
        ("a/lesson.md:3: warning: a space", True),
        ("space/lesson.md:3: bad TeX", False),
        ("lesson.md:3: a space\nlesson.md:4: bad TeX", False),
        ("No space left on device", False),
    ],
)
def test_only_the_expected_problem_excuses_a_sample(stderr, expected):
    assert is_reported(stderr, "space") == expected


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda x: x.name)
def test_sample(sample, together, tmp_path):
    expect = expectation(sample)
    file = together / f"en/{sample.name}.html"
    if "or_error" in expect:
        finished = theorylab("build", sample, "--out", tmp_path, "--strict")
        if finished.returncode:
            assert is_reported(finished.stderr, expect["or_error"]), finished.stderr
            return
        file = tmp_path / "en/lesson.html"
    document = page(file)
    typeset, text = set(formulas(document.main)), prose(document.main)
    assert typeset >= {"".join(x.split()) for x in expect.get("formulas", [])}
    assert len(typeset) == expect.get("formula_count", len(typeset))
    assert [x for x in expect.get("text", []) if x not in text] == []
    assert [x for x in expect.get("no_text", []) if x in text] == []
    counts = expect.get("css", {})
    assert {selector: len(document.main.select(selector)) for selector in counts} == counts
    assert expect.get("title", "") in document.title.text
    if expect.get("links_resolve"):
        assert document.main.select("[href], [src]")
        assert dead_links(file) == []


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    root = tmp_path_factory.mktemp("vault")
    return build(write_files(root / "source", VAULT), root / "site") / "en"


def test_mathjax_forms_are_typeset(vault):
    shown = [x.text for x in page(vault / "maths.html").article.select("semantics > :first-child")]
    assert [re.sub(r"[\s\u2061]", "", x) for x in shown] == list(MATHJAX.values())


def test_wiki_links_find_notes_by_name(vault):
    article = page(vault / "wiki.html").article
    assert [x["href"].removeprefix("../en/") for x in article.select("a")] == [
        "My%20Note.html#some-heading",
        "My%20Note.html#sub",
        "My%20Note.html#^key-1",
        "Deep.html",
        "What%3F%20100%25.html",
    ]
    assert (article.img["width"], article.img["height"]) == ("30", "15")
    assert page(vault / "My Note.html").find(id="^key-1").parent.text == "The point."
    assert [x for file in vault.glob("*.html") for x in dead_links(file)] == []


def test_other_tools_callouts(vault):
    article = page(vault / "callouts.html").article
    kinds = [x["class"][1] for x in article.select(".block")]
    assert kinds == ["block-caution", "block-tip", "block-note", "block-theorem"]
    assert article.a.text == "Theorem 1"


def test_equation_numbers(vault):
    article = page(vault / "numbers.html").article
    assert re.findall(r"\(\d\)", "".join(x.text for x in article.select(".katex-html"))) == [
        "(1)",
        "(2)",
        "(3)",
    ]
    assert article.select_one(".block-note p").text == "(1) and (3)"


def test_a_page_has_one_title(vault):
    names = ("heading", "twice", "typed", "My Note")
    pages = [page(vault / f"{name}.html") for name in names]
    assert [prose(h1) for x in pages for h1 in x.select("h1")] == [
        "The variance",
        "Once",
        "no",
        "My Note",
    ]
    assert pages[0].title.text == "The variance σ^2"
    assert len(pages[0].select("#tl-page")) == 1
    assert [x.name for x in pages[2].article.select("h2, h3")] == ["h2", "h3"]
    assert "1.10" in pages[2].select_one(".eyebrow").text


def test_how_a_file_was_saved_does_not_matter(tmp_path):
    clean = {
        "site.yml": "title: 강의\nmacros:\n    \\v: x\n",
        "a.md": "---\nlabels:\n    y: Why\n---\n## A {#a}\n\n- one\n    - $\\v$ {{ f()['y'] }}\n\n"
        "::: figure f\n$$\ny\n$$\n:::\n",
        "a.py": "def f():\n    return {'y': 2}\n",
    }
    saved = {
        name: "\ufeff"
        + text.replace("    ", "\t").replace("title: ", "title:\xa0").replace("\n", " \r\n")
        for name, text in clean.items()
    }
    first = build(write_files(tmp_path / "clean", clean), tmp_path / "first")
    second = build(write_files(tmp_path / "saved", saved), tmp_path / "second")
    assert contents(first) == contents(second)


def test_a_missing_media_file_is_an_error_at_its_line(tmp_path):
    lesson = '<video poster="a.png">\n<source src="a.mp4">\n<track src="//a.org/a.vtt">\n</video>'
    found = problems(write_files(tmp_path, {"a.md": lesson}))
    assert [x.split(": ")[:2] for x in found[:3]] == [
        ["a.md:1", "broken image"],
        ["a.md:2", "broken media"],
        ["a.md:3", "broken track"],
    ]


def test_answers_keep_the_keys_of_the_first_release(tmp_path):
    lesson = (
        "::: question {#q}\n(a) one\n\n(b) two\n\nTerm\n: $50%$\n\n![](a.mp4)\n\n"
        "- [x] both\n  i. x\n  ii. y\n- [ ] none\n:::\n"
    )
    site = build(write_files(tmp_path / "source", {"a.md": lesson, "a.mp4": ""}), tmp_path / "site")
    assert page(site / "en/a.html").select_one("form#q")["data-question"] == "q/9911560d"
