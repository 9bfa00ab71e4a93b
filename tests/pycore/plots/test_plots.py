"""What the classes of pycore.plots take and refuse, and what becomes of a matplotlib figure."""

import base64
import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure

from pycore.lab import Bars, Lines, Progress, Table
from pycore.lab.results import as_data
from pycore.lab.runs import last_result
from pycore.plots import Arrows, Band, Contours, ErrorBars, Heatmap, Images, Labels, Layers, Panels
from theorylab.execute.agreement import difference

X, Y, Z = [0, 1, 2], [0, 1], [[1, 2, 3], [4, 5, 6]]
LINE = Lines(X, {"a": X})
HEAT, CENTRED = Heatmap(X, Y, {"z": Z}), Heatmap(X, Y, {"z": Z}, center=2)
SIDED = Heatmap(X, Y, {"z": Z}, center=2, sides=("cat", "dog"))
VAST = np.broadcast_to(np.int8(0), (10**6, 10**6))

REFUSED = [
    (r"shape \(3, 2\), but has \(2, 3\)", lambda: {"it": Heatmap(Y, X, {"z": Z})}),
    ("'z' is ragged", lambda: {"it": Contours(X, Y, {"z": [[1, 2, 3], [4]]})}),
    ("too many points", lambda: {"it": Heatmap(X, Y, {"z": VAST})}),
    ("only rise or only fall", lambda: {"it": Heatmap([0, 2, 1], Y, {"z": Z})}),
    ("'x' must be a flat list", lambda: {"it": Heatmap(Z, Y, {"z": Z})}),
    ("one named grid", lambda: {"it": Heatmap(X, Y, {"a": Z, "b": Z})}),
    ("must be a dict of names", lambda: {"it": Heatmap(X, Y, Z)}),
    ("range must rise", lambda: {"it": Heatmap(X, Y, {"z": Z}, range=(1, 1))}),
    ("'x' must be positive", lambda: {"it": Heatmap(X, Y, {"z": Z}, log_x=True)}),
    ("'y' must be positive", lambda: {"it": Layers(Heatmap(X, Y, {"z": Z}), log_y=True)}),
    ("two or more numbers", lambda: {"it": Contours(X, ["a", "b"], {"z": Z})}),
    (r"such as \[0\]", lambda: {"it": Contours(X, Y, {"z": Z}, levels=0)}),
    ("too many contour levels", lambda: {"it": Contours(X, Y, {"z": Z}, levels=10**9)}),
    (r"a pair \(lows, highs\)", lambda: {"it": Band(X, {"a": X})}),
    ("low above its high", lambda: {"it": Band(X, {"a": ([5, 5, 5], X)})}),
    ("has 2 values, but x has 3", lambda: {"it": ErrorBars(X, {"a": (X, Y)})}),
    (r"'a' has the shape \(2,\)", lambda: {"it": Arrows(X, X, {"a": (X, Y)})}),
    ("too many arrows", lambda: {"it": Arrows(range(10_001), X, {"a": (X, X)})}),
    ("side must be one of", lambda: {"it": Labels({"a": (0, 0)}, "top")}),
    (r"image 1 has the shape \(3,\)", lambda: {"it": Images([np.ones(3)])}),
    ("'image 2' is ragged", lambda: {"it": Images([Z, [[1], [1, 2]]])}),
    ("too many images", lambda: {"it": Images(np.ones((401, 2, 2)))}),
    ("too many points", lambda: {"it": Images(VAST)}),
    ("2 images, but 1 captions", lambda: {"it": Images([Z, Z], ["a"])}),
    ("must be a chart with axes, not Table", lambda: {"it": Layers(LINE, Table({"a": X}))}),
    ("same categories", lambda: {"it": Layers(Bars("ab", {"y": Y}), Bars("ba", {"y": Y}))}),
    ("named categories with numbers", lambda: {"it": Panels({1: Bars("ab", {"y": Y}), 2: LINE})}),
    ("'z' share one colour scale", lambda: {"it": Panels({1: HEAT, 2: Layers(CENTRED, LINE)})}),
    ("'z' share one colour scale", lambda: {"it": Layers(CENTRED, SIDED)}),
    ("too many panels", lambda: {"it": Panels(dict.fromkeys(range(37), LINE))}),
    ("but x has 3", lambda: {"it": Panels({"inner": Lines(X, {"a": Y})})}),
    ("too many pixels", lambda: {"it": Figure(figsize=(100, 100))}),
]


@pytest.mark.parametrize(("cause", "make"), REFUSED)
def test_the_error_names_the_result_and_the_cause(cause, make):
    with pytest.raises((TypeError, ValueError), match=cause) as refusal:
        as_data(make())
    assert str(refusal.value).count("result 'it'") == 1


def test_a_meshgrid_is_taken_for_its_two_sides():
    assert Heatmap(*np.meshgrid(X, Y), {"z": Z}).data == Heatmap(X, Y, {"z": Z}).data


def test_layers_gather_the_options_of_their_charts():
    back = Lines(X, {"a": X}, x_label="back", y_label="back", x_rules={"p": 1})
    front = Lines(X, {"b": X}, x_label="front", y_label="front", x_rules={"q": 2})
    data = Layers(Layers(back, LINE), front, y_label="own").data
    assert (data["xAxis"]["label"], data["yAxis"]["label"]) == ("front", "own")
    assert [rule["name"] for rule in data["xAxis"]["rules"]] == ["p", "q"]
    assert [layer["kind"] for layer in data["layers"]] == ["lines"] * 3


def test_panels_share_options_and_keep_their_own_rules():
    ruled = Lines(X, {"a": X}, log_y=True, x_rules={"own": 1})
    panels = Panels({"a": ruled, "b": LINE}, x_rules={"all": 2}).data["panels"]
    assert [panel["yAxis"]["log"] for panel in panels] == [True, True]
    assert [[x["name"] for x in p["xAxis"]["rules"]] for p in panels] == [["own", "all"], ["all"]]


def test_panels_may_differ_where_the_shared_axes_and_keys_stay_true():
    assert Panels({1: CENTRED, 2: CENTRED, 3: Heatmap(X, Y, {"other": Z})})
    assert Panels({1: Bars([-1, 1e-9, 3000], {"y": X}), 2: LINE})


@pytest.mark.parametrize(
    ("shape", "count", "channels"),
    [((8, 6), 1, 1), ((5, 8, 6), 5, 1), ((8, 6, 3), 1, 3), ((5, 8, 6, 4), 5, 4), ((9, 3, 3), 9, 1)],
)
def test_images_are_told_from_their_shape(shape, count, channels):
    images = Images(np.ones(shape)).data["images"]
    assert len(images) == count
    assert len(images[0]["values"]) == images[0]["width"] * images[0]["height"] * channels


def test_grey_images_span_their_values_and_colours_their_type():
    assert Images([Z]).data["range"] == (1, 6)
    assert Images(np.full((5, 5, 3), 0.5)).data["range"] == (0, 1)
    assert Images(np.full((5, 5, 3), 200, np.uint8)).data["range"] == (0, 255)


def test_a_colour_image_that_goes_a_little_past_one_is_not_black():
    assert Images(np.full((5, 5, 3), 1.05)).data["range"] == (0, 1)


def figure_of(heights, color="C0"):
    figure, axes = plt.subplots(figsize=(4, 2))
    axes.plot([1, 2], heights, color=color, label="rise")
    axes.scatter([5], [6])
    axes.bar([7], [8], label="bar")
    axes.axhline(0)
    axes.set(title="Title", xlabel="time")
    return figure


def test_a_figure_is_a_picture_with_its_words_and_data():
    figure = figure_of([3, np.nan])
    (item,) = as_data({"it": figure.axes[0]})
    assert item["texts"] == ["Title", "time"]
    assert [tuple(series.values()) for series in item["series"]] == [
        ("rise", [1, 2], [3, None]),
        ("y2", [5], [6]),
        ("bar", [7], [8]),
    ]
    pixels = plt.imread(io.BytesIO(base64.b64decode(item["picture"]["png"])))
    assert pixels.shape[1] // 2 == item["picture"]["width"]
    assert not item["picture"]["hasImage"]
    assert not plt.fignum_exists(figure.number)


def test_figures_agree_when_their_data_does():
    host = as_data(figure_of([3, 4]))
    assert difference(host, as_data(figure_of([3, 4], color="red"))) is None
    assert "'figure' is 4.0 here but 5.0" in difference(host, as_data(figure_of([3, 5])))


def test_a_figures_dates_are_not_given_as_days_since_1970():
    figure = Figure()
    figure.subplots().plot(np.arange("2020-01", "2020-04", dtype="M8[M]"), [1, 2, 3])
    assert as_data(figure)[0]["series"] == []


def test_a_figures_categories_are_given_by_name():
    figure = Figure()
    named, grouped, numbered = figure.subplots(3)
    named.bar(["cat", "dog"], [1, 2])
    named.plot(["dog"], [3])
    named.plot([0.25, 1], [3, 3])
    grouped.bar([-0.2, 0.8], [1, 2], width=0.4)
    grouped.set_xticks([0, 1], ["low", "high"])
    numbered.bar([0, 1], [1, 2])
    numbered.set_xticks([0, 1])
    across = [series["x"] for series in as_data(figure)[0]["series"]]
    assert across == [["dog"], [0.25, 1], ["cat", "dog"], ["low", "high"], [0, 1]]


def test_a_generator_may_yield_a_figure():
    assert last_result(iter([figure_of([3, 4])])) == as_data(figure_of([3, 4]))


def test_panels_cover_every_range_and_never_take_one_charts_label_for_anothers():
    loss = Lines(X, {"y": X}, y_label="loss", y_range=(1, 9))
    panels = {1: loss, 2: Lines(X, {"y": X}, y_label="accuracy", y_range=(0, 2))}
    assert Panels(panels, y_label="score").data["yAxis"]["range"] == (0, 9)
    with pytest.raises(ValueError, match="have the y_label 'loss' and 'accuracy'"):
        Panels(panels)


def test_an_image_beside_a_photograph_keeps_its_own_scale():
    photo = np.linspace(0, 255, 75).reshape(5, 5, 3)
    data = Images([photo, photo[..., 0] > 9, photo / 255]).data
    assert [x.get("range", data["range"]) for x in data["images"]] == [(0, 255), (0, 1), (0, 1)]
    assert len(Images(photo[..., :1]).data["images"]) == 1


def test_a_yield_of_progress_alone_keeps_the_last_result():
    steps = iter([{"loss": 0.5, "done": Progress(1, 2)}, {"done": Progress(2, 2)}])
    assert last_result(steps) == as_data({"loss": 0.5})
