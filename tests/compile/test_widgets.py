"""What the build does with widgets' states: damaged, secret, from Colab, or showing an error."""

import pytest

from tests.load.books import PNG, code, notebook
from tests.published import built, cell

VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"


NOISY = """import sys
ipywidgets.interact(lambda n: print("AKKOUQ"[::-1], file=sys.stderr), n=0);"""
REFILLED = """out = ipywidgets.Output()
for n in range(310):
    out.outputs = ()
    with out:
        display(n)
out"""


def model(name, **state):
    return {
        "model_name": f"{name}Model",
        "model_module": "@jupyter-widgets/controls",
        "state": state,
    }


def showing(name, source="shown", text="VBox()"):
    data = {VIEW: {"model_id": name}, "text/plain": text}
    return code(source, {"output_type": "display_data", "data": data, "metadata": {}})


def saved(*cells, **models):
    return notebook(*cells, widgets={STATE: {"state": models}})


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    picture = model("Image") | {"buffers": [{"path": ["value"], "data": PNG, "encoding": "base64"}]}
    film = {"frames": [{"text/html": "<script>1</script>"}], "interval": 1, "loops": True}
    matter = {"cell_type": "raw", "source": "---\nanswers: false\n---"}
    files = {
        "colab.ipynb": notebook(showing("a"), widgets={STATE: {"a": model("IntSlider", value=7)}}),
        "parts.ipynb": saved(
            showing("box"),
            box=model("VBox", children=[f"IPY_MODEL_{x}" for x in ("box", "word", "picture")]),
            word=model("Password", value="QUOKKA", layout="IPY_MODEL_layout"),
            layout=model("Layout", width="50%", border="url(//outside.invalid)", margin="0;top:0"),
            picture=picture,
            unshown=model("Label", value="QUOKKA"),
        ),
        "secret.ipynb": saved(
            matter,
            showing("a"),
            code("shown.value = 'QUOKKA'", tags=["solution"]),
            a=model("Label", value="QUOKKA"),
        ),
        "updated.ipynb": notebook(
            matter,
            code("def board(): return display('?', display_id=True)"),
            code(
                "print('Results'); handle = board()",
                {"output_type": "stream", "name": "stdout", "text": "Results"},
                {"output_type": "display_data", "data": {"text/plain": "WOMBAT"}, "metadata": {}},
            ),
            code("handle.update('WOMBAT')", tags=["solution"]),
        ),
        "lab.ipynb": saved(
            showing("a"), showing("b"), a=model("FloatSlider"), b=model("FloatRangeSlider")
        ),
        "damaged.ipynb": saved(
            showing("a"),
            code("1", {"output_type": "widgets", "models": {"a": 3}}, {"output_type": "widgets"}),
            code(
                "2",
                {
                    "output_type": "display_data",
                    "data": {"application/vnd.theorylab.animation+json": film},
                },
            ),
            a=model("HBox", children=7),
        ),
        "bar.ipynb": saved(
            showing("a", "interact(f, n=3)"),
            showing("bar", "for _ in tqdm(range(9)): train()", " 10%|#"),
            a=model("IntSlider"),
            bar=model("FloatProgress"),
        ),
        "raising.md": cell("import ipywidgets\nipywidgets.interact(lambda n: 1 / n, n=0);")
        + cell(NOISY, ":tags: [remove-stderr, remove-input]")
        + cell(REFILLED),
    }
    return built(tmp_path_factory.mktemp("states"), files)


def test_colabs_state_is_read_and_what_it_leaves_out_has_its_default(course):
    slider = course.page("colab").select_one("[data-cell] input[type=range]")
    assert [slider[x] for x in ("value", "min", "max", "step")] == ["7", "0", "100", "1"]


def test_jupyterlab_leaves_out_a_float_sliders_step_when_it_is_one(course):
    assert {x["step"] for x in course.page("lab").select(".widgets input")} == {"1"}


def test_a_box_shows_its_children_once_and_only_harmless_layout(course):
    box = course.page("parts").select_one(".widgets")
    assert [x["style"] for x in box.select("[style]")] == ["width:50%"]
    assert (course.site / "en" / box.select_one("img")["src"]).read_bytes().startswith(b"\x89PNG")


def test_no_password_unshown_widget_or_answer_is_published(course):
    assert not course.holds(["QUOKKA"])


def test_a_stored_display_that_a_solution_updated_is_not_published(course):
    assert not course.holds(["WOMBAT"])
    assert course.outputs("updated")[-1] == "Results"


def test_a_slider_does_not_need_a_later_cell_that_only_shows_a_progress_bar(course):
    assert "wired_in" not in course.page("bar").select_one("#tl-cells").text


def test_an_output_that_code_empties_never_reaches_its_limit(course):
    assert course.outputs("raising")[-1] == "309"


def test_damaged_data_gets_a_warning(course):
    assert ["its data is damaged" in x for x in course.problems_of("damaged")] == [True, True]
    assert not list(course.site.glob("assets/output*.htm*"))


def test_the_author_hears_of_an_error_that_interact_catches(course):
    (warning,) = course.problems_of("raising")
    assert "a widget in this cell shows an error, ZeroDivisionError" in warning
