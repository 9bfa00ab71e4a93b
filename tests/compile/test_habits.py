"""What authors bring with them from LaTeX, matplotlib and Jinja."""

import json

from tests.command import build, theorylab, write_files
from tests.pages import answer_keys, formulas, page

PYTHON = """
from typing import Annotated
from pycore.lab import Lines, Range

slope = 1.5

def fit(n: Annotated[int, Range(1, 9)] = 2, k: Annotated[int, Range(1, 9)] = 1):
    data = {"data": ([0.2, 0.5, 0.7], [0.1, 0.9, 1.2])}
    return {"plot": Lines([0, 1], {"line": [0, slope]}, dots=data, x_label="$x^2$"), "rmse": 0.5}
"""
LESSON = """# Fitting

By Theorem \\ref{normal}, the slope is {{slope:.2f}}.

::: theorem {#normal}
It is least.
:::

:::: experiment fit
::: try Both {n=3, k=4}
:::
::::

::: question {#slope answer={{ slope }}}
The slope?
:::
"""


def test_habits_from_other_tools_work(tmp_path):
    source = write_files(tmp_path / "source", {"fit.md": LESSON, "fit.py": PYTHON})
    lesson = page(build(source, tmp_path / "site") / "en/fit.html")
    assert lesson.select_one(".prose > p").text == "By Theorem 1, the slope is 1.50."
    assert json.loads(lesson.select_one("[data-try]")["data-try"]) == {"n": 3, "k": 4}
    assert [key["value"] for [key] in answer_keys(lesson).values()] == [1.5]
    assert "x^2" in formulas(lesson.select_one(".chart-x-label"))
    assert len(lesson.select(".chart-marks[data-part=data] use")) == 3
    rows = [[x.text for x in row.select("th, td")] for row in lesson.select("[data-fold] tbody tr")]
    assert rows[1:3] == [["1.000", "1.500", ""], ["0.200", "", "0.100"]]


def test_a_misspelt_label_is_reported(tmp_path):
    lesson = f"---\nlabels:\n  rsme: Error\n  unrelated: Kept\n---\n{LESSON}"
    write_files(tmp_path, {"fit.md": lesson, "fit.py": PYTHON})
    finished = theorylab("check", ".", cwd=tmp_path)
    expected = "fit.md:3: the Python has no name 'rsme' to label; did you mean 'rmse'?\n"
    assert (finished.returncode, finished.stderr) == (1, expected)


def test_either_part_of_a_dotted_label_may_be_the_misspelt_one(tmp_path):
    keys = ["kind.medain", "knid.mean", "f.valeu", "f.kind", "kind.unrelated", "other.value"]
    labels = "".join(f"  {key}: Text\n" for key in keys)
    python = "import typing\ndef f(kind: typing.Literal['mean', 'median'] = 'mean'):\n"
    lesson = f"---\nlabels:\n{labels}---\n::: experiment f\n:::"
    write_files(tmp_path, {"a.md": lesson, "a.py": f"{python}    return {{'value': 1}}"})
    assert theorylab("check", ".", cwd=tmp_path).stderr.splitlines() == [
        "a.md:3: the Python has no name 'medain' to label; did you mean 'median'?",
        "a.md:4: the Python has no name 'knid' to label; did you mean 'kind'?",
        "a.md:5: the Python has no name 'valeu' to label; did you mean 'value'?",
    ]


DRAGGED = """
from typing import Annotated
from pycore.lab import Bars, Drag, Lines, Points
from pycore.plots import Heatmap, Layers, Panels

Dragged = Annotated[Points, Drag((0, 1), (0, 1))]
bars, line = Bars("ab", {"y": [1, 2]}), Lines([0, 1], {"y": [1, 2]})

def layers(p: Dragged = []): return {"it": Layers(line, bars)}
def panels(p: Dragged = []): return {"it": Panels({"a": bars})}
def matrix(p: Dragged = []): return {"it": Heatmap([0], ["a"], {"z": [[1]]})}
def plane(p: Dragged = []): return {"it": Panels({"a": Layers(line, line)})}
def height(p: Dragged = [(0, 1)], word: str = ""): return {"y": p[0, 1]}
"""


def test_points_are_not_dragged_over_categories(tmp_path):
    lesson = "".join(f"::: experiment {x}\n:::\n" for x in ("layers", "panels", "matrix", "plane"))
    write_files(tmp_path, {"a.md": lesson, "a.py": DRAGGED})
    cause = "parameter 'p' needs a chart in the result, with numbers on both axes"
    problems = theorylab("check", ".", cwd=tmp_path).stderr.splitlines()
    assert problems == [f"a.py:{line}: {cause}" for line in (9, 10, 11)]


def test_a_figure_gets_its_default_points_as_an_array(tmp_path):
    lesson = "::: figure height\n:::\n::: figure height {word=a}\n:::"
    source = write_files(tmp_path / "source", {"a.md": lesson, "a.py": DRAGGED})
    shown = page(build(source, tmp_path / "site") / "en/a.html").select(".figure [data-value]")
    assert [x["data-value"] for x in shown] == ["1", "1"]


def test_ref_gives_the_same_number_inside_a_formula_as_outside(tmp_path):
    text = (
        "\\ref{t} \\ref{e} \\ref{part}\n\n$\\ref{t}$ $\\ref{e}$ $\\ref{part}$\n\n"
        "::: theorem {#t}\n$$x \\tag{A 1}$$ {#e}\n:::\n\n"
        ":::: figure\n::: figure {#part part}\n![A dot](dot.svg)\n:::\n::::\n"
    )
    dot = '<svg xmlns="http://www.w3.org/2000/svg" width="10" height="5"/>'
    source = write_files(tmp_path / "source", {"a.md": text, "dot.svg": dot})
    outside, inside = page(build(source, tmp_path / "site") / "en/a.html").select(".prose > p")
    assert [link.text for link in outside.select("a")] == ["1", "A 1", "1(a)"]
    assert formulas(inside) == [r"\text{1}", r"\text{A1}", r"\text{1(a)}"]
