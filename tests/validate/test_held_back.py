"""Indirect ways in which a draft or a withheld answer could reach the site."""

import pytest

from tests.load.books import code, notebook, text
from tests.published import attempted, built

SOLVED = "Find it.\n\n::: solution\nSECRET\n:::\n"
CLOSED = "---\nanswers: false\n---\n"
DRAFT = "---\ndraft: true\n---\n"
UNRELEASED = "---\nrelease: 2999-01-01 09:00+09:00\n---\n"


def include(name, directive="include"):
    return f"```{{{directive}}} {name}\n```\n"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.md": include("b.md"), "b.md": CLOSED + SOLVED}, "answers that b.md leaves out"),
        (
            {"a.md": CLOSED + include("b.md", "literalinclude"), "b.md": CLOSED + SOLVED},
            "answers that b.md leaves out",
        ),
        (
            {"a.md": include("_q.md"), "b.md": CLOSED + include("_q.md"), "_q.md": SOLVED},
            "answers that b.md leaves out",
        ),
        ({"a.md": include("b.md"), "b.md": UNRELEASED + "SECRET"}, "b.md is not yet released"),
    ],
)
def test_an_include_cannot_publish_what_is_held_back(files, cause, tmp_path):
    site = attempted(tmp_path, files, "--no-execute")
    assert site.status == 1
    assert cause in site.problems_of("a")[0]


def test_including_a_draft_gets_a_warning(tmp_path):
    site = built(tmp_path, {"a.md": include("b.md"), "b.md": DRAFT + "Soon."}, "--no-execute")
    assert "b.md is a draft" in site.problems_of("a")[0]


def test_includes_that_withhold_the_answers_too_are_allowed(tmp_path):
    files = {
        "a.md": CLOSED + include("b.md") + f"::: solution\n{include('c.md')}:::\n",
        "b.md": CLOSED + SOLVED,
        "c.md": DRAFT + "SECRET",
    }
    site = built(tmp_path, files, "--no-execute")
    assert (site.problems, site.holds(["SECRET"])) == ([], [])


def test_a_drafts_paired_notebook_is_not_a_download(tmp_path):
    files = {
        "a.md": "[Take it](b.ipynb)",
        "b.md": DRAFT + "SECRET",
        "b.ipynb": notebook(text(DRAFT, cell_type="raw"), text("SECRET")),
    }
    assert built(tmp_path, files, "--no-execute").holds(["SECRET", "Take it"]) == ["Take it"]


def test_homeworks_paired_notebook_is_not_a_download(tmp_path):
    files = {
        "a.md": "[Take it](b.ipynb)",
        "b.md": CLOSED + SOLVED,
        "b.ipynb": notebook(code("SECRET") | {"metadata": {"tags": ["solution"]}}),
    }
    site = attempted(tmp_path, files, "--no-execute")
    assert site.status == 1
    assert "cells tagged as solutions" in site.problems_of("a")[0]


@pytest.mark.parametrize("linking", ["a.md", "b.md"])
def test_a_jupytext_copy_of_homework_is_not_a_download(linking, tmp_path):
    files = {"a.md": "", "b.md": CLOSED + SOLVED}
    files[linking] += "\n[Take it](b.ipynb)"
    files["b.ipynb"] = notebook(text(SOLVED), jupytext={"formats": "ipynb,md"})
    site = attempted(tmp_path, files, "--no-execute")
    assert site.status == 1
    assert any(x.startswith(linking) and "would publish b.ipynb" in x for x in site.problems)
    files["b.ipynb"] = notebook(text("Your own notebook to start from."))
    assert built(tmp_path, files, "--no-execute").holds(["SECRET", "to start"]) == ["to start"]


TASK = "Find the mean of the heights.\n\n"
QUESTION = "::: question {#q%s}\nWhich is the *larger* one?\n\n%s:::\n"
# Each is a lesson's text, and the same text with its answer taken out by hand.
ANSWERED = {
    "prose": (
        "::: solution\nAdd *them* up -- and [divide](a.md) by the sample's size $n_1$"
        ", as before.\n:::\n",
        "::: solution\nWrite here.\n:::\n",
    ),
    "Korean": ("::: solution\n모두 더한 다음에 사람의 수로 나눕니다.\n:::\n", ""),
    "code": (
        "::: solution\n```python\ntotal = sum(heights)\nmean = total / len(heights)\n```\n:::\n",
        "total = sum(heights)\nmean = total // len(heights)",
    ),
    "number": (QUESTION % (' answer="172"', ""), QUESTION % ("", "Answer 172 is too large.\n")),
    "choice": (
        QUESTION % ("", "- [ ] One\n- [X] $2$\n"),
        QUESTION % ("", "- [ ] One\n- [ ] $2$\n\n`d[x]`\n"),
    ),
}


@pytest.mark.parametrize("kind", ANSWERED)
@pytest.mark.parametrize("copy", ["b.ipynb", "_old.ipynb", "_old.md"])
def test_a_copy_of_homework_is_known_by_the_answers_in_it(kind, copy, tmp_path):
    whole, stripped = (TASK + x for x in ANSWERED[kind])
    saved = (lambda x: notebook(text(x))) if copy.endswith("ipynb") else str
    files = {"a.md": "", "b.md": f"{CLOSED}[Take it]({copy})\n\n{whole}", copy: saved(whole)}
    site = attempted(tmp_path, files, "--no-execute")
    assert site.status == 1
    assert any(x.startswith("b.md") and f"would publish {copy}" in x for x in site.problems)
    assert built(tmp_path, files | {copy: saved(stripped)}, "--no-execute").holds(["heights"])


def test_a_copy_may_have_a_short_answer_by_chance_or_what_the_page_shows_too(tmp_path):
    imports = "import numpy as np\nimport matplotlib.pyplot as plt"
    start = f"```python\n{imports}\n```\n"
    lesson = f"{CLOSED}[Take it](_b.ipynb)\n\n{start}\n::: solution\n{start}:::\n"
    lesson += "\n::: solution\nUnderfitting.\n:::\n"
    files = {"b.md": lesson, "_b.ipynb": notebook(code(imports), text("This is underfitting."))}
    assert built(tmp_path, files, "--no-execute").problems == []


def test_homework_may_link_to_a_notebook_that_is_too_deep_to_read(tmp_path):
    files = {"a.md": CLOSED + "[Take it](_b.ipynb)", "_b.ipynb": "[" * 100_000}
    assert built(tmp_path, files, "--no-execute").problems == []


def test_a_release_at_a_whole_hour_is_not_moved_to_midnight(tmp_path):
    files = {"site.yml": "timezone: UTC", "a.md": "A", "b.md": "---\nrelease: 2999-01-01 17\n---\n"}
    assert "b.md is a draft until 2999-01-01 17:00" in built(tmp_path, files).said


@pytest.mark.parametrize(
    "matter",
    [
        "title: Exam: part 1\ndraft: true\n---",
        "title: Exam: part 1\nanswers: false\n---",
        "draft:true\n---",
        "draft: true",
    ],
)
def test_unreadable_front_matter_does_not_release_an_imported_lesson(matter, tmp_path):
    site = attempted(tmp_path, {"a.qmd": "Open.", "b.qmd": f"---\n{matter}\n\nSECRET"})
    assert site.status == 1
    assert site.problems_of("b")


def test_a_draft_is_recognised_however_it_is_laid_out(tmp_path):
    badge = text("[Open in Colab](https://colab.research.google.com/)")
    files = {
        "a.md": "Open to all.",
        "indented.md": "---\n  title: Exam\n  draft: true\n---\nSECRET1",
        "quoted.md": UNRELEASED.replace("release", '"release"') + "SECRET2",
        "capital.md": "---\nDraft: true\n---\nSECRET4",
        "comment.md": f"<!-- Not ready -->\n{DRAFT}SECRET5",
        "capital2.ipynb": notebook(text("---\nDraft: true\n---"), text("SECRET6")),
        "colab.ipynb": notebook(badge, text(DRAFT), text("SECRET3")),
    }
    site = built(tmp_path, files, "--no-execute")
    assert site.holds([*(f"SECRET{n}" for n in range(1, 7)), "Open to all"]) == ["Open to all"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.md", "+++\ndraft = true\n+++\nSECRET", "front matter is YAML"),
        ("b.md", "draft: true\n---\nSECRET", "front matter is YAML"),
        ("b.qmd", "## Part b {.solution}\n\nSECRET", "under this heading would be published"),
        ("b.qmd", "## Part b {#b .answer}\n\nSECRET", "under this heading would be published"),
        ("b.ipynb", notebook(text("::: {.solution}"), code("SECRET"), text(":::")), "never closed"),
    ],
)
def test_what_cannot_be_held_back_stops_the_build(name, content, cause, tmp_path):
    site = attempted(tmp_path, {"a.md": "Open.", name: content}, "--no-execute", "--no-answers")
    assert site.status == 1
    assert any(cause in x and "warning" not in x for x in site.problems_of("b"))


def test_prose_and_captions_that_only_resemble_a_mark_are_published(tmp_path):
    files = {
        "a.md": "# Title\nPublished: November OPEN1\n---\n",
        "b.qmd": '```{.python filename="solution.py"}\nOPEN2\n```\n',
        "c.ipynb": notebook(text("First."), text("---\nAnswers: no, OPEN3\n\n---")),
    }
    words = ["OPEN1", "OPEN2", "OPEN3"]
    assert built(tmp_path, files, "--no-execute", "--no-answers").holds(words) == words


MARKED = {
    "myst.yml": "version: 1",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>',
    "a.md": """
```{div} solution
KEY0
```

:::{.answer}
KEY1
:::

```{code-cell} python
:tags: [hide-cell]
:mystnb: {code_prompt_show: Show solution}
KEY2
```

{.solution}
KEY9

{.answer #named}
- KEY_A

```{card} Solution
KEY_B
```

```{sidebar} Answer
KEY_C
```

```{margin} Solution
KEY_D
```

```{topic} Solution
KEY_E
```

```{code-block} python
:caption: Solution
KEY_F
```

SHOWN
""",
    "b.qmd": """
::: {.answer}
KEY3
:::

::: {.callout-tip .solution}
KEY4
:::

![KEY_G](dot.svg){.solution}

::: {.callout-tip}
<!-- For the teacher -->

## Solution

KEY_H
:::

```{.python .solution}
KEY5
```

```{python}
#| classes: solution
KEY6
```

```{python}
#| code-fold: true
#| code-summary: Solution
KEY7
```

```{python}
#| code-fold: true
#| code-summary: Plot the solution
OPEN
```
""",
    "c.ipynb": notebook(code("#@title Solution\nKEY8") | {"metadata": {"cellView": "form"}}),
}


@pytest.mark.parametrize("flag", ["--answers", "--no-answers"])
def test_other_tools_classes_and_cell_titles_mark_answers(flag, tmp_path):
    keys = [f"KEY{number}" for number in range(10)] + [f"KEY_{x}" for x in "ABCDEFGH"]
    site = built(tmp_path, MARKED, "--no-execute", flag)
    assert site.holds(["OPEN", "SHOWN", *keys]) == ["OPEN", "SHOWN", *keys * (flag == "--answers")]
    assert site.problems == []


def test_an_answer_in_a_caption_is_not_in_its_pictures_description(tmp_path):
    lesson = CLOSED + "[![It is [SECRET *too*]{.answer} metres](a.svg)](https://example.org)"
    site = built(tmp_path, {"a.qmd": lesson, "a.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>"})
    assert site.holds(["SECRET"]) == []
    assert site.page("a").select_one("article img")["alt"].split() == ["It", "is", "metres"]


@pytest.mark.parametrize("matter", ["draft: true", "answers: false", "title: Open"])
def test_a_link_publishes_no_held_back_file_that_is_not_a_lesson(matter, tmp_path):
    front = f"---\n{matter}\n---\n"
    files = {"_later/b.md": f"{front}\ndraft: true", "_later/c.ipynb": notebook(text(front))}
    site = attempted(tmp_path, {"a.md": "[B](_later/b.md)\n[C](_later/c.ipynb)"} | files)
    stopped = [x.partition(": this would publish _later/")[0] for x in site.problems]
    assert stopped == ([] if "Open" in matter else ["a.md:1", "a.md:2"])
