"""What a page repeats: options in a question's explanation, and answers in the printed key."""

from tests.pages import prose
from tests.published import built

LESSON = """# Tasks

::: exercise
Prove it.

::: solution
Use [](other.md#big) from [](other.md).

::: lemma Small case {#small}
It holds for one.
:::
:::
:::

::: question {#which}
Which one?

- [x] [](other.md#big)
  > As in [](other.md).
- [ ] ![A dot](dot.svg)
:::
"""
FILES = {
    "tasks.md": LESSON,
    "other.md": "# Other\n\n::: theorem {#big}\nIt holds.\n:::\n",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
}


def test_a_copy_keeps_the_words_of_links_its_titles_and_its_pictures(tmp_path):
    site = built(tmp_path, FILES)
    page = site.page("tasks")
    solution, question = (" ".join(prose(x).split()) for x in page.select(".answer-key > div"))
    assert "Use Theorem 1 (Other) from Other." in solution
    assert "Small case It holds for one." in solution
    assert "Theorem 1 (Other)" in question
    assert "As in Other." in question
    right, wrong = page.select(".explanation > span")
    assert prose(right) == "Theorem 1 (Other)"
    assert wrong.img["src"] == page.select_one(".option img")["src"]
    assert (len(page.select("#small")), site.problems) == (1, [])


HEADINGS = """---
toc: true
summary: After [](#own).
---
# On [](#own) [![](dot.svg)](https://example.org)

::: theorem {#own}
It holds.
:::

## See [](other.md)

## Proof of {numref}`Result %s <big>`

## Back to [](#loop) {#loop}

::: tabs
::: tab [](other.md#big)
As in [](#loop).
:::
:::
"""


def test_a_repeated_heading_keeps_the_words_that_its_links_borrow(tmp_path):
    site = built(tmp_path, FILES | {"a.md": HEADINGS})
    page = site.page("a")
    headings = [prose(x) for x in page.select("article > h2")]
    assert headings == ["See Other", "Proof of Result 1 (Other)", "Back to Back to loop"]
    for listing in (".contents", ".section-bar"):
        assert [prose(x) for x in page.select(f"{listing} a")] == headings
    assert prose(page.select_one(".tabs")).startswith("Theorem 1 (Other)")
    assert prose(page.h1) == "On Theorem 1"
    assert page.title.text.startswith("On Theorem 1")
    assert page.select_one("meta[name=description]")["content"] == "After Theorem 1."


def test_a_solution_names_its_own_exercise(tmp_path):
    tasks = "::: exercise {#first}\nA\n:::\n::: exercise {unnumbered}\nB\n:::\n"
    tasks += "::: lemma {unnumbered}\nC\n:::\n::: solution\nb\n:::"
    files = {"tasks.md": f"# Tasks\n\n{tasks}", "key.md": "::: solution {of=first}\na\n:::"}
    site = built(tmp_path, files)
    assert prose(site.page("tasks").select_one(".answer-key > div")) == "Exercise b"
    key = site.page("key")
    assert prose(key.select_one("article summary")) == "Solution to Exercise 1 (Tasks)"
    assert prose(key.select_one(".answer-key > div")) == "Solution to Exercise 1 (Tasks) a"


def test_a_link_beside_a_term_is_no_part_of_its_name(tmp_path):
    glossary = "| Term | Meaning |\n|---|---|\n| Var [](other.md#big) | Spread |\n"
    site = built(tmp_path, FILES | {"glossary.md": glossary})
    assert site.page("glossary").select_one("tbody tr")["id"] == "term-var"


def test_a_terms_id_is_made_of_its_name_as_it_reads(tmp_path):
    names = "Var *[](other.md#big)*, spread", "CO<sub>2</sub>", "$x_i$", "`max_depth`", "Odds[^a]"
    glossary = "".join(f"- **{x}**: Meaning\n" for x in names) + "\n[^a]: Note"
    page = built(tmp_path, FILES | {"glossary.md": glossary}).page("glossary")
    ids = [x["id"].removeprefix("term-") for x in page.select("li[id^=term-]")]
    assert ids == ["var-spread", "co2", "xi", "max_depth", "odds"]
