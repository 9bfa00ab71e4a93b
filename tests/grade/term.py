"""A class goes through a whole term. The test has a few students, and the benchmark has 300."""

import random
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.command import build, write_files
from tests.grade import importers
from tests.grade.hand_ins import graded, rows_in
from tests.grade.test_lms import ROSTERS
from tests.pages import page as parsed
from tests.published import cell, exercise
from tests.reader import SAVE_DATA, downloaded, stored

QUESTIONS = """---
title: Week 1
answers: false
due: 2999-01-01
run: false
---
::: question {#one}
Which is robust?

- [ ] The mean
- [x] The medain
:::

::: question {#many}
Which are even?

- [x] Two
- [ ] Three
- [x] Four
:::

::: question {#number answer=5}
What is $2 + 2$?
:::

::: question {#word text="variance"}
What is the square of the standard deviation?
:::

::: question {#own seeded=draw answer="2 * n"}
Double <b class="n">{{ n }}</b>.
:::

:::: question {#why written points=4}
Why is $\\sqrt{x^2}$ not $x$?

::: solution
The sign is lost.
:::
::::

"""
CHECKS = [("visible points=1", "assert size(2) == 2"), ("hidden points=2", "assert size(-2) == 2")]
TASK = exercise("def size(x): pass", "def size(x): return abs(x)", *CHECKS, name="size")
COURSE = {
    "site.yml": "id: term\ntimezone: Asia/Seoul\n",
    "week.md": QUESTIONS + cell("# Your helpres") + TASK,
    "week.py": "def draw(seed): return {'n': seed + 1}",
}
EDITS = {
    "medain": "median",
    "answer=5": "answer=4",
    "helpres": "helpers",
    "def size(x): pass": "def size(x):\n    pass",
    "Why is": "Explain why",
}
BODIES = {"helper(x)": 3, "x": 1, "x[0]": 0}
COMMENTS = ["Think of $x < 0$.", "Well put."]


def whole_term(folder, browser, students):
    """Returns the seconds that each grading took."""
    source = write_files(folder / "source", COURSE)
    site = build(source, folder / "site", "--strict")
    files, expected = {}, {}
    for student in range(students):
        with browser.new_context() as context:
            context.add_init_script(SAVE_DATA)
            page = context.new_page()
            page.goto((site / "en/week.html").as_uri())
            expected[f"Student {student}"] = _answer(page, student)
            files[f"{student}.json"] = (
                downloaded(page.locator(".hand-in button")).path().read_bytes()
            )
        if student == students // 2:
            edited = re.sub(
                "|".join(map(re.escape, EDITS)), lambda x: EDITS[x[0]], COURSE["week.md"]
            )
            build(write_files(source, {"week.md": edited}), site, "--strict")

    started = time.monotonic()
    rows, _ = graded(folder, files, source)
    seconds = [time.monotonic() - started]
    assert {x: (float(row["Points"]), row["To mark"], row["Notes"]) for x, row in rows.items()} == {
        x: (points, "why", "") for x, points in expected.items()
    }

    with marking(folder, source) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        page.get_by_role("link", name="why").click()
        for name, points in _mark_by_hand(page):
            expected[name] += points
    assert {
        x: float(row["Points"]) for x, row in rows_in(folder / "grades.csv").items()
    } == expected

    flags = ["--feedback", folder / "feedback"]
    for system, (header, row, _) in ROSTERS.items():
        roster = header + "".join(row.format(n, "Student", f"{n:04}", "") for n in range(students))
        flags += [f"--{system}", write_files(folder, {f"{system}.csv": roster}) / f"{system}.csv"]
    started = time.monotonic()
    rows, _ = graded(folder, {}, source, *flags)
    seconds.append(time.monotonic() - started)
    assert {x: float(row["Points"]) for x, row in rows.items()} == expected
    for system, (*_, column) in ROSTERS.items():
        enrolled = [f"u{n:04}{'@example.org' * (system == 'moodle')}" for n in range(students)]
        grades = getattr(importers, system)(folder / f"grades-{system}.csv", enrolled)[column]
        assert [float(grades[x]) for x in enrolled] == list(expected.values())
    for student, points in enumerate(expected.values()):
        file = folder / f"feedback/{student:04}-Student-{student}.html"
        assert parsed(file).select_one(".total").text == f"Points: {points:g} of 12"
        assert parsed(file).select_one(".comment").text.startswith(COMMENTS[student % 2][:5])
        assert set(re.findall(r"(?i)student.(\d+)", file.read_text("utf-8"))) == {str(student)}
        assert not re.search(r"size\(-2\)|sign is lost", file.read_text("utf-8"))
    return seconds


def _answer(page, student):
    """Returns the points that the automatic marks should come to."""
    chance = random.Random(student)
    is_right = {x: chance.random() < 0.7 for x in ("one", "many", "number", "word", "own")}
    page.wait_for_selector(".variants[data-ready]")
    for name, places in {"one": [int(is_right["one"])], "many": [0, 1 + is_right["many"]]}.items():
        for place in places:
            page.locator(f"#{name} input").nth(place).check()
    typed = {"number": "4", "word": "Variance.", "own": str(2 * int(page.inner_text(".n")))}
    for name, text in typed.items():
        page.fill(f"#{name} input", text if is_right[name] else "0")
    page.fill("#why textarea", f"Student {student} says $|x|$.")
    body, points = chance.choice(list(BODIES.items()))
    if student % 100 == 99:
        body, points = "sum(iter(int, 1))", 0
    codes = ["helper = abs", f"def size(x): return {body}  # student {student}"]
    for box, code in zip(page.locator("[data-cell]").all(), codes, strict=True):
        box.locator("[data-action=edit]").click()
        box.get_by_role("textbox").fill(code)
    page.fill("[name=student]", f"Student {student}")
    page.fill("[name=number]", f"{student:04}")
    stored(page)
    return sum(is_right.values()) + points


@contextmanager
def marking(folder, source):
    """The address of the page for marking by hand."""
    command = [sys.executable, "-m", "theorylab", "mark", "in", source, "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield next(x.split()[2] for x in process.stdout if x.startswith("Mark at"))
        finally:
            process.send_signal(signal.SIGINT)


def _mark_by_hand(page):
    # The script that counts the papers comes after the last of them.
    expect(page.locator(".tally [role=status]")).not_to_be_empty()
    for form in page.locator("[data-paper]").all():
        name = re.match(r"Student (\d+)", form.locator("h2").inner_text())
        points, comment = int(name[1]) % 9 / 2, COMMENTS[int(name[1]) % 2]
        if (known := form.get_by_label(comment)).count():
            known.check()
        else:
            form.locator("[name=new]").fill(comment)
        form.locator("[name=points]").fill(str(points))
        form.locator("[name=points]").press("Enter")
        expect(form).not_to_have_class(re.compile("is-open"))
        yield name[0], points
    expect(page.locator(".tally [role=status]")).to_contain_text(re.compile("^0 of"))
