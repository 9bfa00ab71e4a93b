"""A Quarto book, from its files to its pages."""

import pytest

from tests.load.books import BIBTEX, DOT, built, code, notebook, printed, text
from tests.pages import dead_links, formulas, page, prose

FILES = {
    "_quarto.yml": """
book:
  title: Dice
  chapters: [index.qmd, blocks.qmd, links.qmd, stored.ipynb, references.qmd]
bibliography: works.bib
format: {html: {include-before-body: macros.tex}}
""",
    "_variables.yml": "course: {name: Dice 101}",
    "macros.tex": r"\newcommand{\EE}{\mathbb{E}}",
    "works.bib": BIBTEX,
    "dot.svg": DOT,
    "_part.qmd": "Included *words*.",
    "index.qmd": "# Preface {.unnumbered}\n\nHello.",
    "references.qmd": "# References {-}\n\n::: {#refs}\n:::\n",
    "stored.ipynb": notebook(
        text("---\ntitle: Stored\n---", cell_type="raw"),
        code(
            "#| echo: false\n#| label: fig-kept\n#| fig-cap: Kept\nsecret()", printed("an output")
        ),
    ),
    "blocks.qmd": r"""---
jupyter: python3
image: cover.png
---

# Blocks {#sec-blocks}

::: {.hidden}
Unseen.

$$\newcommand{\VV}{V}$$
:::

## Plain {-}

$\EE \VV$ in {{< var course.name >}} --- H~2~O, x^2^, [small]{.smallcaps style="color: red"},
`f()`{.python}, [a link](https://example.org){target="_blank"} ![](dot.svg){width=30}

{{< include _part.qmd >}}

::: {.callout-warning collapse="true"}
## Careful
Inside.
:::

::: callout-tip
Bare.
:::

::: panel-tabset
## One
First.

## Two
Second.
:::

::: {#thm-big}
## Big
True.
:::

![The *dot*, from [here](https://example.org)](dot.svg){#fig-dot width=50% fig-alt="A dot"}

::: {#fig-pair layout-ncol=2}
![Left](dot.svg){#fig-left}

![Right](dot.svg){#fig-right}

Both
:::

| a | b |
|---|---|
| 1 | 2 |

: Numbers {#tbl-numbers}

+------+--------+
| 한글 | d      |
+======+========+
| 3    | - four |
+------+--------+

e     f
----  ----
5     6

$$ x $$ {#eq-x}

```{python}
#| label: fig-plot
#| fig-cap: "Drawn: twice"
#| code-fold: true
draw()
```

```{python}
#| include: false
setup()
```

```{r}
#| label: other
mean(x)
```

```{.python filename="tool.py"}
listed()
```

```{=latex}
\clearpage
```

::: {.content-visible when-format="pdf"}
Paper only.
:::

::: {.content-hidden when-format="pdf"}
Web only.
:::
""",
    "links.qmd": """# Links

@fig-dot, @Fig-right, [Plot @fig-plot], -@tbl-numbers, @eq-x, @thm-big, [@sec-blocks], @fig-kept.

> @two [p. 3] says so [see @one, ch. 1; -@two]. Write to me@example.org about @fig-none.
""",
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return built(tmp_path_factory.mktemp("quarto"), FILES)


def test_inline_forms(book):
    assert page(book.site / "en/blocks.html").h1.text == "Blocks"
    assert book.texts("blocks", "h2") == ["Plain"]
    paragraph = book.article("blocks").select_one("h2 + p")
    assert prose(paragraph) == "in Dice 101 — H2O, x2, small, f(), a link"
    assert formulas(paragraph) == [r"\EE\VV"]
    assert (paragraph.sub.text, paragraph.sup.text, paragraph.img["width"]) == ("2", "2", "30")
    assert paragraph.select_one(".smallcaps")["style"] == "color: red"


def test_divisions(book):
    assert book.texts("blocks", "details.block-warning") == ["Careful Inside."]
    assert book.texts("blocks", ".block-tip") == ["Tip Bare."]
    assert book.texts("blocks", "[role=tabpanel]") == ["One First.", "Two Second."]
    assert book.texts("blocks", "#thm-big") == ["Theorem 1.1 Big True."]
    words = prose(book.article("blocks"))
    for shown in ("Included words.", "Web only.", "mean(x)", "listed()"):
        assert shown in words
    for hidden in ("Unseen", "Paper only", "clearpage", "setup", "#|", ":::", "{"):
        assert hidden not in words


def test_figures_and_tables(book):
    assert book.texts("blocks", "figcaption") == [
        "Figure 1.1 The dot, from here",
        "Figure 1.2(a) Left",
        "Figure 1.2(b) Right",
        "Figure 1.2 Both",
        "Table 1.1 Numbers",
        "Figure 1.3 Drawn: twice",
        "tool.py",
    ]
    assert book.article("blocks").select_one("#fig-dot img")["alt"] == "A dot"
    assert book.texts("blocks", "th") == ["a", "b", "한글", "d", "e", "f"]
    assert book.texts("blocks", "td") == ["1", "2", "3", "four", "5", "6"]


def test_cross_references_and_citations(book):
    assert book.texts("links", "article > p:not([hidden])") == [
        "Figure 1.1, Figure 1.2(b), Plot 1.3, 1.1, Equation 1.1, Theorem 1.1, Blocks, Figure 3.1."
    ]
    assert book.texts("links", "blockquote") == [
        "Kim et al. (1999, p. 3) says so (see Müller and de la Rue, 2001, ch. 1; 1999). "
        "Write to me@example.org about fig-none."
    ]
    assert len(book.article("references").select(".references li")) == 2
    for file in (book.site / "en").glob("*.html"):
        assert dead_links(file) == []


def test_a_notebook_has_quartos_options_too(book):
    assert page(book.site / "en/stored.html").h1.text == "Stored"
    assert book.texts("stored", "#fig-kept") == ["an output Figure 3.1 Kept"]


def test_warnings(book):
    assert [line.partition(";")[0] for line in book.warnings] == [
        "blocks.qmd:83: warning: only Python is run, so a {r} cell has no output",
        "links.qmd:5: warning: broken link: there is no label 'fig-none'",
    ]


def test_line_blocks_bare_tex_diagrams_and_the_help_of_a_live_exercise(tmp_path):
    live = "```{{pyodide}}\n#| exercise: e\n{}\n```\n\n".format
    source = (
        "\\newcommand{\\RR}{R}\n\n| One $\\RR$\n| two\\index{x} {{< fa star >}} {{< lipsum 3 >}}\n"
        "\n```{mermaid}\ngraph A\n```\n\n"
        + "".join(map(live, ["0", "#| hint: true\nhinted", "#| solution: true\nsolved"]))
    )
    book = built(tmp_path, {"a.qmd": source})
    assert book.texts("a", "p:has(br)") == ["One two 3"]
    assert book.texts("a", "article > pre") == ["graph A"]
    assert book.texts("a", "details.block") == ["Tip hinted", "Solution solved"]
    assert [x.replace(" warning:", "") for x in book.warnings] == [
        "a.qmd:4: the shortcode 'lipsum' is not supported; its argument is shown",
        "a.qmd:6: a mermaid diagram is not drawn, so its source is shown",
    ]
