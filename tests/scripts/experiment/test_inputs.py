"""Dragged points, texts, files and the play button."""

import shutil
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT, build
from tests.reader import (
    INPUTS,
    PHONE,
    SAVE_DATA,
    WORDS,
    Experiment,
    downloaded,
    requests_of,
)

CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text }"
DROP = """(target, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """(target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["4,5"], "copied.csv"));
    clipboardData.setData("text", text);
    const options = { clipboardData, bubbles: true, cancelable: true };
    return !target.dispatchEvent(new ClipboardEvent("paste", options));
}"""
DRAG_OVER = """(target) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], "dragged.csv"));
    const options = { dataTransfer, bubbles: true, cancelable: true };
    return !target.dispatchEvent(new DragEvent("dragover", options));
}"""
# In one task, since a tick of the player between the two would clear the selection.
ERASE = """(field) => {
    field.focus();
    field.select();
    document.execCommand("delete");
}"""


def spot(experiment, x, y):
    """Where a point of the data is on the screen."""
    box = experiment.form.locator("svg.chart-drawing").bounding_box()
    return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)


def centre(experiment):
    shown = experiment.readouts()
    return pytest.approx((float(shown["x"]), float(shown["y"])), abs=0.08)


def test_points_are_dragged_added_and_removed_with_a_mouse(revisit, inputs):
    page = revisit(inputs, "en/points.html")
    herds = Experiment(page)
    assert centre(herds) == (3, 4)
    herds.form.locator(".bench").evaluate("(x) => x.scrollIntoView()")
    page.mouse.move(*spot(herds, 2, 2))
    page.mouse.down()
    page.mouse.move(*spot(herds, 6, 8), steps=3)
    assert centre(herds) == (5, 7)
    page.mouse.move(*spot(herds, 10.3, 2))
    page.mouse.up()
    assert centre(herds) == (7, 4)

    page.mouse.click(*spot(herds, 1, 1))
    assert (centre(herds), herds.shown()["counts"]) == ((5, 3), "3 1")
    page.mouse.click(*spot(herds, 8, 3))
    page.mouse.click(*spot(herds, 5, 9))
    assert herds.readouts()["counts"] == "3 2"
    page.mouse.dblclick(*spot(herds, 4, 6))
    assert herds.readouts()["counts"] == "2 2"

    shown = herds.shown()
    page.wait_for_url(lambda url: parse_qs(urlsplit(url).query)["herds.cats"][0].count(";") == 1)
    page.reload()
    assert herds.readouts() == shown
    page.click("[data-try]")
    assert centre(herds) == (5, 5)
    expect(page.get_by_role("button", name="Cats 2: 9, 9")).to_be_visible()


def test_points_answer_to_the_keyboard_and_keep_their_limits(revisit, inputs):
    page = revisit(inputs, "en/points.html")
    herds = Experiment(page).reaches("ready")
    page.get_by_role("button", name="Cats 1: 2, 2").focus()
    for key in ("Shift+ArrowRight", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
        herds.readouts()
    expect(page.get_by_role("button", name="Cats 1: 3, 2.2")).to_be_focused()
    for _ in range(2):
        page.keyboard.press("Delete")
    assert centre(herds) == (4, 6)
    for _ in range(5):
        herds.beside("cats", "[data-action=add-point]").press("Enter")
    assert herds.readouts()["counts"] == "4 1"
    assert len(set(herds.control("cats").input_value().split("; "))) == 4

    for wrong in ("1, 11", "1, 2; 3", "", "a, b"):
        herds.set(cats=wrong).control("cats").press("Enter")
        expect(herds.reaches("error").beside("cats", ".control-message")).to_contain_text("1 to 4")
        assert centre(herds.set(cats="(1, 2), (3, 4)")) == (2, 3)


def test_playing_shows_every_value_and_loops_until_it_is_paused(revisit, inputs):
    page = revisit(inputs, "en/points.html")
    herds = Experiment(page).reaches("ready")
    herds.form.locator("output[name=lifted]").evaluate("""(output) => {
        window.seen = [];
        new MutationObserver(() => seen.push(+output.dataset.value))
            .observe(output, { attributeFilter: ["data-value"] });
    }""")
    page.get_by_role("button", name="Play: lift").click()
    page.wait_for_function("seen.length >= 7")
    assert page.evaluate("seen")[:7] == [1, 2, 3, 4, 5, 0, 1]
    page.get_by_role("button", name="Pause: lift").click()
    herds.set(lift=0).readouts()

    page.get_by_role("button", name="Play: once").click()
    expect(herds.control("once")).to_have_value("1")
    expect(page.get_by_role("button", name="Play: once")).to_be_visible()
    assert herds.readouts()["lifted"] == "1"

    page.get_by_role("button", name="Play: lift").click()
    expect(page.get_by_role("button", name="Pause: lift")).to_be_visible()
    herds.control("lift").evaluate(ERASE)
    expect(page.get_by_role("button", name="Play: lift")).to_be_visible()
    expect(herds.control("lift")).to_have_value("")


def test_points_answer_to_touch_without_scrolling_the_page(visit, inputs):
    page = visit(inputs, "en/points.html", **PHONE)
    herds = Experiment(page).reaches("ready")
    herds.beside("cats").evaluate("(x) => x.scrollIntoView({ block: 'end' })")
    scrolled, devtools = page.evaluate("scrollY"), page.context.new_cdp_session(page)
    # A flick, which a browser may take for a fling, and then spend the next tap on stopping it.
    path = [dict(zip("xy", spot(herds, 2, y), strict=True)) for y in range(2, 9)]
    steps = [("Start", path[:1]), *(("Move", [place]) for place in path[1:]), ("End", [])]
    began = time.time()
    for index, (kind, touches) in enumerate(steps):
        touch = {"type": f"touch{kind}", "touchPoints": touches, "timestamp": began + index / 100}
        devtools.send("Input.dispatchTouchEvent", touch)
    expect(herds.control("cats")).to_have_value("2, 8; 4, 6")
    assert page.evaluate("scrollY") == scrolled
    herds.beside("cats", "[data-action=remove-point]").tap()
    assert centre(herds) == (4, 6)
    page.touchscreen.tap(*spot(herds, 8, 9))
    expect(herds.form.locator("output[name=counts]")).to_have_text("2 1")


def test_a_file_is_chosen_dropped_or_pasted_and_stays_in_the_browser(revisit, inputs, tmp_path):
    page = revisit(inputs, "en/texts.html", before=CLIPBOARD)
    tally = Experiment(page)
    total, name = (tally.form.locator(f"output[name={x}]") for x in ("total", "file"))
    assert tally.readouts()["file"] == "example.csv"
    requests = requests_of(page)
    chosen = tmp_path / "내 표.csv"
    for content, wanted in [("\ufeff10,20\r\n30,40\r\n", "100"), ("5", "5")]:
        chosen.write_bytes(content.encode())
        tally.control("table").set_input_files(chosen)
        expect(total).to_have_attribute("data-value", wanted)
    report = downloaded(tally.form.locator("a[download]"))
    assert report.path().read_text("utf-8") == "내 표.csv: 5"
    tally.press("copy-link")
    expect(page.locator("#tl-toast")).to_have_text(WORDS["live_copied_in_part"])
    assert urlsplit(page.evaluate("copied")).query == urlsplit(page.url).query == ""

    total.evaluate(DROP, "7,8")
    expect(name).to_have_text("dropped.csv")
    tally.beside("table", "textarea").fill("1,1,1")
    expect(total).to_have_attribute("data-value", "3")
    assert [x for x in requests if not x.startswith(("data:", "blob:"))] == []

    chosen.write_bytes(bytes(20_000_001))
    tally.control("table").set_input_files(chosen)
    expect(tally.reaches("error").beside("table", ".control-message")).to_contain_text("20 MB")
    expect(tally.form.locator("a[download]")).to_be_hidden()
    page.get_by_role("button", name=WORDS["input_file_remove"]).click()
    assert tally.readouts()["total"] == "10"


def test_a_copied_file_is_pasted_unless_it_comes_with_text(revisit, inputs):
    tally = Experiment(revisit(inputs, "en/texts.html", before=CLIPBOARD))
    pad, total = tally.beside("table", "textarea"), tally.form.locator("output[name=total]")
    assert tally.form.evaluate(DRAG_OVER)
    assert not pad.evaluate(PASTE, "1,2")
    assert pad.evaluate(PASTE, "")
    expect(total).to_have_attribute("data-value", "9")
    for text, wanted in [("1,2", "3"), ("", "10")]:
        pad.fill(text)
        expect(total).to_have_attribute("data-value", wanted)


def test_a_text_reaches_python_and_the_link_as_text(visit, revisit, inputs):
    page = revisit(inputs, "en/texts.html", before=CLIPBOARD)
    tally = Experiment(page)
    assert (tally.readouts()["echo"], tally.shown()["lines"]) == ("<b>hello</b>", "3")
    word = "한글 & <i>🙂</i>"
    shown = tally.set(word=word, poem="a\nb").readouts()
    assert (shown["echo"], shown["lines"]) == (word, "2")
    tally.press("copy-link")
    link = page.evaluate("copied").removeprefix(f"{inputs.as_uri()}/")
    assert Experiment(visit(inputs, link)).readouts() == shown

    assert tally.set(poem="가" * 2000).readouts()["lines"] == "1"
    tally.press("copy-link")
    expect(page.locator("#tl-toast")).to_have_text(WORDS["live_copied_in_part"])
    assert "poem" not in page.evaluate("copied")
    tally.set(word="x" * 21).reaches("error")
    expect(tally.beside("word", ".control-message")).to_contain_text("20")


def test_they_work_in_copies_of_the_released_templates(visit, tmp_path):
    source = shutil.copytree(INPUTS, tmp_path / "source")
    shutil.copytree(PROJECT / "tests/released/templates", source / "templates")
    for name in ("runs.md", "runs.py", "texts.md", "texts.py"):
        (source / name).unlink()
    page = visit(build(source, tmp_path / "site"), "en/points.html")
    herds = Experiment(page).reaches("ready")
    page.get_by_role("button", name="Cats 1: 2, 2").press("Delete")
    assert centre(herds) == (4, 6)
    page.click("[data-try]")
    assert centre(herds) == (5, 5)


def test_a_listing_is_one_function_of_the_lessons_python(visit, inputs):
    listing = visit(inputs, "en/points.html", before=SAVE_DATA).locator("figure.figure")
    assert (
        listing.locator("pre").inner_text() == "def centre(points):\n    return points.mean(axis=0)"
    )
    expect(listing.locator("figcaption")).to_have_text("The centre of some points.")
