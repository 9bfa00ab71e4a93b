"""Lines are named where they end, and bars differ by more than colour."""

from itertools import combinations

import pytest

from tests.accessibility import assert_accessible
from tests.command import build, write_files
from tests.reader import SAVE_DATA, Experiment, downloaded

PYTHON = """
from typing import Annotated
from pycore.lab import Bars, Lines, Range

X = [0, 1, 2]
NAN = float("nan")

def apart():
    return {"c": Lines(X, {"up": [0, 5, 8], "down": [9, 5, 2]}, y_rules={"half": 5})}

def together():
    return {"c": Lines(X, {"long": [3, 1, 0], "korean": [2, 1, 0], "maths": [1, 1, 0]})}

def leaving():
    series = {"up": [0, 50, 90], "fraction": [1, 2, NAN], "sum": [3, 3, 4]}
    rules = {"long": 1.9, "half": 1.95, "maths": 2}
    return {"c": Lines(X, series, y_range=(0, 4), x_rules=rules)}

def many():
    return {"c": Lines(X, {f"line {k}": [0, k, k] for k in range(9)})}

def wordy():
    return {"c": Lines(X, {"W" * 30: X})}

def bars():
    return {"c": Bars(["a", "b"], {name: [1, 2] for name in "pqrst"})}

def live(height: Annotated[float, Range(0, 50, step=0.1)] = 5.0):
    series = {"up": [0, 5, height], "down": [9, 5, 2]}
    return {"c": Lines(X, series, y_range=(0, 10), x_rules={"half": height / 5})}
"""
FIGURES = ("apart", "together", "leaving", "many", "wordy", "bars")
LESSON = r"""---
labels:
  long: The risk on unseen examples
  korean: 학습에 쓰지 않은 이미지의 위험
  maths: $R = 0.12$
  fraction: Rate $\frac{1}{\sqrt{N}}$
  sum: $a + b$ at most
---
# Names

::: experiment live {#live}
:::

::: stepper apart {#steps}
::: step Up {show=up}
It rises.
:::
:::
""" + "".join(f"\n::: figure {x} {{#{x}}}\nA caption.\n:::\n" for x in FIGURES)
# For each chart, the names that collide with another, the data, the ticks or the chart's edge.
FAULTS = """[...document.querySelectorAll(".chart")].flatMap((chart) => {
    const boxes = (x) => [...x.getClientRects()];
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const whole = chart.getBoundingClientRect();
    const leaves = (a) => a.left < whole.left - 1 || a.right > whole.right + 1;
    const names = [...chart.querySelectorAll(".chart-names [data-part]")];
    const others = [...names, ...chart.querySelectorAll(
        ".chart-drawing, .chart-x-ticks > *, .chart-y-label, .chart-legend li, .result-title")];
    return names.filter((name) => boxes(name).some((box) => leaves(box)
        || others.some((x) => x !== name && boxes(x).some((other) => meet(box, other)))
    )).map((name) => name.dataset.part);
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    files = {"names.md": LESSON, "names.py": PYTHON, "site.yml": "language: en"}
    return build(write_files(folder / "source", files), folder / "site")


def parts(page, selector):
    return sorted(x.get_attribute("data-part") for x in page.locator(f"{selector}:visible").all())


def test_every_line_is_named_once_and_clear_of_the_rest_at_any_width(visit, site):
    page = visit(site, "en/names.html", java_script_enabled=False)
    for media, width in [*(("screen", x) for x in (320, 360, 390, 520, 1280)), ("print", 700)]:
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 600})
        assert page.evaluate(FAULTS) == [], width
        for figure, count in zip(FIGURES, (3, 3, 6, 9, 1, 5), strict=True):
            direct = parts(page, f"#{figure} .chart-names [data-part]")
            listed = parts(page, f"#{figure} .chart-legend li")
            assert len(direct + listed) == count, (figure, width)
            is_direct = width >= 360 and figure in FIGURES[:3]
            assert not (listed if is_direct else direct), (figure, width)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_names_are_clear_of_each_other_in_the_other_browsers(other_browser, site, name):
    tab = other_browser(name)
    tab.open((site / "en/names.html").as_uri())
    assert tab.evaluate(FAULTS) == []


def test_a_name_is_level_with_its_lines_end_and_has_its_colour(visit, site):
    page = visit(site, "en/names.html", before=SAVE_DATA)
    for part in ("up", "down"):
        name = page.locator(f"#apart .chart-names [data-part={part}]:visible")
        dot = page.locator(f"#apart .chart-marks[data-part={part}] use").last
        middles = [box["y"] + box["height"] / 2 for box in (x.bounding_box() for x in (name, dot))]
        assert middles[0] == pytest.approx(middles[1], abs=2)
        assert len({x.evaluate("(x) => getComputedStyle(x).color") for x in (name, dot)}) == 1
    assert page.locator("#apart .chart-names svg").count() == 0
    samples = page.locator("#together .chart-names:visible path").all()
    assert len({x.get_attribute("stroke-dasharray") for x in samples}) == 3
    assert parts(page, "#steps .chart-names .emphasised") == ["up"]
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)


def test_the_plot_keeps_still_while_names_move_and_the_file_has_them_too(visit, site):
    page = visit(site, "en/names.html")
    experiment = Experiment(page).reaches("ready")
    form = experiment.form
    drawing = form.locator(".chart-drawing")
    boxes = []
    for height in (9, 2.1, 2, 1.9, 40):
        experiment.set(height=height).readouts()
        box, around = drawing.bounding_box(), form.bounding_box()
        boxes.append(box | {"y": round(box["y"] - around["y"])})
        assert page.evaluate(FAULTS) == []
    assert boxes == [boxes[0]] * len(boxes)
    file = downloaded(form.locator(".chart-tools > button").first).path().read_text("utf-8")
    page.set_content(file)
    edge = page.locator("svg svg").first.evaluate(
        "(x) => x.parentNode.getScreenCTM().e + x.x.baseVal.value + x.width.baseVal.value"
    )
    for name in ("up", "down"):
        assert page.locator(f"text:text-is('{name}')").bounding_box()["x"] > edge


def test_bars_differ_without_colour_and_only_the_fourth_has_a_texture(visit, site):
    page = visit(site, "en/names.html", before=SAVE_DATA, forced_colors="active")
    fills = page.locator("#bars .chart-marks").evaluate_all("""(all) => all.map((x) => [
        +getComputedStyle(x.querySelector("rect")).fillOpacity,
        x.querySelector("pattern path")?.getAttribute("d"),
    ])""")
    assert [bool(texture) for _, texture in fills] == [False] * 3 + [True] * 2
    for one, other in combinations(fills, 2):
        assert abs(one[0] - other[0]) > 0.3 or one[1] != other[1]


def test_a_step_shows_a_name_that_has_a_space(visit, tmp_path):
    files = {
        "a.md": ':::: stepper fit\n::: step One {show="첫 fit, b"}\nLook.\n:::\n::::',
        "a.py": "from pycore.lab import Lines\n"
        "def fit(): return {'c': Lines([0, 1], {'첫 fit': [0, 1], 'b': [1, 3], 'fit': [2, 5]})}",
    }
    page = visit(build(write_files(tmp_path / "source", files), tmp_path / "site"), "en/a.html")
    assert sorted(parts(page, ".chart-names .emphasised")) == ["b", "첫 fit"]
