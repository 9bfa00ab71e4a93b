"""Nothing shows or speaks an answer before the reader asks for it."""

import pytest
from playwright.sync_api import expect

from tests.command import build, write_files
from tests.reader import SAVE_DATA, WORDS
from tests.scripts.page.test_print import questions_and_answers

LINKS = "[One](a.md#ex), [two](a.md#after), [three](a.md#worked) and [four](a.md#why).\n\n"
LINKS += "[Five](a.md#drop).\n\n"
LESSON = f"""{LINKS}
:::: exercise {{#ex}}
Multiply.[^open]

::: hints
1. SECRET hint.[^hint]
:::

::: dropdown Show the answer {{#drop}}
SECRET in a dropdown.
:::

::: solution {{#worked}}
SECRET solution.[^solved]
:::
::::

## After {{#after}}

::: solution
SECRET after a heading.
:::

::: proof {{#why folded}}
By induction.
:::

::: note Solutions of the heat equation
They are smooth.[^last]
:::

:::::: stepper figure
::::: step First
Begin.
:::::

::::: step Second
:::: question {{#q}}
Which?

- [x] This

  > SECRET feedback.[^feedback]
- [ ] That

::: solution
SECRET explanation.
:::
::::
:::::
::::::

[^open]: Plain note.
[^hint]: SECRET note of a hint.
[^solved]: SECRET product.[^inner]
[^inner]: SECRET remainder.
[^last]: Last note.
[^feedback]: SECRET reason.
"""
FIGURE = "from pycore.lab import Bars\ndef figure(): return {'bars': Bars(['a'], {'b': [1]})}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spoilers")
    files = {"a.md": LESSON, "a.py": FIGURE, "b.md": LINKS}
    return build(write_files(folder / "source", files), folder / "site")


@pytest.mark.parametrize("lesson", "ab")
def test_a_preview_unfolds_only_its_target_and_never_a_solution(visit, site, lesson):
    page = visit(site, f"en/{lesson}.html", before=SAVE_DATA)
    card = page.get_by_role("tooltip")
    shown = {"One": "Multiply", "two": "After", "three": WORDS["solution"], "four": "By induction"}
    for link, words in (shown | {"Five": "Show the answer"}).items():
        page.get_by_role("link", name=link, exact=True).focus()
        expect(card).to_contain_text(words, use_inner_text=True)
        assert "SECRET" not in card.inner_text()


def test_a_step_is_announced_without_its_answers(visit, site):
    page = visit(site, "en/a.html", before=SAVE_DATA)
    page.click("[data-move='1']")
    said = page.locator(".stepper-story > [role=status]")
    expect(said).to_contain_text("Which?")
    assert "SECRET" not in said.text_content()


def test_the_footnote_of_an_answer_shows_when_its_mark_is_followed(visit, site):
    page = visit(site, "en/a.html", before=SAVE_DATA)
    assert "SECRET" not in page.inner_text("main")
    visible = page.locator(".footnotes li:visible")
    assert visible.evaluate_all("(notes) => notes.map((x) => x.value)") == [1, 4]
    page.click("#worked summary")
    page.click("#worked .footnote-ref a")
    expect(page.locator("#fn-3")).to_be_in_viewport()


def test_the_footnote_of_an_answer_is_printed_with_the_answers(visit, site):
    questions, answers = questions_and_answers(visit(site, "en/a.html", before=SAVE_DATA))
    assert "plainnote" in questions
    for words in ("product", "remainder", "reason"):
        assert (f"secret{words}" in questions, f"secret{words}" in answers) == (False, True)
