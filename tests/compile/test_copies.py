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
