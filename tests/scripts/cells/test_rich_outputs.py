"""Charts, animations, styled tables and widgets, stored in a notebook or made by a cell."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build
from tests.published import built, cell
from tests.reader import NOT_FOUND, PHONE, SAVE_DATA, assert_clean, requests_of
from tests.scripts.cells.stored import saved_by_jupyter

LIVE = """import ipywidgets as w, plotly.graph_objects as go, plotly.io as pio
pio.renderers.default = "notebook"
@w.interact(bars=(1, 5))
def draw(bars=2):
    go.Figure(go.Bar(y=list(range(1, bars + 1)))).show()"""
SWITCHED = """import ipywidgets as w
from IPython.display import display
frames = [{"image/svg+xml": "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"}] * 3
forms = {
    "vega": ("vegalite.v6", {"data": {"values": [{}]}, "mark": "bar"}),
    "plotly": ("plotly.v1", {"data": [{"type": "bar", "y": [1, 2]}]}),
    "endless": ("theorylab.animation", {"frames": frames, "interval": 20, "loops": True}),
    "once": ("theorylab.animation", {"frames": frames, "interval": 20, "loops": False}),
    "shorter": ("theorylab.animation", {"frames": frames[1:], "interval": 20, "loops": True}),
}
def show(name):
    kind, form = forms[name]
    display({f"application/vnd.{kind}+json": form}, raw=True)
w.interact(show, name=list(forms))
show("plotly")"""
WHITE, BLACK = [255, 254, 252], [20, 23, 27]
CORNER = "(canvas) => [...canvas.getContext('2d').getImageData(1, 1, 1, 1).data.slice(0, 3)]"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = saved_by_jupyter()
    # By default, Jupyter saves no widget's state.
    unsaved = json.loads(files["saved.ipynb"]) | {"metadata": {}}
    unsaved["cells"][1:] = [unsaved["cells"][1] | {"source": "1 + 1", "outputs": []}]
    files |= {"unsaved.ipynb": json.dumps(unsaved), "live.md": cell(LIVE)}
    files["switched.md"] = cell(SWITCHED)
    files["never.ipynb"] = json.dumps(
        unsaved
        | {"cells": [{"cell_type": "raw", "source": "---\nrun: false\n---"}, *unsaved["cells"]]}
    )
    return built(tmp_path_factory.mktemp("stored"), files)


def chart(page, number):
    found = page.locator("tl-chart").nth(number)
    found.scroll_into_view_if_needed()
    expect(found).to_have_attribute("data-drawn", "light")
    return found


def test_the_author_is_told_of_all_that_cannot_be_drawn(course):
    def warnings(name):
        return [x.partition("warning: ")[2] for x in course.problems_of(name) if "lacks" not in x]

    assert [x[:45] for x in warnings("hostile") if "readers" not in x] == [
        "this chart needs its data from the web, so it",
        "this chart needs map tiles from the web, so i",
        "an output cannot be drawn, since its data is ",
    ]
    assert warnings("saved") == [
        "the widget Controller of ipywidgets cannot be drawn, so a notice is in its place"
    ]
    assert course.outputs("saved")[1] == "This page cannot show the widget Controller."
    assert warnings("never")[0].startswith("this widget was saved without its state")
    assert warnings("unsaved") == warnings("live") == []


def test_a_page_gets_only_the_libraries_of_its_own_charts(course):
    def libraries(name):
        later = json.loads(course.page(name).select_one("#tl-later").text)
        return sorted(x for x in later if x.startswith(("plotly", "vega")))

    assert libraries("charts") == ["plotly", "plotly-cartesian", "vega"]
    assert libraries("hostile") == ["plotly-cartesian", "vega"]
    assert libraries("films") == libraries("saved") == []
    licences = (course.site / "licenses.txt").read_text("utf-8")
    assert "Plotly Technologies" in licences and "Interactive Data Lab" in licences


def test_without_scripts_and_on_paper_a_chart_is_its_data(course, visit):
    page = visit(course.site, "en/charts.html", java_script_enabled=False)
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        tables = page.locator("tl-chart table:visible")
        expect(tables).to_have_count(5)
        expect(tables.last).to_have_text("TownBusan")
        expect(page.locator("output b")).to_have_text("Trend")
        assert tables.first.locator("tr").all_inner_texts()[1:5] == [
            *("Adults\tMon\t41", "Adults\tTue\t67", "Adults\tWed\t52", "2\tMon\t5")
        ]
        expect(page.get_by_text("with 20 of its 30 rows").first).to_be_visible()


def test_a_charts_table_has_each_number_beside_its_place_and_under_its_own_name(course):
    tables = [
        ["|".join(x.text for x in row.select("th, td")) for row in table.select("tr")]
        for table in course.page("tables").select(".chart-stand-in table")
    ]
    assert tables == [
        ["x|y|z", "10|a|1", "20|a|2", "30|a|3", "10|b|4", "20|b|5", "30|b|6"],
        ["x|y|z", "0.5|0|7", "1.5|0|8"],
        ["x|y|z", "0|5|7", "0|15|8"],
        ["x|y", "a, u|1", "a, v|2", "b, u|3"],
        ["·|Rain|Heat", "A|80|", "B||3"],
        ["·|meal|day|tip", "meal=tea|tea|Mon|1", "meal=lunch|lunch|Mon|2"],
        ["·|day|tip", "meal=tea, tip=1|Mon|1", "meal=lunch, tip=2|Mon|2"],
        ["·|day|tip", "meal=tea|Mon|1", "meal=lunch|Mon|2"],
        ["·|labels|values", "meal=tea|Mon|1", "meal=lunch|Mon|2"],
        ["day|y", "Mon|1", "Mon|2"],
        ["runs", f"[{'123456,' * 8}123…"],
        ["age  < 30 or > 60", "0.1"],
        ["base|job|days", "2026-01-01T00:00:00.000000|dig|2"],
        ["seen", "4", "5", "6"],
        ["day|tip", "Mon|1"],
    ]
    assert "with 1 of its 2 rows" in course.outputs("tables")[-1]


def test_a_chart_with_colours_for_a_white_page_stays_on_white_in_the_dark(course, visit):
    page = visit(course.site, "en/colours.html", color_scheme="dark", excused="MathJax is not")
    for number in range(3):
        expect(chart(page, number).locator(".chart-stage")).to_have_css(
            "background-color", "rgb(255, 255, 255)"
        )
    for found in page.locator("tl-chart").all()[3:]:
        found.scroll_into_view_if_needed()
        expect(found).to_have_attribute("data-drawn", "dark")
    assert any("TeX in a Plotly chart" in x for x in course.problems_of("colours"))


def test_an_output_keeps_its_text_and_never_joins_two_animations_or_charts(course):
    one, two, charts, *_ = course.page("mixed").select("output")
    assert [x.text for x in one.select("h4, p")] == ["Before", "After"]
    assert len(one.select("tl-animation img")) == 4 and "Reflect" not in one.text
    assert not two.select("tl-animation") and not charts.select("tl-chart")
    assert sum("display each by itself" in x for x in course.problems_of("mixed")) == 2


def test_a_styler_hides_cells_ranks_rules_and_has_a_readable_caption(course, visit):
    page = visit(course.site, "en/mixed.html", color_scheme="dark")
    styled, narrowed = page.locator(".output-styled").all()
    assert [x.split() for x in narrowed.locator("tr").all_inner_texts()[:2]] == [
        ["lab"],
        ["0", "8"],
    ]
    cells = styled.locator("tbody td")
    assert cells.all_inner_texts() == ["7", "8", "", "5", "", "6"]
    expect(cells.nth(0)).to_have_css("color", "rgb(255, 0, 0)")
    expect(cells.nth(1)).to_have_css("color", "rgb(0, 0, 255)")
    expect(page.locator(".output-styled caption")).to_have_css(
        "background-color", "rgb(255, 255, 255)"
    )


def test_plotly_loads_in_view_and_has_hover_zoom_and_a_legend(course, visit):
    page = visit(course.site, "en/charts.html")
    requests = requests_of(page)
    figure = chart(page, 0)
    expect(figure.locator(".gtitle")).to_have_text("Visits </script>")
    figure.locator(".point").nth(1).hover(force=True)
    expect(figure.locator(".hovertext")).to_contain_text("(Tue, 67)")
    figure.locator(".legendtoggle").first.click()
    expect(figure.locator(".point")).to_have_count(3)
    ticks = figure.locator(".ytick").all_text_contents()
    figure.locator("[data-title='Zoom in']").click()
    expect(figure.locator(".ytick")).not_to_have_text(ticks)
    assert not [x for x in requests if "/plotly." in x]
    expect(chart(page, 2).locator(".point")).to_have_count(3)
    expect(chart(page, 3).locator(".choroplethlocation")).to_have_count(2)


def test_vega_has_tooltips_and_zoom_and_both_follow_the_scheme_and_fit_a_phone(course, visit):
    page = visit(course.site, "en/charts.html", **PHONE)
    canvas = chart(page, 1).locator("canvas")
    assert canvas.evaluate(CORNER) == WHITE
    canvas.tap(position={"x": 100, "y": 250})
    expect(page.locator(".vg-tooltip.visible")).to_have_text(re.compile(r"1[0-2]\d"))
    canvas.hover()
    before = [canvas.element_handle(), canvas.evaluate("(x) => x.toDataURL()")]
    page.mouse.wheel(0, -300)
    page.wait_for_function("([x, before]) => x.toDataURL() !== before", arg=before)
    first = chart(page, 0)
    for drawing in (canvas, first.locator("svg").first):
        assert 200 < drawing.bounding_box()["width"] <= 320
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        for number in (1, 0):
            page.locator("tl-chart").nth(number).scroll_into_view_if_needed()
            expect(page.locator("tl-chart").nth(number)).to_have_attribute("data-drawn", scheme)
        assert_accessible(page, scheme)
    assert canvas.evaluate(CORNER) == BLACK
    expect(first.locator(".gtitle")).to_have_css("fill", "rgb(229, 231, 234)")


def test_a_charts_data_runs_no_script_and_fetches_nothing(course, visit):
    page = visit(course.site, "en/hostile.html", excused="Loading failed")
    chart(page, 0).locator(".gtitle").click(force=True)
    page.locator(".updatemenu-button").click()
    drawn = chart(page, 1)
    drawn.locator("canvas").hover()
    expect(page.locator("#vg-tooltip-element")).to_contain_text("c.png")
    drawn.get_by_label("Text").focus()
    expect(drawn.locator("input")).to_have_count(1)
    assert not page.evaluate("window.ran")
    expect(page.get_by_text("needs files from another site")).to_have_count(2)


def test_a_chart_whose_library_is_missing_shows_its_data(course, visit, tmp_path):
    site = build(course.site.with_name("source"), tmp_path / "site")
    next(site.glob("assets/plotly-cartesian.*")).unlink()
    page = visit(site, "en/charts.html", excused=NOT_FOUND)
    expect(page.get_by_text("This chart could not be drawn").first).to_be_visible()
    expect(page.get_by_role("cell", name="67")).to_be_visible()


def test_charts_work_in_a_single_file(course, visit, tmp_path):
    site = build(course.site.with_name("source"), tmp_path / "site", "--single-file")
    page = visit(site, "en/charts.html")
    expect(chart(page, 0).locator(".point")).to_have_count(6)
    expect(chart(page, 1).locator("canvas")).to_be_visible()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_charts_are_drawn_in_other_browsers(name, course, other_browser):
    browser = other_browser(name)
    browser.open(f"{course.site.as_uri()}/en/charts.html")
    for language, part in (("plotly", ".point"), ("vega-lite", "canvas")):
        browser.evaluate(f"document.querySelector('[data-language={language}]').scrollIntoView()")
        browser.wait_for(f"[data-language={language}][data-drawn=light] {part}")
    assert_clean(browser, course.site.as_uri())


def test_a_slider_redraws_a_chart_in_place(course, visit):
    page = visit(course.site, "en/live.html")
    figure = chart(page, 0)
    expect(figure.locator(".point")).to_have_count(2)
    drawing = figure.locator("svg").first.element_handle()
    page.get_by_label("bars").fill("5")
    expect(figure.locator(".point")).to_have_count(5)
    assert drawing.evaluate("(x) => x.isConnected")


def test_a_control_replaces_a_chart_or_an_animation_with_another_kind(course, visit):
    page = visit(course.site, "en/switched.html", viewport={"width": 1200, "height": 2000})
    choice, shown = page.get_by_role("combobox"), page.locator(".widget-output")
    for name in ("vega", "plotly") * 2:
        choice.select_option(name)
        expect(shown.locator("canvas")).to_have_count(int(name == "vega"))
        expect(shown.locator(".point")).to_have_count(2 * (name == "plotly"))
    for name, is_playing in [("endless", "true"), ("once", "false")]:
        choice.select_option(name)
        expect(shown.locator(".player-button")).to_have_attribute("aria-pressed", is_playing)
    choice.select_option("shorter")
    expect(shown.locator("img")).to_have_count(2)


def test_a_chart_that_changed_out_of_view_is_not_printed_as_it_was(course, visit):
    page = visit(course.site, "en/live.html")
    figure = chart(page, 0)
    page.add_style_tag(content="tl-chart { margin-top: 300vh !important }")
    page.wait_for_function("!document.querySelector('tl-chart').isInView")
    page.get_by_label("bars").fill("5")
    expect(figure.locator(".chart-stand-in tbody tr")).to_have_count(5)
    page.emulate_media(media="print")
    expect(figure.locator(".point:visible")).to_have_count(0)
    expect(figure.locator("tbody tr:visible")).to_have_count(5)
    page.emulate_media(media="screen")
    expect(chart(page, 0).locator(".point")).to_have_count(5)


@pytest.mark.parametrize("name", ["saved", "unsaved"])
def test_a_stored_widget_shows_its_result_and_then_computes_another(name, course, visit):
    page = visit(course.site, f"en/{name}.html")
    expect(page.locator(".widget-output")).to_have_text("8 km")
    page.get_by_role("slider").fill("9")
    expect(page.locator(".widget-output")).to_have_text("18 km")


def test_an_animation_plays_pauses_and_is_scrubbed(course, visit):
    page = visit(course.site, "en/films.html", before=SAVE_DATA)
    frames, video = page.locator("tl-animation").all()
    frames.scroll_into_view_if_needed()
    expect(frames.locator("img").nth(2)).to_be_visible()
    frames.get_by_role("slider").fill("3")
    expect(frames.get_by_role("button")).to_have_attribute("aria-pressed", "false")
    expect(frames.locator("img:visible")).to_have_count(1)
    expect(frames.locator("img").last).to_be_visible()

    video.scroll_into_view_if_needed()
    expect(video.get_by_role("slider")).not_to_have_value("0")
    video.get_by_role("button").click()
    video.get_by_role("slider").fill("0.5")
    assert video.locator("video").evaluate("(x) => [x.paused, x.currentTime]") == [True, 1]


def test_under_reduced_motion_an_animation_waits_for_the_reader(course, visit):
    page = visit(course.site, "en/films.html", reduced_motion="reduce")
    for player in page.locator("tl-animation").all():
        player.scroll_into_view_if_needed()
        assert_accessible(page, "dark")
        expect(player.get_by_role("slider")).to_have_value("0")
        expect(player.get_by_role("button")).to_have_attribute("aria-pressed", "false")
        player.get_by_role("button").click()
        expect(player.get_by_role("slider")).not_to_have_value("0")


def test_a_styler_keeps_its_colours_and_bars(course):
    table = course.page("films").select_one("output table")
    assert [x.text for x in table.select("td[style*=gold]")] == ["9"]
    assert [x.text for x in table.select("td[style*=linear-gradient]")] == ["8", "5", "6"]
    assert {x["style"] for x in table.select("th")} == {"color:navy"}
