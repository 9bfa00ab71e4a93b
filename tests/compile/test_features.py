"""Each thing that an author can write, in one built course."""

import json

import pytest

from tests.command import PROJECT, build
from tests.pages import answer_keys, contents, dead_links, formulas, page, prose

COURSE = PROJECT / "tests/courses/features"
HOSTILE = "</script><b id=x>\"'&lt;"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(COURSE, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def lab(site):
    return page(site / "en/lab.html")


@pytest.fixture(scope="module")
def text(site):
    return page(site / "en/text.html")


def test_parameters_become_controls(lab):
    form = lab.select_one("form[data-experiment=controls][data-state=precomputed]")
    fields = {x["name"]: x for x in form.select("fieldset [name]")}
    numbers = {k: (x["min"], x["max"], x["value"]) for k, x in fields.items() if x.get("min")}
    assert numbers == {
        "n": ("1", "9", "3"),
        "rate": ("0.0", "10.0", "0.5"),
        "seed": ("0", "2147483647", "0"),
    }
    assert fields["rate"]["step"] == "any"
    assert [x.text for x in fields["kind"].select("option")] == ["mean", "The middle one"]
    assert fields["twice"]["type"] == "checkbox" and fields["twice"].has_attr("checked")
    settings = json.loads(form.select_one("[data-try]")["data-try"])
    assert settings == {"n": 9, "rate": 0.5, "kind": "median", "twice": False, "seed": 0}


def test_results_are_precomputed_with_the_authors_modules_and_data(lab):
    values = {x["name"]: x["data-value"] for x in lab.select("[data-experiment=controls] output")}
    assert values == {"product": "3", "total": "60", "third": str(1 / 3), "odd": "a?b"}


def test_every_kind_of_chart_and_a_table(lab):
    form = lab.select_one("[data-experiment=charts]")
    for name in ("bars", "stacked", "lines", "scatter", "histogram"):
        assert form.select_one(f"[data-part={name}] svg"), name
    assert "0.13" in form.select_one("[data-part=table]").text


def test_experiments_share_one_program_and_offer_its_source(lab):
    (program,) = lab.select("#tl-program")
    assert set(json.loads(program.text)["files"]) == {"lab.py", "tools/sums.py", "heights.csv"}
    for form in lab.select("[data-experiment]"):
        assert "def controls(" in form.select_one(".takeaways pre").text


def test_computed_numbers(lab):
    assert lab.h1.text == "A total of 60"
    assert "Half is 0.13, or 12.5%, of 1,234." in prose(lab.article)
    assert r"z={1.23\times10^{3}}" in formulas(lab.article)


def test_figures_and_steppers(lab):
    assert lab.select_one("#squares [data-value]")["data-value"] == "49"
    assert [x["data-parts"] for x in lab.select("[data-stepper] .step")] == ["square", ""]
    assert lab.select_one("a[href='#squares']").text == "Figure 10.1"


def test_questions(lab):
    types = {x["id"]: {y["type"] for y in x.select("input")} for x in lab.select(".question")}
    assert types == {"one": {"radio"}, "many": {"checkbox"}, "sum": {"text"}, "third": {"text"}}
    assert "Too few." in lab.select_one("#one .explanation:not([data-right])").text
    assert [x.text for x in lab.select("#one .option .visually-hidden")] == ["1+1"]
    assert len(lab.select("#many [data-right]")) == 2
    assert answer_keys(lab)["sum"] == [{"value": 60, "tolerance": 0}]
    assert answer_keys(lab)["third"][0]["value"] == 1 / 3


def test_blocks_and_equations_are_numbered_and_referred_to(text):
    links = [(x["href"], x.text) for x in text.select("#references + p a")]
    assert links == [
        ("#second", "Theorem 2.2"),
        ("#energy", "(2.1)"),
        ("#mass", "(2.2)"),
        ("#references", "References"),
        ("../en/lab.html", "A total of 60"),
    ]
    assert text.select(".block-proof") and text.select(".block-exercise details.block-solution")
    assert text.select("[mathvariant=double-struck]")


def test_footnotes_code_and_images(text):
    assert "A remark." in text.select_one(".footnotes").text
    assert text.select_one("pre .code-k").text == "def"
    assert (text.img["alt"], text.img["width"]) == ("A dot", "10")


def test_the_course_is_ordered_and_linked(site, lab, text):
    listed = [x["href"] for x in page(site / "ko/index.html").select(".catalogue section li a")]
    assert listed == ["../ko/text.html", "../en/lab.html", "../en/hostile.html"]
    assert lab.select_one("[rel=prev]")["href"] == "../en/text.html"
    assert text.select_one("[rel=next]")["href"] == "../en/lab.html"
    assert [prose(x) for x in lab.select(".prerequisites dd")] == ["Text", "Counting"]
    assert [x for file in site.rglob("*.html") for x in dead_links(file)] == []


def test_templates_styles_and_strings_are_overridden(site, text):
    assert text.select_one("meta[name=made-by]")["content"] == "A teacher"
    sheet = (site / "en" / text.select("link[rel=stylesheet]")[-1]["href"]).read_text()
    assert sheet.startswith("h1 {") and "url(data:image/svg+xml;base64," in sheet
    french = page(site / "fr/text.html")
    assert french.html["lang"] == "fr"
    assert french.select_one(".block-heading b").text == "Théorème 2.1"


def test_only_referenced_files_ship(site):
    shipped = contents(site)
    assert len([x for x in shipped if x.startswith("assets/dot.")]) == 1
    assert not any(b"for the teacher alone" in x for x in shipped.values())


def test_titles_and_labels_stay_text(site):
    hostile = page(site / "en/hostile.html")
    shown = HOSTILE.replace("&lt;", "<")
    assert hostile.h1.text == hostile.select_one(".control label").text == shown
    assert hostile.title.text == f"{shown} · {HOSTILE}"
    assert hostile.option.text == hostile.output["data-value"] == HOSTILE
    for document in map(page, site.rglob("*.html")):
        assert not document.select("#x")
        for script in document.select("script[type='application/json']"):
            assert isinstance(json.loads(script.text), dict)
