"""What the build says about `assert_matches_solution`, and what it publishes for it."""

import pytest

from tests.published import attempted, built, cell, exercise

STARTER = "def f(x): return x"
SOLUTION = "def f(x): return x * len('<SOLUTION>')"
COMPARE = "assert_matches_solution(f, lambda rng, size: (size,))"
DECLARED = "assert f(1) == 10  # equivalent: return x * len('<DECLARED>')"
WITHHELD = "---\nanswers: false\n---\n"


def test_the_teachers_mistakes_stop_the_build(tmp_path):
    mistakes = {
        "assert_matches_solution(f, lambda rng, size: (1 / (size - 2),))": (
            "cases, at size 2, raises ZeroDivisionError"
        ),
        "assert_matches_solution(f, lambda rng, size: (None,))": "the solution raises TypeError",
        "assert_matches_solution(f, lambda rng, size: size)": "cases must return a tuple",
        "assert_matches_solution(g, lambda rng, size: ())": "the name of a function",
        "assert_matches_solution(lambda: 1, print)": "the name of a function in the solution",
    }
    files = {f"{n}.md": exercise(STARTER, SOLUTION, f"g = 1\n{x}") for n, x in enumerate(mistakes)}
    result = attempted(tmp_path, files)
    assert result.status == 1
    for n, cause in enumerate(mistakes.values()):
        assert any(x.startswith(f"{n}.md:15: ") and cause in x for x in result.problems), cause


@pytest.mark.parametrize(
    ("name", "matter", "flags"),
    [("a.md", WITHHELD, []), ("a.md", "", ["--no-answers"]), ("a.qmd", WITHHELD, [])],
)
def test_visible_checks_cannot_have_a_withheld_solution(tmp_path, name, matter, flags):
    lesson = matter + exercise(STARTER, SOLUTION, ("visible", COMPARE))
    lesson = lesson.replace("{code-cell} python", "{python}")
    result = attempted(tmp_path, {name: lesson}, "--no-execute", *flags)
    assert (result.status, result.site.exists()) == (1, False)
    assert any("built without its answers" in x for x in result.problems)


@pytest.mark.parametrize(
    ("matter", "flags"),
    [
        (WITHHELD, []),
        ("", ["--no-answers", "--single-file"]),
        ("---\ndraft: true\n---\n", []),
        ("---\nrelease: 2999-01-01\n---\n", []),
    ],
)
def test_a_withheld_solution_is_nowhere_in_the_site(tmp_path, matter, flags):
    lesson = matter + exercise(
        STARTER, SOLUTION, COMPARE, ("hidden", COMPARE), ("visible", DECLARED)
    )
    files = {"a.md": lesson, "b.md": "# Other\n", "site.yml": "timezone: UTC"}
    result = built(tmp_path, files, "--no-execute", *flags)
    assert result.holds(["<SOLUTION>", "<DECLARED>", "(f, lambda"]) == []


def test_with_the_answers_nothing_else_comes_along(tmp_path):
    removed = cell("import torch\ndef g(): return '<REMOVED>'", ":tags: [remove-cell]")
    files = {
        "hidden.md": exercise(STARTER, SOLUTION, DECLARED, ("hidden", f"{COMPARE}  # <HIDDEN>")),
        "desktop.md": removed + exercise(STARTER, "def f(x): return g()", COMPARE),
    }
    result = built(tmp_path, files, "--no-execute")
    assert result.holds(["<HIDDEN>", "<DECLARED>", "<REMOVED>"]) == []
    assert '"reads"' not in str(result.page("hidden"))
    assert '"reads"' in str(result.page("desktop"))


def test_a_solution_that_the_page_hides_is_not_lent(tmp_path):
    lesson = exercise(STARTER, SOLUTION, COMPARE).replace("{code-cell} python", "{python}")
    listing, block = f"```python\n{SOLUTION}", f"::: solution\n```python\n{SOLUTION}\n```\n:::"
    files = {
        "a.qmd": lesson.replace(listing, f"```{{python}}\n#| echo: false\n{STARTER}"),
        "b.qmd": lesson.replace(block, f"::: {{.content-hidden}}\n{block}\n:::"),
        "c.qmd": lesson.replace(block, f"<!--\n{block}\n-->"),
    }
    result = built(tmp_path, files, "--no-execute")
    assert result.holds(["<SOLUTION>"]) == []
    assert not any('"reads"' in str(result.page(name)) for name in "abc")


def test_an_earlier_solutions_variable_is_read_and_not_made_again(tmp_path):
    opening = cell("import numpy as np\nrng = np.random.default_rng(0)")
    first = exercise("w = 0", "w = rng.normal()", "assert w != 0")
    second = exercise(STARTER, "def f(x): return w * x", COMPARE, name="next")
    assert built(tmp_path, {"a.md": opening + first + second}, "--strict").problems == []


def test_a_call_that_fills_a_table_is_part_of_the_solution(tmp_path):
    solution = "table = []\ndef fill(): table.append(2)\nfill()\ndef f(x): return table[0] * x"
    assert built(tmp_path, {"a.md": exercise(STARTER, solution, COMPARE)}).problems == []


def test_a_later_exercise_builds_on_an_earlier_solution(tmp_path):
    first = exercise(STARTER, "import math\nK = 2\ndef f(x): return math.sqrt(K * x)", COMPARE)
    checks = COMPARE.replace("(f,", "(g,")
    second = exercise("g = abs\nprint('ran')", "def g(x): return f(x) + K", checks, name="next")
    assert built(tmp_path, {"a.md": first + second}, "--strict").outputs("a")[1].startswith("ran")
