"""ipywidgets on a page: the first picture, every control, and what a touch makes Python run."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import PROJECT, build_once
from tests.published import built, cell, exercise
from tests.reader import PHONE, assert_clean, press, requests_of

PAGE = "en/controls.html"
FIRST = "0.5|10.0|(2, 6)|low|cat|left|()|100|1.5|note|False|3|('a', 'c')"
# Counts the frames in which the picture is missing.
WATCH = """(cell) => {
    window.blank = 0;
    const look = () => {
        if (!cell.querySelector("img")?.offsetHeight) window.blank++;
        requestAnimationFrame(look);
    };
    look();
}"""
MOVE = """{
    const slider = document.querySelector("#slow [type=range]");
    slider.value = argument;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
}"""
# Chooses in each list before Python can answer.
CHOOSE = """(cell, labels) => cell.querySelectorAll("select").forEach((list, n) => {
    list.selectedIndex = [...list.options].findIndex((x) => x.text === labels[n]);
    list.dispatchEvent(new Event("input", { bubbles: true }));
})"""
AWKWARD = """```{code-cell} python
:label: exact
import ipywidgets as w
years = w.IntRangeSlider(value=(1990, 2022), min=1990, max=2022, step=5)
@w.interact(years=years, dose=w.FloatText(1, continuous_update=True))
def report(years, dose):
    print(years, dose)
```

```{code-cell} python
:label: dependent
CITIES = {"Korea": ["Seoul", "Busan"], "Japan": ["Tokyo", "Osaka", "Kyoto"]}
CITIES["Both"] = CITIES["Japan"] + CITIES["Korea"]
country, city = w.Dropdown(options=list(CITIES)), w.Dropdown(options=CITIES["Korea"])
country.observe(lambda change: setattr(city, "options", CITIES[change.new]), "value")
@w.interact(country=country, city=city, nights=(0, 9))
def travel(country, city, nights=1):
    while nights == 0:
        pass
    print(country, city, nights)
```

```{code-cell} python
:label: rules
w.interact(lambda rule: print(rule()), rule=[lambda: "first", lambda: "second"]);
```

```{code-cell} python
:label: stack
page = w.Select(options=["Word", "Mark"], description="page")
word, valid = w.Text(description="word", continuous_update=False), w.Valid(readout="Too short")
word.observe(lambda change: setattr(valid, "value", len(change.new) > 2), "value")
stack, said = w.Stack([word, valid], selected_index=0), w.Label()
w.jslink((page, "index"), (stack, "selected_index"))
word._submission_callbacks.register_callback(lambda _: setattr(said, "value", word.value))
erase = w.Button(icon="trash")
erase.on_click(lambda _: setattr(word, "value", ""))
w.VBox([page, stack, erase, w.Button(icon="redo", tooltip="Again"), said])
```

```{code-cell} python
:label: essay
@w.interact(essay=w.Textarea())
def count(essay):
    while essay == "Draft":
        pass
    print(len(essay))
```

```{code-cell} python
:label: notes
import time
print("Take notes")
time.sleep(0.4)
notes, form = w.Textarea(description="notes"), w.VBox()
display(form)
```

```{code-cell} python
form.children = [notes, w.interactive_output(lambda x: print(x.upper()), {"x": notes})]
```

:::: exercise {#blank}
```{code-cell} python
:label: answer
x = None
```
::: solution
```python
x = ""
```
:::
::: checks
```python
assert x == ""
```
:::
::::

```{code-cell} python
:label: reading
print("Noted:", notes.value)
```"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = PROJECT / "tests/courses/widgets"
    return build_once(tmp_path_factory, source, "widgets/site", "--strict")


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return built(tmp_path_factory.mktemp("awkward"), {"controls.md": AWKWARD}).site


def shown(page, cell):
    return page.locator(f"#{cell} .widget-output").last


def test_the_first_picture_needs_no_script_and_is_printed(site, visit):
    page = visit(site, PAGE, java_script_enabled=False)
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        expect(shown(page, "slow")).to_have_text("40 red False hi run 1")
        expect(page.locator("#slow img")).to_be_visible()
        expect(shown(page, "kinds")).to_have_text(FIRST)
        expect(page.get_by_text("Second page", exact=True)).to_be_visible()
    expect(page.locator("[data-cell] input[type=range]").first).to_have_value("40")
    expect(page.locator("#late input")).to_have_value("1")


def test_tabs_and_accordions_start_no_python_and_all_is_accessible_on_a_phone(site, visit):
    page = visit(site, PAGE, **PHONE)
    requests = requests_of(page)
    page.get_by_role("tab", name="Two").dispatch_event("click")
    expect(page.get_by_text("Second page", exact=True)).to_be_visible()
    for scheme in ("light", "dark"):
        assert_accessible(page, scheme)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not [x for x in requests if "python-" in x]


def test_a_drag_starts_python_and_only_its_latest_value_is_computed(site, visit):
    page = visit(site, PAGE)
    slider = page.get_by_role("slider", name="size")
    slider.scroll_into_view_if_needed()
    page.locator("#slow").evaluate(WATCH)
    box = slider.bounding_box()
    left, middle = box["x"], box["y"] + box["height"] / 2
    page.mouse.move(left + box["width"] / 2, middle)
    page.mouse.down()
    page.mouse.move(left - 50, middle, steps=20)
    expect(page.locator("#slow .cell-status")).not_to_be_empty()
    expect(shown(page, "slow")).to_contain_text("10 red False hi")
    # The same drag goes on after the cell has run.
    assert slider.bounding_box() == box
    page.mouse.move(left + box["width"] + 50, middle, steps=40)
    page.mouse.up()
    expect(shown(page, "slow")).to_contain_text("200 red False hi")
    expect(page.locator("#slow .widget-readout")).to_have_text("200")
    assert page.locator("#slow img").evaluate("async (x) => (await x.decode(), x.width)") == 200
    assert int(shown(page, "slow").inner_text().split()[-1]) < 30
    assert page.evaluate("blank") == 0
    expect(page.locator("#kinds [data-widget='']").first).to_be_attached()

    page.reload()
    expect(slider).to_have_value("40")


def test_each_control_gives_python_its_value(site, revisit):
    page = revisit(site, PAGE)
    cell = page.locator("#kinds")
    assert cell.locator(".widget-label annotation").first.text_content() == r"\alpha"
    for slider in (cell.get_by_label("alpha"), cell.get_by_label("Log")):
        slider.press("ArrowRight")
    cell.get_by_label("Range lower end").press("End")
    cell.get_by_label("Level").press("End")
    cell.get_by_label("dog").check()
    cell.get_by_label("right").check()
    cell.get_by_label("Axes").select_option(["x", "z"])
    for name, text in {"Count": "500", "Rate": "2.25", "Notes": "<b>"}.items():
        cell.get_by_label(name).fill(text)
    cell.get_by_role("button", name="Switch").click()
    cell.get_by_label("Lazy").press("ArrowLeft")
    cell.get_by_label("Span upper end").press("ArrowLeft")
    values = "0.75|100.0|(6, 6)|high|dog|right|('x', 'z')|100|2.25|<b>|True|2|('a', 'b')"
    expect(shown(page, "kinds")).to_have_text(values)
    expect(cell.get_by_label("Count")).to_have_value("100")
    readouts = ["0.75", "100", "6 – 6", "high", "2", "a – b"]
    expect(cell.locator(".widget-readout")).to_have_text(readouts)

    page.get_by_label("colour").select_option("blue")
    page.get_by_label("loud").check()
    page.get_by_label("word").press_sequentially("there", delay=80)
    expect(shown(page, "slow")).to_contain_text("40 blue True therehi")


def test_a_manual_function_waits_for_its_button_and_shows_its_error(site, revisit):
    page = revisit(site, PAGE)
    slider, run = page.locator("#manual [type=range]"), page.get_by_text("Run Interact")
    slider.fill("3")
    run.click()
    expect(shown(page, "manual")).to_contain_text("return 12 // (n - 3)")
    expect(shown(page, "manual")).to_contain_text("ZeroDivisionError")
    slider.fill("5")
    run.click()
    expect(shown(page, "manual")).to_have_text("6")


def test_every_click_counts(site, revisit):
    page = revisit(site, PAGE)
    page.get_by_role("button", name="Add", exact=True).click(click_count=3)
    expect(shown(page, "clicks")).to_have_text("clicked 3")
    expect(page.locator("#clicks progress")).to_have_attribute("value", "3")
    expect(page.locator("#clicks annotation")).to_have_text("x_3")
    assert not page.evaluate("window.ran")


def test_play_visits_each_value_and_stops(site, revisit):
    page = revisit(site, PAGE)
    play = page.get_by_role("button", name="Play")
    play.click()
    expect(page.locator("#player .widget-text")).to_have_text("Seen: 1 2 3")
    expect(play).to_have_attribute("aria-pressed", "false")
    expect(page.get_by_label("Frame")).to_have_value("3")


def test_python_learns_of_panels_that_were_chosen_before_it_ran(site, revisit):
    page = revisit(site, PAGE)
    page.get_by_role("tab", name="One").press("ArrowRight")
    for title in "AB":
        page.locator("#panels summary", has_text=title).click()
    expect(page.get_by_text("Inside A", exact=True)).to_be_hidden()
    page.get_by_role("button", name="Which").click()
    expect(page.locator("#panels .widget-text").last).to_have_text("At 1 1")
    expect(page.get_by_text("Second page", exact=True)).to_be_visible()
    expect(page.get_by_text("Inside B", exact=True)).to_be_visible()


def test_a_touch_runs_the_later_cell_that_links_the_widget_and_no_further(site, revisit):
    page = revisit(site, PAGE)
    page.get_by_label("Early").fill("7")
    expect(page.get_by_label("Late", exact=True)).to_have_value("7")
    expect(page.locator("#after output")).to_have_text("early is 1")
    press(page.locator("#after"), "run")
    expect(page.locator("#after output")).to_have_text("early is 7")


def test_a_box_that_a_later_cell_fills_updates_a_display_there_and_after_a_new_run(site, revisit):
    page = revisit(site, PAGE)
    page.get_by_label("Uneven").press("End")
    expect(page.locator("#handle output")).to_have_text("'at 100'")
    press(page.locator("#early"), "run")
    expect(page.get_by_label("Early")).to_have_value("1")
    page.get_by_label("Early").fill("4")
    expect(page.get_by_label("Late", exact=True)).to_have_value("4")


def test_a_field_that_was_emptied_and_left_still_follows_python(site, revisit):
    page = revisit(site, PAGE)
    late = page.get_by_label("Late", exact=True)
    late.fill("")
    page.get_by_label("Early").fill("8")
    expect(late).to_have_value("8")


def test_an_exercise_is_checked_with_the_controls_as_the_grader_has_them(site, revisit):
    page = revisit(site, PAGE)
    page.get_by_label("Early").fill("5")
    expect(page.get_by_label("Late", exact=True)).to_have_value("5")
    exercise = page.locator("#double [data-cell]")
    press(exercise, "edit")
    exercise.get_by_role("textbox").fill("doubled = 2 * early.value")
    press(exercise, "run")
    expect(exercise).to_have_attribute("data-solved", "")
    expect(exercise).to_have_attribute("data-state", "ready")
    for label in ("Early", "Late"):
        expect(page.get_by_label(label, exact=label == "Late")).to_have_value("5")
    press(page.locator("#after"), "run")
    expect(page.locator("#after output")).to_have_text("early is 5")


def test_a_widget_works_again_after_python_is_stopped(site, revisit):
    page = revisit(site, PAGE)
    page.get_by_label("colour").select_option("blue")
    expect(shown(page, "slow")).to_contain_text("blue")
    page.locator("#manual [type=range]").fill("0")
    page.get_by_text("Run Interact").click()
    page.locator("#manual").get_by_role("button", name="Stop").click()
    expect(page.locator("[data-widget]:not([data-widget=''])")).to_have_count(0)
    page.get_by_role("slider", name="size").fill("77")
    expect(shown(page, "slow")).to_contain_text("77 blue")
    expect(page.get_by_text("Run Interact")).to_be_enabled()


def test_stopping_the_cells_above_a_widget_leaves_it_usable(site, visit):
    page = visit(site, PAGE)
    # Stops as soon as the first cell starts, which a test's own click could miss.
    page.evaluate("""new MutationObserver((_, observer) => {
        if (!document.querySelector("[data-cell]").matches("[data-state=running]")) return;
        observer.disconnect();
        document.querySelector("[data-action=run-all]").click();
    }).observe(document.querySelector("[data-cell]"), { attributes: true })""")
    slider = page.get_by_role("slider", name="size")
    slider.fill("50")
    expect(page.locator("#slow .cell-status")).to_contain_text("Python will restart")
    expect(slider).to_have_value("40")
    slider.fill("60")
    expect(shown(page, "slow")).to_contain_text("60 red")


def test_a_range_keeps_an_upper_end_that_lies_between_steps(awkward, visit):
    page = visit(awkward, PAGE)
    page.get_by_label("years lower end").press("ArrowRight")
    expect(shown(page, "exact")).to_have_text("(1995, 2022) 1.0")
    page.get_by_label("years upper end").press("ArrowLeft")
    expect(shown(page, "exact")).to_have_text("(1995, 2020) 1.0")


def test_a_number_that_python_hears_at_each_key_stays_as_it_is_typed(awkward, visit):
    page = visit(awkward, PAGE)
    dose = page.get_by_label("dose")
    dose.select_text()
    for keys, value in {"2.0": "2.0", "5": "2.05"}.items():
        dose.press_sequentially(keys)
        expect(shown(page, "exact")).to_have_text(f"(1990, 2022) {value}")
        expect(dose).to_have_attribute("value", value.removesuffix(".0"))
    for key in ("Backspace", "Backspace"):
        dose.press(key)
    expect(dose).to_have_attribute("value", "2")
    dose.press("7")
    expect(shown(page, "exact")).to_have_text("(1990, 2022) 2.7")


@pytest.mark.parametrize(("country", "city"), [("Both", "Busan"), ("Japan", "Tokyo")])
def test_a_choice_among_options_that_python_replaces_never_becomes_another(
    country, city, awkward, visit
):
    page = visit(awkward, PAGE)
    page.locator("#dependent").evaluate(CHOOSE, [country, "Busan"])
    page.get_by_label("nights").fill("2")
    expect(shown(page, "dependent")).to_have_text(f"{country} {city} 2")
    expect(page.get_by_label("city").locator(":checked")).to_have_text(city)


def test_a_choice_that_depends_on_another_is_kept_when_python_is_stopped(awkward, visit):
    page = visit(awkward, PAGE)
    page.get_by_label("country").select_option("Japan")
    page.get_by_label("city").select_option("Kyoto")
    page.get_by_label("nights").fill("0")
    expect(shown(page, "dependent")).to_have_text("Japan Kyoto 1")
    page.locator("#dependent").get_by_role("button", name="Stop").click()
    expect(page.get_by_label("nights")).to_have_value("1")
    page.get_by_label("nights").fill("3")
    expect(shown(page, "dependent")).to_have_text("Japan Kyoto 3")


def test_an_option_that_is_named_by_its_address_can_be_chosen(awkward, visit):
    page = visit(awkward, PAGE)
    page.get_by_label("rule").select_option(index=1)
    expect(shown(page, "rules")).to_have_text("second")


def test_a_list_turns_a_stack_and_enter_sends_a_text(awkward, visit):
    box = visit(awkward, PAGE).locator("#stack output")
    expect(box.get_by_role("button")).to_have_text(["trash", "Again"])
    box.get_by_role("textbox").fill("long")
    box.get_by_role("textbox").press("Enter")
    expect(box.locator(".widget-text")).to_have_text("long")
    box.get_by_role("listbox").select_option("Mark")
    expect(box.locator(".widget-text")).to_have_text(["✓", "long"])
    expect(box.get_by_role("textbox")).to_have_count(0)
    box.get_by_role("button", name="trash").click()
    expect(box.locator(".widget-text")).to_have_text(["✗ Too short", "long"])


def test_writing_that_python_never_got_stays_and_is_sent_later(awkward, visit):
    page = visit(awkward, PAGE)
    essay = page.get_by_label("essay")
    essay.fill("Draft")
    expect(page.locator("#essay [data-widget='']")).to_have_count(0)
    page.locator("#essay").get_by_role("button", name="Stop").click()
    expect(page.locator("#essay .cell-status")).to_contain_text("Python will restart")
    essay.press("s")
    expect(shown(page, "essay")).to_have_text("6")


def test_writing_outlasts_the_runs_that_the_reader_did_not_ask_for(awkward, visit):
    page = visit(awkward, PAGE)
    notes, exercise = page.get_by_label("notes"), page.locator("#blank [data-cell]")
    notes.fill("mine")
    expect(shown(page, "notes")).to_have_text("MINE")
    press(exercise, "edit")
    exercise.get_by_role("textbox").fill("x = notes.value")
    press(exercise, "run")
    expect(exercise).to_have_attribute("data-solved", "")
    expect(exercise).to_have_attribute("data-state", "ready")
    expect(notes).to_have_value("mine")
    expect(shown(page, "notes")).to_have_text("MINE")

    page.get_by_label("nights").fill("0")
    page.locator("#dependent").get_by_role("button", name="Stop").click()
    press(page.locator("#reading"), "run")
    expect(page.locator("#reading output")).to_have_text("Noted: mine")
    expect(notes).to_have_value("mine")


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_slider_moves_its_picture_in_other_browsers(name, site, other_browser):
    browser = other_browser(name)
    browser.open(f"{site.as_uri()}/{PAGE}")
    browser.wait_for("[data-action=run-all]")
    browser.evaluate(MOVE, "123")
    browser.wait_for("#slow img[src*='123']")
    assert_clean(browser, site.as_uri())


def test_running_all_exercises_starts_afresh_only_once(visit, tmp_path):
    opening = "import sys, ipywidgets as w\nsys.runs = getattr(sys, 'runs', 0) + 1"
    text = cell(f"{opening}\nw.Text(description='name')")
    text += "".join(exercise("x = 0", "x = 1", "assert x", name=f"t{i}") for i in range(3))
    text += cell("print(sys.runs)", ":label: last")
    page = visit(built(tmp_path, {"a.md": text}).site, "en/a.html")
    for task in page.locator("[data-cell]").all()[1:4]:
        press(task, "edit")
        task.get_by_role("textbox").fill("x = 1")
    page.get_by_label("name").fill("mine")
    expect(page.locator("[data-widget]").first).not_to_have_attribute("data-widget", "")
    press(page.locator(".cell-tools"), "run-all")
    # Once to wake the widget, once as asked, and once for the first check.
    expect(page.locator("#last output")).to_have_text("3")
