"""Pages inside other pages, and under the manual's Content Security Policy."""

import re

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT, build, write_files
from tests.distribution import write_distribution
from tests.reader import answer, downloaded, press
from tests.servers import served

MANUAL = (PROJECT / "docs/guide/publishing.md").read_text("utf-8")
POLICY = " ".join(re.search(r"```text\n(default-src.*?)```", MANUAL, re.DOTALL)[1].split())
PYTHON = """from typing import Annotated
from pycore.lab import Lines, Range
def draw(seed): return {"n": seed}
def double(n: Annotated[int, Range(1, 9)] = 2):
    return {"twice": 2 * n, "line": Lines([0, 1], {"y": [0, n]})}
"""
LESSON = """---
homework: true
python: lab.py
---
# Lesson

Some $x^2$, and [the end](#end).

::: experiment double
:::

::: question {#own seeded=draw answer=4}
What is $2 + 2$, and not {{ n }}?
:::

```{code-cell} python
IMPORT
```

## End
"""
FRAMES = {
    "sandbox": "Object.assign(frame, { sandbox: 'allow-scripts', src: 'en/a.html' })",
    "srcdoc": "frame.srcdoc = text",
    "sandboxed srcdoc": "Object.assign(frame, { sandbox: 'allow-scripts', srcdoc: text })",
    "blob": "frame.src = URL.createObjectURL(new Blob([text], { type: 'text/html' }))",
}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames")
    files = {"lab.py": PYTHON, "a.md": LESSON.replace("IMPORT", "import numpy")}
    files["b.md"] = LESSON.replace("IMPORT", "import mpmath")
    source = write_files(folder / "source", files)
    flags = ["--no-execute", "--pyodide", write_distribution(folder / "pyodide")]
    build(source, folder / "folder", *flags)
    build(source, folder / "single", *flags, "--single-file")
    outer = '<!doctype html><link rel="icon" href="data:,"><body>'
    return write_files(folder, {"single/outer.html": outer, "folder/outer.html": outer})


def use_experiment(lesson):
    form = lesson.locator("[data-experiment]")
    form.locator("fieldset [name=n]").fill("7")
    expect(form.locator("output[name=twice]")).to_have_attribute("data-value", "14")
    expect(form).to_have_attribute("data-state", "ready")


def use_question(lesson):
    lesson.locator(".variants[data-ready]").wait_for()
    expect(answer(lesson, "own", typed="3")).to_have_attribute("data-outcome", "incorrect")
    lesson.locator("#own input").fill("4")
    lesson.locator("#own input").press("Enter")
    expect(lesson.locator("#own")).to_have_attribute("data-outcome", "correct")


def use_cell(lesson):
    cell = lesson.locator("[data-cell]")
    press(cell, "edit")
    code = "from IPython.display import Math\nprint(6 * 7)\nMath('y')"
    cell.get_by_role("textbox").fill(code)
    press(cell, "run")
    expect(cell.locator("output")).to_contain_text("42")
    expect(cell.locator("output .katex")).to_be_visible()


def framed(page, setting):
    page.evaluate(f"""async () => {{
        const frame = document.createElement("iframe");
        frame.style = "width: 1100px; height: 680px";
        const text = await (await fetch("en/a.html")).text();
        {setting};
        document.body.append(frame);
    }}""")
    # A frame locator would describe the element, with all of its srcdoc, at every step.
    return page.evaluate_handle("document.querySelector('iframe')").as_element().content_frame()


@pytest.mark.parametrize("way", FRAMES)
def test_a_single_file_works_in_a_frame(way, visit, sites):
    with served(sites / "single") as address:
        lesson = framed(visit(address, "outer.html"), FRAMES[way])
        use_experiment(lesson)
        use_question(lesson)
        # A sandboxed srcdoc lacks both an origin and an address, and these two lack one each.
        if way not in ("sandbox", "srcdoc"):
            use_cell(lesson)
        lesson.get_by_role("link", name="the end").click()
        expect(lesson.locator("#end")).to_be_in_viewport()
        expect(lesson.locator("#own")).to_have_attribute("data-outcome", "correct")


def test_one_experiment_can_be_shown_alone(visit, sites):
    with served(sites / "folder") as address:
        setting = FRAMES["sandbox"].replace("a.html", "a.html?only=double")
        lesson = framed(visit(address, "outer.html"), setting)
        use_experiment(lesson)
        for other in (".masthead", "h1", "#own", ".hand-in", ".colophon"):
            expect(lesson.locator(other)).to_be_hidden()


# The cell of b.html runs in a distribution, and the rest in the trimmed Python.
@pytest.mark.parametrize("path", ["folder/en/b.html", "single/en/a.html"])
def test_the_manuals_policy_is_enough(path, visit, sites):
    with served(sites, {"Content-Security-Policy": POLICY}) as address:
        page = visit(address, path)
        use_experiment(page)
        use_question(page)
        use_cell(page)
        page.fill("[name=student]", "N")
        assert downloaded(page.locator(".hand-in button")).suggested_filename.endswith("-N.json")
        assert downloaded(page.locator("[data-download-chart]")).suggested_filename.endswith(".svg")
