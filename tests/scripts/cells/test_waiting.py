"""A cell that waits for the reader, and the way on after an endless loop or a lack of memory."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build, build_once, write_files
from tests.distribution import write_distribution
from tests.published import built
from tests.published import cell as fenced
from tests.reader import PHONE, SAVE_DATA, WORDS, assert_clean, press, stored
from tests.scripts.cells.test_editing import cells, run, write
from tests.servers import served

PAGE = "en/lesson.html"
CODES = [
    "asked = []",
    "asked.append(1)\nprint('Hello')\nname = input('Name? ')\nprint(name, tools.age(), asked)",
    "name.upper()",
    "len(asked)",
]
NOTE_CELLS_END = """window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            window.hasEnded ||= JSON.stringify(data.reply ?? "").includes("raised");
        });
    }
}"""
TOOLS = """
def age():
    while True:
        try:
            return int(input("Age? "))
        except:
            print("A number, please.")
"""


def lesson(first):
    codes = [f"{first}\n{CODES[0]}", *CODES[1:]]
    text = "# Asking\n\n" + "\n".join(f"```{{python}}\n{code}\n```\n" for code in codes)
    return {"lesson.md": text, "tools.py": TOOLS}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = write_files(tmp_path_factory.mktemp("asking"), lesson("import tools"))
    return build_once(tmp_path_factory, source, "asking/site", "--strict")


def answer(cell, prompt, text):
    field = cell.get_by_label(prompt)
    expect(field).to_be_focused()
    field.fill(text)
    field.press("Enter")


def converse(page):
    _, asks, later, _ = cells(page)
    press(later, "run")
    expect(asks.get_by_label("Name?")).to_be_visible()
    expect(asks.locator("output")).to_have_text("Hello")
    for prompt, text in [("Name?", "민지 kim"), ("Age?", ""), ("Age?", "7")]:
        answer(asks, prompt, text)
    expect(later.locator("output")).to_have_text("'민지 KIM'")
    assert asks.locator("output").text_content() == (
        "Hello\nName? 민지 kim\nAge? \nA number, please.\nAge? 7\n민지 kim 7 [1]"
    )
    code = "import asyncio\nawait asyncio.sleep(0.01)\nawait asyncio.sleep(0, input('Last?'))"
    write(later, code)
    press(later, "run")
    answer(later, "Last?", "yes")
    expect(later.locator(".output-value")).to_have_text("'yes'")


def test_input_waits_for_the_reader_and_runs_nothing_twice(visit, site):
    page = visit(site, PAGE, **PHONE)
    _, asks, later, last = cells(page)
    expect(asks.locator(".output-remark")).to_have_text(WORDS["cell_asks"])
    expect(later.locator("output")).to_be_empty()
    converse(page)
    write(last, "import getpass\nlen(getpass.getpass())")
    press(last, "run")
    expect(last.locator("[type=password]")).to_be_focused()
    assert_accessible(page, "dark")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    answer(last, "Password:", "secret")
    expect(last.locator("output")).to_have_text("Password: ········6")
    press(last, "run")
    expect(last.locator("form")).to_be_visible()
    press(last, "run")
    expect(last.locator("form")).to_have_count(0)


def test_input_and_await_with_a_distribution(visit, tmp_path):
    source = write_files(tmp_path / "source", lesson("import tools, contourpy"))
    flags = ["--no-execute", "--pyodide", write_distribution(tmp_path / "pyodide")]
    converse(visit(build(source, tmp_path / "site", *flags), PAGE))


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_another_browser_asks_or_says_why_not(name, other_browser, site):
    browser = other_browser(name)
    browser.open(f"{site.as_uri()}/{PAGE}")
    browser.click("[data-action=run-all]")
    if browser.evaluate("'Suspending' in WebAssembly"):
        for text in ("Ann", "7"):
            browser.wait_for(".cell-question")
            browser.type(".cell-question input", text)
            browser.click(".cell-question button")
        browser.wait_for("[data-cell]:last-of-type[data-state=ready]")
        expected = "Ann 7 [1]"
    else:
        browser.wait_for("[data-state=error]")
        expected = WORDS["cell_hint_input"]
    assert expected in browser.evaluate("document.body.innerText")
    assert_clean(browser, site.as_uri())


def test_a_stopped_loop_is_named_and_not_run_again_unasked(visit, site):
    page = visit(site, PAGE)
    _, loops, later, last = cells(page)
    write(loops, "print('begun')\nwhile True: pass")
    write(later, "2 + 2")
    press(later, "run")
    expect(loops.locator("output")).to_have_text("begun")
    press(later, "run")
    for cell in (loops, later):
        expect(cell).to_contain_text(WORDS["cell_unfinished"].format(number=2))
    assert_accessible(page, "light")
    press(later, "go-to")
    expect(loops.get_by_role("textbox")).to_be_focused()
    press(later, "restart")
    expect(page.locator("[data-action=restart]")).to_have_count(0)
    left_out = WORDS["cell_left_out"].format(number=2)
    press(later, "run")
    expect(later.locator("output")).to_have_text("4")
    expect(later).to_contain_text(left_out)

    stored(page)
    page.reload()
    expect(loops.get_by_role("textbox")).to_contain_text("while True")
    press(page.locator(".cell-tools"), "run-all")
    expect(last).to_have_attribute("data-state", "ready")
    expect(loops).to_contain_text(left_out)
    write(loops, "asked.append(1)")
    expect(run(last, "asked")).to_have_text("[1]")


def test_a_restart_frees_the_memory_that_a_cell_took(visit, site):
    page = visit(site, PAGE)
    _, greedy, later, _ = cells(page)
    # An empty array takes its memory without the time to fill it.
    code = "import numpy\nkept = []\nwhile True: kept.append(numpy.empty(200_000_000, 'u1'))"
    run(greedy, code, "error")
    blame = WORDS["cell_out_of_memory"].format(number=2)
    expect(greedy).to_contain_text(blame)
    run(later, "len(bytes(500_000_000))", "error")
    expect(later).to_contain_text(blame)
    press(later, "restart")
    expect(later).to_contain_text(WORDS["cell_restarted"])
    press(later, "run")
    expect(later.locator("output")).to_have_text("500000000")


def test_a_stop_between_two_earlier_cells_runs_no_more_of_them(visit, tmp_path):
    first = "x = 1\nclass Rich:\n    def _repr_html_(self): return '<b>rich</b>'\nRich()"
    codes = [first, "y = globals().get('x', 'lost')", "print(y)"]
    site = built(tmp_path, {"a.md": "".join(map(fenced, codes))}).site
    with served(site) as address:
        page = visit(address, "en/a.html", before=f"{SAVE_DATA}; {NOTE_CELLS_END}")
        held = []
        page.route("**/rich-output*", lambda route: held.append(route))
        *_, last = cells(page)
        write(last, "print('y is', y)")
        with page.expect_request("**/rich-output*"):
            press(last, "run")
        # The first cell now ends, and waits for the script that draws its output.
        page.wait_for_function("window.hasEnded")
        press(page.locator(".cell-tools"), "run-all")
        held[0].continue_()
        expect(run(cells(page)[0], "print('again')")).to_have_text("again")
        assert last.locator("output").inner_text().strip() == "1"
