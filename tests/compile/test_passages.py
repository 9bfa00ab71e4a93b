import json

from tests.command import build, write_files
from tests.published import exercise
from theorylab.builder import Builder

LESSON = """---
bibliography: works.bib
---
# Means

## Sums

A **total** adds, as @gauss found.

::: theorem Linearity {#sum-rule}
They split.
:::

::: exercise
Add **these**.
:::

::: question {#q}
Which is even?

- [ ] Seven
  > Odd.
- [x] Eight

::: solution
Halve it.
:::
:::

- [ ] Revise

## Sources

See @gauss.

::: references
:::
"""
WORKS = "@book{gauss, author={Gauss, Carl}, title={Disquisitiones}, year=1801}"


def passages_of(lesson, tmp_path):
    source = write_files(tmp_path / "course", {"a.md": lesson, "works.bib": WORKS})
    [index] = build(source, tmp_path / "site", "--no-execute").glob("assets/search-en*")
    data = index.read_text("utf-8").removeprefix("theorylabData(")
    [page], _ = json.JSONDecoder().raw_decode(data)
    return page["passages"]


def test_what_explains_is_kept_apart_and_a_questions_answers_are_left_out(tmp_path):
    _, sums, sources = passages_of(LESSON, tmp_path)
    assert sums[2:] == [
        "A total adds, as Gauss (1801) found. Linearity They split. Revise",
        "Add these. Which is even?",
        ["total", "Linearity", "sum-rule"],
    ]
    assert sources[2] == ""
    assert "Disquisitiones" in sources[3]


def test_no_kind_of_answer_can_be_found(tmp_path):
    boxes = [
        ":::: exercise\nCount them.\n\n::: hints\n1. SECRET\n:::\n::::",
        "::: solution\nSECRET\n:::",
        "::: dropdown Show the answer\nSECRET\n:::",
        "<details><summary>정답</summary>SECRET</details>",
        "::: solution\nSo.[^s]\n\n::: theorem {#SECRET}\nSo.\n:::\n:::\n\n[^s]: SECRET",
        "::: question {#q}\nPick.\n\n- [x] This[^o]\n- [ ] That\n:::\n\n[^o]: SECRET",
        '2<sup class="solution">SECRET</sup> and 2<sub><del>SECRET</del></sub>',
        "::: dropdown Hint 2\nSECRET\n:::",
        "::: hint {folded}\nSECRET\n:::",
        "<details><summary>힌트</summary>SECRET</details>",
        "::: dropdown More\nFolded.\n:::",
        exercise("x = 0", "x = 'SECRET'", "assert x"),
    ]
    found = str(passages_of("# A\n\n" + "\n\n".join(boxes), tmp_path))
    assert "Count them." in found and "Folded." in found and "SECRET" not in found


def test_numbers_keep_their_values(tmp_path):
    lesson = (
        "# A\n\nIt is 0.5[^n], $n=10$[^n], 10<sup>3</sup>, x<sub>1</sub> or ~~12~~ 13.\n\n[^n]: So."
    )
    [(_, _, text, aside, _)] = passages_of(lesson, tmp_path)
    assert (text, aside) == ("It is 0.5, n=10, 10^3, x_1 or 13.", "So.")


def test_tags_change_no_number_and_split_no_word(tmp_path):
    lesson = "# A\n\n2<sup>n-1</sup>, H<sub>2</sub>O, <b>M</b>ean, 1<u>2</u>5, <s>7</s> 8<br>9"
    [(_, _, text, _, _)] = passages_of(lesson, tmp_path)
    assert text == "2^(n-1), H_(2)O, Mean, 125, 8 9"


def test_a_power_keeps_its_sign_in_titles_definitions_and_marking(tmp_path):
    power = "10<sup>3</sup>"
    files = {
        "glossary.md": f"# The 1<sup>st</sup> {power}\n\nCO<sub>2</sub>\n: About {power}.\n",
        "a.md": f"::: question {{#q written}}\nWhy {power}?\n:::\n",
    }
    source = write_files(tmp_path / "course", files)
    course = (build(source, tmp_path / "site") / "en/course.js").read_text("utf-8")
    assert all(x in course for x in ('"The 1st 10^3"', '"About 10^3."', '#term-co2"'))
    with Builder(source, for_grading=True) as builder:
        (asked,) = builder.catalogue().versions["a"]["en"].asked
    assert asked.words[0].prompt == "Why 10^3?"
