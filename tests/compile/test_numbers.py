"""The numbers of equations, figures, tables and list items, and the references to them."""

import re

import pytest

from tests import published
from tests.load.books import DOT, built
from tests.pages import dead_links, formulas

QUARTO = {"_quarto.yml": "project: {type: website}"}
MYST = {"myst.yml": "version: 1"}
MATRIX = r"\begin{matrix} 1 \\ 2 \end{matrix}"
EQUATIONS = [
    (r"\begin{align} a \tag{A} \\ b \tag{B} \label{x} \end{align}", "(B)", ["A", "B"]),
    (r"\begin{align} a \label{x} \\ b \tag{B} \end{align}", "(1)", ["1", "B"]),
    (
        rf"\begin{{gather}} a \label{{y}} \\ \label{{x}} {MATRIX} \tag{{7}} \end{{gather}}",
        "(7)",
        ["1", "7"],
    ),
    (r"\begin{align} \label{x} \sum_{\substack{i \\ j}} a \tag{7} \end{align}", "(7)", ["7"]),
    (r"\begin{aligned} a \label{x} \\ b \end{aligned} \tag{7}", "(7)", ["7"]),
    ("\n% a \\label{y} \\tag{9} \\\\\nb \\label{x}\n", "(1)", ["1"]),
    (r"{\small \begin {align} a \label{y} \\ b \label{x} \end {align}}", "(2)", ["1", "2"]),
    (
        r"\begin{subequations}\begin{align} a \label{y} \\ b \label{x}"
        r"\end{align}\end{subequations}",
        "(2)",
        ["1", "2"],
    ),
    (
        r"\begin{align}\begin{aligned} a \label{x} \\ c \end{aligned}\tag{7}\end{align}",
        "(7)",
        ["7"],
    ),
    (r"\begin{eqnarray} a &=& b \label{y} \\ &<& c \label{x} \end{eqnarray}", "(2)", ["1", "2"]),
    (r"\verb|a%b| \label{x}", "(1)", ["1"]),
    (r"a \tag{\text{LP}} \label{x}", "(LP)", ["LP"]),
    (r"a \tag{$\dagger$} \label{x}", "(†)", ["†"]),
]


@pytest.fixture(scope="module")
def equations(tmp_path_factory):
    files = {f"e{n}.md": f"$${x[0]}$$\n\nBy \\eqref{{x}}." for n, x in enumerate(EQUATIONS)}
    return built(tmp_path_factory.mktemp("equations"), files)


@pytest.mark.parametrize("case", range(len(EQUATIONS)))
def test_a_reference_shows_the_number_that_is_beside_its_equation(equations, case):
    _, reference, tags = EQUATIONS[case]
    assert equations.links(f"e{case}") == [(reference, "#x")]
    shown = equations.article(f"e{case}").select(".katex-tag")
    assert "".join(x.text for x in shown).replace("\u200b", "") == "".join(f"({x})" for x in tags)
    assert equations.warnings == []


def test_blank_lines_separate_equations_that_hold_environments(tmp_path):
    bodies = f"a = {MATRIX}\n\nb = 3", MATRIX.replace(" 2", "\n\n2")
    site = built(tmp_path, {"a.md": "".join(f"```{{math}}\n{x}\n```\n" for x in bodies)})
    two, one = formulas(site.article("a"))
    assert two.endswith(r"\end{matrix}\\b=3")
    assert one == "".join(MATRIX.split())


def test_quarto_letters_the_parts_of_a_table(tmp_path):
    def table(name):
        return f"| a |\n|---|\n| 1 |\n\n: Of {name} {{#tbl-{name}}}\n\n"

    source = f"::: {{#tbl-both}}\n{table('a')}{table('b')}Both\n:::\n\n{table('c')}@tbl-b @tbl-c"
    site = built(tmp_path, QUARTO | {"a.qmd": source})
    assert site.texts("a", "figcaption b") == ["Table 1", "Table 1(a)", "Table 1(b)", "Table 2"]
    assert site.links("a") == [("Table 1(b)", "#tbl-b"), ("Table 2", "#tbl-c")]


def test_every_caption_of_a_quarto_cell_is_shown_and_only_labelled_ones_count(tmp_path):
    options = [
        ["fig-cap: Plain"],
        ["tbl-cap: Bare"],
        ["label: fig-a", "fig-cap: Both", "fig-subcap: [Before, After]"],
        ["label: tbl-a", "tbl-cap: Two", "tbl-subcap: true"],
        ["lst-label: lst-a", "lst-cap: The loop"],
        ["lst-cap: Unseen", "echo: false"],
    ]
    cells = ("```{python}\n" + "".join(f"#| {x}\n" for x in own) + "f()\n```\n" for own in options)
    site = built(tmp_path, QUARTO | {"a.qmd": "".join(cells) + "\n@lst-a"})
    assert site.texts("a", "figcaption") == [
        "Plain",
        "Bare",
        "Figure 1 Both (a) Before (b) After",
        "Table 1 Two",
        "Listing 1 The loop",
    ]
    assert site.links("a") == [("Listing 1", "#lst-a")]


def test_a_myst_list_counts_as_its_attributes_say(tmp_path):
    source = "{start=5}\n1. a\n\n{style=lower-roman}\n1. b\n\nThen\n\n1. c"
    lists = built(tmp_path, MYST | {"a.md": source}).article("a").select("ol")
    assert [x.attrs for x in lists] == [{"start": "5"}, {"type": "i"}, {}]


def test_an_item_that_keeps_its_number_gets_no_warning(tmp_path):
    assert built(tmp_path, {"a.md": "1. a\n\n(1) b\n(2) c\n(3) d\n\n2. e"}).warnings == []


def test_code_and_roles_keep_their_characters(tmp_path):
    spans = "`r = 0.05`, `r - g` and `r mean(x)` of PM~2.5~"
    roles = "{code}`n --> 0` {menuselection}`File --> Open` {pep}`8`"
    quarto = built(tmp_path / "quarto", QUARTO | {"a.qmd": spans})
    assert quarto.texts("a", "code, sub") == ["r = 0.05", "r - g", "mean(x)", "2.5"]
    myst = built(tmp_path / "myst", {"b.md": roles})
    assert myst.texts("b", "p") == ["n --> 0 File → Open PEP 8"]


@pytest.mark.parametrize(
    "options",
    [
        ["tbl-cap: 'Solution: the fit'"],
        ["lst-cap: SECRET", "code-fold: true", "code-summary: Solution"],
    ],
)
def test_a_caption_publishes_no_answer(tmp_path, options):
    cell = "```{python}\n" + "".join(f"#| {x}\n" for x in options) + "SECRET()\n```\n"
    site = published.built(tmp_path, {"a.qmd": f"OPEN\n\n{cell}"}, "--no-execute", "--no-answers")
    assert site.holds(["SECRET", "OPEN"]) == ["OPEN"]


def test_a_linked_quarto_figure_keeps_its_caption_and_its_number(tmp_path):
    source = """[![The *first*](dot.svg){#fig-a width=30}](https://example.org/a "Home")

[![Second](dot.svg)](https://example.org/b){#fig-b}

[![Third](dot.svg){fig-alt="A {dot}"}][site]

[![Unseen](dot.svg)](https://example.org){.hidden}

[![Icon](dot.svg)](https://example.org) in a sentence.

::: {#fig-pair}
[![Left](dot.svg){#fig-left}](dot.svg)

Both
:::

> @fig-a @fig-left

[site]: https://example.org/c
"""
    site = built(tmp_path, QUARTO | {"a.qmd": source, "dot.svg": DOT})
    captions = ["Figure 1 The first", "Second", "Third", "Figure 2(a) Left", "Figure 2 Both"]
    assert site.texts("a", "figcaption") == captions
    links = site.article("a").select("figure a[href^=https]")
    assert [(x["href"][-1], x.img["alt"]) for x in links] == [
        ("a", "The first"),
        ("b", "Second"),
        ("c", "A {dot}"),
    ]
    assert (links[0]["title"], links[0].img["width"], links[1]["id"]) == ("Home", "30", "fig-b")
    assert site.texts("a", "blockquote a") == ["Figure 1", "Figure 2(a)"]
    assert site.warnings == []


def test_a_linked_image_is_no_figure_in_a_question(tmp_path):
    image = "[![Dot](dot.svg)](dot.svg)"
    source = f"::: question {{#q}}\n{image}\n\n- [x] {image}\n- [ ] B\n:::\n"
    own = built(tmp_path / "own", {"a.md": source, "dot.svg": DOT})
    quarto = built(tmp_path / "quarto", QUARTO | {"a.qmd": source, "dot.svg": DOT})
    keys = [[x["value"] for x in y.article("a").select("input[value]")] for y in (own, quarto)]
    assert keys[0] == keys[1] != []
    assert quarto.texts("a", "figcaption") == []


@pytest.mark.parametrize("marks", [("{.solution}", ""), ("", "{.solution}")])
def test_a_linked_figure_can_be_an_answer(tmp_path, marks):
    source = "OPEN\n\n[![SECRET](dot.svg){}](dot.svg){}".format(*marks)
    site = published.built(tmp_path, {"a.qmd": source, "dot.svg": DOT}, "--no-answers")
    assert site.holds(["SECRET", "OPEN"]) == ["OPEN"]


def test_quarto_counts_only_the_theorems_that_have_their_prefix(tmp_path):
    headers = "{.theorem}", "{.theorem #other}", "{#thm-a}", "exercise", "{#exr-a}"
    site = built(tmp_path, QUARTO | {"a.qmd": "".join(f"::: {x}\nA\n:::\n\n" for x in headers)})
    assert site.texts("a", ".block-theorem") == ["Theorem A", "Theorem A", "Theorem 1 A"]
    assert site.texts("a", ".block-exercise") == ["Exercise A", "Exercise 1 A"]


def test_each_caption_in_a_cells_list_is_a_figure(tmp_path):
    options = [
        "label: fig-a\n#| fig-cap: [One, Two]",
        "fig-cap: [Three, Four]",
        "label: fig-b\n#| fig-cap: [Last]",
    ]
    cells = "".join(f"```{{python}}\n#| {x}\nf()\n```\n" for x in options)
    site = built(tmp_path, QUARTO | {"a.qmd": f"{cells}\n@fig-a @fig-b"})
    one, two, plain, last = site.texts("a", "figcaption")
    assert (one, two, last) == ("Figure 1 One", "Figure 2 Two", "Figure 3 Last")
    assert plain.split() == ["Three", "Four"]
    assert site.article("a").select("figcaption")[2].br
    assert site.links("a") == [("Figure 2", "#fig-a"), ("Figure 3", "#fig-b")]


@pytest.mark.parametrize(
    ("directive", "body", "without", "first"),
    [
        ("{figure} dot.svg", "Words", "Figure", "Figure 1"),
        ("{table} Words", "| a |\n|---|\n| 1 |", "Table", "Table 1"),
        ("{code} python", ":caption: Words\nf()", "Listing", "Listing 1"),
        ("{math}", "x", "Equation", "(1)"),
    ],
)
def test_myst_can_leave_a_number_out(tmp_path, directive, body, without, first):
    options = ":label: a\n:enumerated: false", ":label: b\n:numbered: false", ":label: c"
    source = "".join(f"```{directive}\n{x}\n{body}\n```\n" for x in options)
    files = {"a.md": f"{source}\n> [](#a) [](#b) [](#c)", "dot.svg": DOT}
    site = built(tmp_path, MYST | files)
    assert site.links("a", "blockquote a") == [(without, "#a"), (without, "#b"), (first, "#c")]
    numbers = site.article("a").select("figcaption b, .katex-tag")
    assert re.findall(r"\d", "".join(x.text for x in numbers)) == ["1"]
    assert dead_links(site.site / "en/a.html") == site.warnings == []


TARGETS = r"""(a)=
$$
a
$$
and words.

(b)=
```{math}
b
```

(c)=
\begin{align} c \\ d \end{align}

(words)=
Words $$ e $$

$$ f $$ (last)

> [](#a) {eq}`b` [](#c) [](#last)
"""


def test_a_label_after_the_formula_keeps_the_numbers_of_its_rows(tmp_path):
    source = r"$$\begin{align} a \label{row} \\ b \end{align}$$ {#last}" + "\n\n[](#row) [](#last)"
    site = built(tmp_path, {"a.md": source})
    assert site.links("a") == [("(1)", "#row"), ("(2)", "#last")]
    assert "".join(site.texts("a", ".katex-tag")).replace("\u200b", "") == "(1)(2)"


def test_a_myst_target_labels_the_equation_after_it(tmp_path):
    site = built(tmp_path, MYST | {"a.md": TARGETS, "b.md": "{eq}`a`"})
    assert site.texts("a", "blockquote a") == ["(1)", "(2)", "(3)", "(4)"]
    assert site.links("b")[0][1] == "a.html#a"
    assert dead_links(site.site / "en/a.html") == site.warnings == []


def test_our_own_lessons_number_by_their_own_rules(tmp_path):
    source = "(a)=\n$$ a $$\n\n```{math}\n:label: b\n:enumerated: false\nb\n```\n\n[](#b)"
    assert built(tmp_path, {"a.md": source}).links("a") == [("(1)", "#b")]


def test_an_eqnarray_loses_nothing_to_its_tags(tmp_path):
    row = r"\begin{matrix} 1 & 2 & 3 \end{matrix} &=& b \tag{A} \\ && + c \& d \tag{B}"
    site = built(tmp_path, {"a.md": rf"\begin{{eqnarray*}} {row} \end{{eqnarray*}}"})
    (shown,) = formulas(site.article("a"))
    assert r"1&2&3\end{matrix}&=b\tag{A}\\&+c\&d\tag{B}" in shown
