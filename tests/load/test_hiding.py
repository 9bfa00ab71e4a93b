"""What a book's own tool keeps from readers is in no file of our site."""

import json
import os
import re

import pytest

from tests.command import build, theorylab, write_files
from tests.load.books import built, code, notebook, printed, text
from tests.load.hidden import BOOKS, SHOWN, directive, division, files_of, raw, whole
from tests.pages import page

WORD = re.compile(r"(?:quokka|harbour)\d*")


def words_in(site):
    files = (x.read_bytes().lower() for x in site.rglob("*") if x.is_file())
    # The pattern is slow on the megabytes of Python itself.
    texts = (x.decode("latin-1") for x in files if b"quokka" in x or b"harbour" in x)
    return {word for x in texts for word in WORD.findall(x)}


@pytest.fixture(scope="module", params=BOOKS)
def book(request, tmp_path_factory):
    return request.param, built(tmp_path_factory.mktemp("hiding"), whole(request.param))


def test_each_row_hides_its_secret_and_nothing_else(book):
    name, result = book
    published = words_in(result.site)
    faults = [
        (row, word)
        for row in BOOKS[name][2]
        for word in set(WORD.findall(str(files_of(name, row))))
        if (word in published) != word.startswith("harbour")
    ]
    assert faults == []
    assert [x for x in result.warnings if "TeX:" in x or "closed" in x or "closes" in x] == []


def test_an_output_is_whole_around_what_it_hides(tmp_path):
    html = "<p><i hidden>x</i><b>Bold</b> plain<img hidden></p><p>Next</p>"
    cells = notebook(code("1", SHOWN | {"data": {"text/html": html}}))
    written = (built(tmp_path, {"a.ipynb": cells}).site / "en/a.html").read_text("utf-8")
    assert "<p><b>Bold</b> plain</p><p>Next</p>" in written


def test_a_hidden_page_is_built_but_not_listed_or_counted(tmp_path):
    toc = (
        "[{file: index.md}, {file: a.md, hidden: true}, {pattern: '?.md'}, {file: c, hidden: true}]"
    )
    pages = {f"{name}.md": f"# Page {name}" for name in ("index", "a", "b", "c")}
    site = built(tmp_path, {"myst.yml": f"project: {{toc: {toc}}}", **pages}).site
    assert (site / "en/a.html").exists() and (site / "en/c.html").exists()
    for shown in ("index.html", "en/b.html"):
        assert not {"Page a", "Page c"} & set(page(site / shown).stripped_strings)


def test_a_hidden_toctree_prints_no_links(tmp_path):
    toc = "root: index\nchapters:\n- file: a\n  sections: [{file: b}]"
    files = {"_toc.yml": toc, "index.md": "# Home", "b.md": "# B"}
    files["a.md"] = "# A\n\n" + directive("{toctree}", ":hidden:", "", "b")
    assert built(tmp_path, files).links("a", "li a") == []


def test_an_exclusion_wins_over_the_outline_only_where_the_tool_matches_it(tmp_path):
    files = {
        "_toc.yml": "root: README\nchapters: [{file: notes}, {file: unit/notes}]",
        "_config.yml": "exclude_patterns: [notes.md, '**/README.md']",
        "README.md": "# harbour1",
        "unit/notes.md": "# harbour2",
        "notes.md": "# quokka",
    }
    result = built(tmp_path, files)
    assert words_in(result.site) == {"harbour1", "harbour2"}
    assert result.warnings == [
        "_toc.yml:2: warning: 'notes.md' is left out: the settings exclude it"
    ]


def test_our_outline_adds_only_the_pages_that_it_names(tmp_path):
    files = {"_quarto.yml": "book: {chapters: [index.qmd]}", "site.yml": "outline: [a]"}
    files |= {"index.qmd": "# Home", "a.qmd": "# harbour", "b.qmd": "# quokka"}
    assert words_in(built(tmp_path, files).site) == {"harbour"}


@pytest.mark.parametrize(
    ("settings", "name", "matter"),
    [("_quarto.yml", "a.qmd", "search: false"), ("_toc.yml", "a.md", "nosearch:")],
)
def test_a_page_can_stay_out_of_search(tmp_path, settings, name, matter):
    files = {settings: "", name: f"---\n{matter}\n---\n# A\n\nquokka", "b.md": "# B\n\nharbour"}
    site = built(tmp_path, files).site
    [index] = site.rglob("search-en*")
    assert set(WORD.findall(index.read_text())) == {"harbour"}
    assert "quokka" in page(site / "en/a.html").article.text


def test_a_profile_is_chosen_as_for_quarto_and_a_rebuild_follows_it(tmp_path):
    lesson = "".join(
        division(f'.content-visible when-profile="{profile}"', word)
        for profile, word in (("teacher", "quokka"), ("student", "harbour"))
    )
    source = write_files(
        tmp_path / "s", {"_quarto.yml": "profile: {default: teacher}", "a.qmd": lesson}
    )
    out = tmp_path / "site"
    assert "profile is teacher" in theorylab("build", source, "--out", out).stdout
    assert words_in(out) == {"quokka"}
    theorylab("build", source, "--out", out, env=os.environ | {"QUARTO_PROFILE": "student"})
    assert words_in(out) == {"harbour"}


def test_a_draft_notebook_is_no_download(tmp_path):
    exam = notebook(raw("---\ndraft: true\n---"), text("quokka"))
    result = built(tmp_path, {"a.md": "[harbour](exam.ipynb)", "exam.ipynb": exam})
    assert words_in(result.site) == {"harbour"}
    assert "exam.ipynb is a draft" in result.warnings[0]


def test_removed_code_ships_only_where_a_run_needs_it(tmp_path):
    cells = [
        code("before = 1", tags=["remove-cell"]),
        code("skipped = 1", tags=["remove-cell", "skip-execution"]),
        code("before"),
        code("print('redrawn')", printed("redrawn"), tags=["remove-input"]),
        code("silent = 1", tags=["remove-input", "remove-output"]),
        code("after = 1", tags=["remove-cell"]),
    ]
    html = (built(tmp_path, {"a.ipynb": notebook(*cells)}).site / "en/a.html").read_text()
    codes = [json.loads(x) for x in re.findall(r'"code": ?("(?:\\.|[^"])*")', html)]
    assert codes == ["before = 1", "", "before", "print('redrawn')", "", ""]


def test_a_block_can_be_folded_or_be_an_answer(tmp_path):
    lesson = (
        '# A\n+++ {"tags": ["hide-cell"]}\nharbour\n+++ {"tags": ["solution"]}\nquokka\n+++\nEnd'
    )
    result = built(tmp_path, {"myst.yml": "", "a.md": lesson})
    assert result.texts("a", "details p") == ["harbour"]
    assert "quokka" in words_in(result.site)
    assert words_in(build(tmp_path / "source", tmp_path / "exam", "--no-answers")) == {"harbour"}
