"""The text shows what cells have glued, and the site holds no more of it than that."""

import pytest

from tests.docs.table import stored_by_glue
from tests.load.books import PNG, code, notebook, text
from tests.pages import prose
from tests.published import built, cell, exercise

MYST = "---\njupytext: {text_representation: {format_name: myst}}\n"
IMPORT = "from myst_nb import glue\n"
REMOVED = ":tags: [remove-cell]"
GLUES = f"""{IMPORT}import numpy as np
from IPython.display import Image, Markdown, Math
from binascii import a2b_base64
glue("mean", np.mean([1, 2, 2]), display=False)
glue("count", 12345)
glue("word", "it's", display=False)
glue("dot", Image(a2b_base64({PNG!r})), display=False)
glue("bold", Markdown("**so**"), display=False)
glue("tex", Math("x^2"), display=False)"""
PASTES = """# Mean {glue:text}`mean:.1f`

{glue:text}`mean:.2f`; {glue:}`count:,d`; {glue}`word`; {glue:md}`bold`; {glue}`tex`; {glue}`dot`

```{glue:figure} dot
:name: spot
:alt: A dot
Of {glue}`count`.
```

```{glue:math} tex
```

{glue}`mena` and {glue}`other.ipynb::mean`
"""
FILES = {
    "myst.md": f"{MYST}---\n{PASTES}\n{cell(GLUES)}",
    "jupyter.ipynb": notebook(text(PASTES), code(GLUES)),
    "last.md": f"{MYST}---\nIt is {{glue}}`total`.\n\n"
    + cell("base = 1")
    + cell(
        f"{IMPORT}import private  # <CODE>\n"
        "glue('total', base + private.N + len(open('marks.csv').read()))\n"
        "glue('unpasted', '<UN' + 'PASTED>')",
        REMOVED,
    ),
    "private.py": "N = 100  # <MODULE>",
    "marks.csv": "<MARKS>",
    "only.md": f"{MYST}---\nIt is {{glue}}`n`.\n\n" + cell(f"{IMPORT}glue('n', 6 * 7)", REMOVED),
    "stored.ipynb": notebook(
        text("It is {glue}`n`."),
        code(
            f"{IMPORT}glue('n', 'run', display=False)",
            stored_by_glue("n", text_plain="'in /home/kim/a'"),
            stored_by_glue("m", text_plain="<STORED>"),
            tags=["remove-cell"],
        ),
    ),
    "rerun.ipynb": notebook(
        text("---\nrun: true\n---\nIt is {glue}`n` and {glue}`m`."),
        code(
            f"{IMPORT}glue('n', 'run', display=False)",
            stored_by_glue("n", text_plain="old"),
            stored_by_glue("m", text_plain="kept"),
        ),
    ),
    "task.md": f"{MYST}answers: false\n---\nAim for {{glue}}`aim` and {{glue}}`later`.\n\n"
    + cell(f"{IMPORT}glue('unshown', '<UN' + 'SHOWN>', display=False)")
    + cell("glue('aim', 6 * 9)\nglue('key', '<K' + 'EY>')", ":tags: [solution]")
    + "::: solution\nIt is {glue}`key`.\n\n```{glue} key\n```\n:::\n\n"
    + exercise("x = 0", "x = 5", "assert x == 5")
    + cell("glue('later', x * 11)\nglue('follows', '<FOL' + 'LOWS>')"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built(tmp_path_factory.mktemp("glue"), FILES)


@pytest.mark.parametrize("name", ["myst", "jupyter"])
def test_what_an_executed_cell_glued_is_pasted(site, name):
    page = site.page(name)
    sentence = page.select_one("article p:has(strong)")
    assert page.h1.text.strip() == "Mean 1.7"
    assert sentence.text.startswith("1.67; 12,345; it's; so; ")
    assert sentence.select_one("annotation").text == r"\displaystyle x^2"
    assert (site.site / "en" / sentence.img["src"]).is_file()
    assert page.select_one("figure#spot output img")["alt"] == "A dot"
    assert prose(page.select_one("#spot figcaption")) == "Figure 1 Of 12345."
    assert len(page.select("output annotation")) == 1
    assert [x.text for x in page.select("[data-cell] output > div")] == ["12345"]
    assert page.select(".cell-run")


@pytest.mark.parametrize("name", ["myst", "jupyter"])
def test_a_name_that_no_cell_of_the_lesson_glued_gets_a_warning(site, name):
    misspelt, elsewhere = site.problems_of(name)
    assert "glued 'mena', so just the name is shown; did you mean 'mean'?" in misspelt
    assert "glued 'other.ipynb::mean'" in elsewhere


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("last", "It is 108."),
        ("only", "It is 42."),
        ("stored", "It is in ~/a."),
        ("rerun", "It is run and kept."),
        ("task", "Aim for 54 and 55."),
    ],
)
def test_what_a_hidden_cell_glued_is_pasted(site, name, sentence):
    assert prose(site.page(name).select_one("article p")) == sentence
    assert site.problems_of(name) == []


def test_nothing_else_of_those_cells_is_published(site):
    secrets = "CODE MODULE MARKS UNPASTED STORED UNSHOWN KEY FOLLOWS"
    assert site.holds([f"<{x}>" for x in secrets.split()]) == []
    assert site.holds([f"&lt;{x}&gt;" for x in secrets.split()]) == []
    assert site.holds([rf"\u003c{x}\u003e" for x in secrets.split()]) == []


def test_a_format_is_applied_whole_or_else_reported(tmp_path):
    glues = f"{IMPORT}import numpy as np\n"
    glues += "glue('a', 1234.5678)\nglue('b', np.array(0.5))\nglue('c', [1])"
    pastes = "{glue:text}`a:>+9,.2f` {glue:text}`b:.2f` {glue:text}`c:.2f` {glue:text}`b:999f`"
    site = built(tmp_path, {"a.md": f"{MYST}---\n{pastes}\n\n{cell(glues)}"})
    assert prose(site.page("a").select_one(".prose p")) == "+1,234.57 0.50 [1] 0.5"
    assert ["does not fit" in x for x in site.problems] == [True, True]
