"""Parts and chapters, in site.yml and in other tools' settings."""

import pytest

from tests.command import build, theorylab, write_files
from tests.load.books import notebook, text
from tests.pages import page, problems

OWN = """
outline:
  - file: z.md
    numbered: false
  - part: {en: Basics, ko: 기초}
    chapters:
      - draft.md
      - file: unit/c.md
        sections: [b]
  - part: More
    chapters: [a.md]
"""
JUPYTER_BOOK = """
format: jb-book
root: intro
parts:
- chapters:
  - file: z
- caption: Basics
  numbered: true
  chapters:
  - file: unit/c
    sections:
    - glob: b*
    - url: https://example.org
- caption: More
  numbered: true
  chapters:
  - file: a.md
"""
MYST = r"""
version: 1
project:
  title: A book
  math:
    '\RR': '\mathbb{R}'
  toc:
    - file: intro.md
    - title: Basics
      children:
        - file: unit/c.md
          children:
            - pattern: 'b*.md'
    - title: More
      children: [{file: a.md}]
"""
QUARTO = """
book:
  title: A book
  chapters:
    - index.md
    - z.md
    - part: Basics
      chapters: [unit/c.md, b.md]
  appendices: [a.md]
"""


def lessons(*names):
    return {f"{name}.md": f"# {name.rpartition('/')[2].upper()}\n\nText." for name in names}


def listed(site, language="en"):
    items = page(site / language / "index.html").select(".units > li")
    return [" ".join(x.text.split()) for x in items if x.text.strip()]


def built(tmp_path, files):
    source = write_files(tmp_path / "source", lessons("a", "b", "unit/c", "z") | files)
    return build(source, tmp_path / "site", "--strict")


def test_our_outline_orders_groups_and_numbers_every_language(tmp_path):
    files = {"site.yml": OWN, "draft.md": "---\ndraft: true\n---\n", "a.ko.md": "# 가"}
    site = built(tmp_path, files | lessons("extra"))
    assert listed(site) == ["· Z", "Basics", "1 C", "1.1 B", "More", "2 A", "· EXTRA"]
    assert {"기초", "2 가"} <= set(listed(site, "ko"))
    neighbours = page(site / "en/b.html").select(".neighbours a")
    assert [x["href"] for x in neighbours] == ["../en/c.html", "../en/a.html"]


def test_jupyter_book(tmp_path):
    config = r"""
title: A book
exclude_patterns: [notes/*]
sphinx: {config: {mathjax3_config: {tex: {macros: {RR: "\\mathbb{R}", abs: ["|#1|", 1]}}}}}
"""
    files = {"_toc.yml": JUPYTER_BOOK, "_config.yml": config, "intro.md": r"# Hi $\abs{\RR}$"}
    site = built(tmp_path, files | lessons("orphan", "notes/private"))
    assert listed(site) == ["· Z", "Basics", "1 C", "1.1 B", "More", "2 A"]
    assert page(site / "index.html").h1.text.startswith("Hi")
    assert page(site / "en/a.html").title.text == "A · A book"
    assert (site / "en/orphan.html").exists()
    assert not (site / "en/private.html").exists()


def test_myst(tmp_path):
    site = built(tmp_path, {"myst.yml": MYST, "intro.md": "# Hi\n\n$\\RR$"})
    assert listed(site) == ["Basics", "1 C", "1.1 B", "More", "2 A"]
    assert not (site / "en/z.html").exists()


def test_quarto(tmp_path):
    files = {"_quarto.yml": QUARTO, "index.md": "# Hi {.unnumbered}", "z.md": "# Z {-}"}
    site = build(write_files(tmp_path / "s", lessons("a", "b", "unit/c") | files), tmp_path / "o")
    assert listed(site)[0].startswith("· Z")
    assert listed(site)[1:] == ["Basics", "1 C", "2 B", "Appendices", "A A"]


@pytest.mark.parametrize(
    ("outline", "expected"),
    [
        ("\n  - mens.md", "site.yml:2: there is no lesson 'mens.md'; did you mean 'means.md'?"),
        ("\n  - means.md\n  - means", "site.yml:3: 'means' is in the outline already"),
        (
            "\n  - part: A\n    chapter: [means.md]",
            "site.yml:2: unknown key 'chapter' here; did you mean 'chapters'?",
        ),
        (
            "\n  - sections: [means.md]",
            "site.yml:2: this chapter names no lesson; add 'file: means.md'",
        ),
        (" means.md", "site.yml:1: expected a list of lessons, each on a line like '- means.md'"),
    ],
)
def test_mistakes_in_our_outline_are_errors(tmp_path, outline, expected):
    source = write_files(tmp_path, {"site.yml": f"outline:{outline}"} | lessons("means"))
    assert problems(source) == [expected]


def test_a_missing_chapter_of_another_tools_book_is_a_warning(tmp_path):
    toc = "root: a\nchapters:\n- file: gone\n- file: b\n"
    finished = theorylab("check", write_files(tmp_path, {"_toc.yml": toc} | lessons("a", "b")))
    assert finished.returncode == 0
    assert "_toc.yml:3: warning: there is no lesson 'gone'" in finished.stderr


@pytest.mark.parametrize(
    ("files", "pages"),
    [
        ({"myst.yml": "", "_toc.yml": "root: z\nchapters: [{file: b}]"}, "b index"),
        (
            {
                "_toc.yml": "root: z\nchapters: [{file: unit/c}]",
                "_config.yml": "sphinx: {config: {include_patterns: [z.md, 'unit/**']}}",
            },
            "c index",
        ),
        (
            {"_toc.yml": "root: z\nchapters: [{file: index}]", "index.md": "# Terms"},
            "a b c index index-page",
        ),
    ],
)
def test_which_pages_a_book_has(tmp_path, files, pages):
    site = built(tmp_path, files)
    assert sorted(x.stem for x in site.glob("en/*.html")) == pages.split()
    assert page(site / "index.html").h1.text == "Z"


def test_a_sidebar_may_name_a_section_by_its_page_and_list_a_folder(tmp_path):
    contents = "[{section: z.md, contents: [a.md]}, {href: notes.pdf}, unit, b.md]"
    site = built(tmp_path, {"_quarto.yml": f"website: {{sidebar: {{contents: {contents}}}}}"})
    part, *pages = listed(site)
    assert (part, [x.split()[-1] for x in pages]) == ("Z", ["Z", "A", "C", "B"])


def test_a_version_under_release_is_an_error_in_another_tools_book_too(tmp_path):
    source = write_files(tmp_path, {"myst.yml": "", "a.md": "---\nrelease: 1.2\n---\n"})
    assert problems(source) == ["a.md:2: write a date as 2027-03-05 or 2027-03-05 17:00, not '1.2'"]


def test_of_a_text_and_its_paired_notebook_the_one_with_outputs_is_the_page(tmp_path):
    files = {"_toc.yml": "root: z\nchapters: [{file: a}]", "a.ipynb": notebook(text("# Stored"))}
    assert listed(built(tmp_path, files)) == ["1 Stored"]


@pytest.mark.parametrize(("key", "title"), [("execute", "A · Theirs"), ("plugins", "A")])
def test_a_config_without_an_outline_is_read_unless_it_is_jekylls(tmp_path, key, title):
    site = built(tmp_path, {"_config.yml": f"title: Theirs\n{key}:\n"})
    assert page(site / "en/a.html").title.text == title
