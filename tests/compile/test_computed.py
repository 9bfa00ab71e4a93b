"""A computed number reads as the same number would if it were typed."""

import pytest

from tests.published import built

PYTHON = "r, p, m, s = 5, 0.125, -3, 2e-5"
FORMULAS = {
    r"$r = {{ r }}\%$": "r=5%",
    "${{ r }}% of all$": "5%ofall",
    "$p = {{ p:.1% }} + {{ 17 % r }}$": "p=12.5%+2",
    "$$\n{{ r }} % not {{ m }}\n+ {{ 2 * r }}\n$$": "5+10",
    "${{ m }}^2 = {{ m * m }}$": "(−3)2=9",
    "$({{ m }})^2 + {{ r }}^2$": "(−3)2+52",
    "${{ s }}^2$": "(2.00×10−5)2",
    r"$\int_{{ m }}^{{ r }} \frac{1}{{ m }}^2$": "∫−351−32",
    r"${{ m }}^\circ$": "−3∘",
}
PRICES = ["${{ r }}-${{ 2 * r }}", "${{ r }}~${{ 2 * r }}", "${{ r }}, ${{ 2 * r }}"]
PRICES += ["${{ r + 1 }} (A${{ r }})"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"a.md": "\n\n".join(FORMULAS), "b.md": "\n\n".join(PRICES)}
    files["c.md"] = "{{r}}, {{ r}}, {{r }} and {{ p:.1f}}"
    return built(tmp_path_factory.mktemp("computed"), files | {f"{x}.py": PYTHON for x in "abc"})


def test_in_a_formula(site):
    shown = [x.select_one("semantics > *").text for x in site.page("a").select("article math")]
    assert (shown, site.problems) == (list(FORMULAS.values()), [])


def test_as_a_price(site):
    shown = [x.text for x in site.page("b").select(".prose p")]
    assert shown == ["$5-$10", "$5~$10", "$5, $10", "$6 (A$5)"]


def test_in_text_the_spaces_do_not_matter(site):
    assert site.page("c").select_one(".prose p").text == "5, 5, 5 and 0.1"
