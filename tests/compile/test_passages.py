import json

from tests.command import build, write_files
from tests.published import exercise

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
