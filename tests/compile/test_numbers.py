"""The numbers of equations, figures, tables and list items, and the references to them."""

import pytest

from tests import published
from tests.load.books import built
from tests.pages import formulas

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
