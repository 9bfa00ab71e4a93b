import re
import subprocess

from playwright.sync_api import expect

from tests.browsers import program
from tests.command import build, write_files
from tests.published import cell
from tests.reader import WORDS, Experiment, answer
from tests.scripts.cells.test_editing import add_below, run, write
from tests.scripts.holding import NO_PYTHON


def squeezed(text):
    return "".join(text.split()).casefold()


def test_the_handout_has_every_step_the_current_results_and_the_answers_last(visit, course):
    page = visit(course, "en/pac-bayes.html")
    experiment = Experiment(page).set(n=4321)
    experiment.readouts()
    command = [program("pdftotext"), "-raw", "-", "-"]
    text = squeezed(subprocess.check_output(command, input=page.pdf()).decode())
    right = page.locator("#prior-after-data [data-right]")
    reason = right.locator(".reason").text_content().strip()[:40]
    in_order = [
        *(WORDS["step"].format(number=number) for number in range(1, 5)),
        page.locator("#no-learning .block-subtitle").text_content(),
        "4321",
        experiment.form.locator("output[name=bound]").text_content(),
        right.locator("> span").text_content(),
        page.locator(".question .eyebrow").last.text_content(),
        WORDS["answers"],
        reason,
    ]
    rest = text
    for words in map(squeezed, in_order):
        assert words in rest
        rest = rest.partition(words)[2]
    assert text.count(squeezed(reason)) == 1
    for words in ("skip", "try_button", "download_csv", "mark_learned"):
        assert squeezed(WORDS[words]) not in text


def printed(page, *command):
    return subprocess.check_output([program(command[0]), *command[1:]], input=page.pdf())


def test_a_handout_is_the_same_whatever_the_teacher_has_answered(visit, book):
    page = visit(book, "en/spread.html")
    page.locator(".term").first.wait_for()
    blank = printed(page, "pdftoppm", "-r", "50", "-")
    answer(page, "pick", "Two")
    answer(page, "type", typed="4.000")
    page.click("h1")
    assert printed(page, "pdftoppm", "-r", "50", "-") == blank
    assert page.input_value("#type input") == "4.000"


def test_a_solution_after_its_exercise_is_printed_with_the_answers(visit, book):
    text = printed(visit(book, "en/spread.html"), "pdftotext", "-raw", "-", "-").decode()
    questions, _, answers = text.partition(WORDS["answers"])
    assert "never negative" not in questions
    assert squeezed("Exercise 2.1 They are never negative. parabola") in squeezed(answers)


def test_a_wide_table_keeps_every_column_and_nothing_shrinks_the_page(visit, book):
    def heights(path):
        page = visit(book, path)
        boxes = printed(page, "pdftotext", "-bbox", "-", "-").decode()
        assert page.locator(".only-printed, .not-printed").count() == 0
        words = re.findall(r'yMin="([\d.]+)".*yMax="([\d.]+)">(.*)</word>', boxes)
        return {word: round(float(bottom) - float(top), 1) for top, bottom, word in words}

    wide, plain = heights("en/spread.html"), heights("en/tails.html")
    assert wide["Spread"] == plain["Tails"]
    assert all(wide[f"{n}.0625"] > 0.85 * plain["last"] for n in range(101, 120))
    assert any("mega" in word for word in wide)


CODE_EXERCISE = """:::: exercise Double {#double}
```{python}
def double(x):
    return "starter"
```

::: solution
```python
def double(x):
    return 2 * x
```
:::

::: checks
```python
assert double(2) == 4
```
:::
::::
"""


def test_a_code_exercise_is_printed_with_its_starter(visit, tmp_path):
    source = write_files(tmp_path / "source", {"a.md": CODE_EXERCISE})
    page = visit(build(source, tmp_path / "site", "--no-execute"), "en/a.html", before=NO_PYTHON)
    editor = page.get_by_role("textbox")
    page.wait_for_function("document.querySelector('[data-action=edit]').onclick")
    page.click(".cell-code")
    editor.fill("teachers_own = 1")
    text = printed(page, "pdftotext", "-raw", "-", "-").decode()
    assert "starter" in text
    assert "teachers_own" not in text
    assert editor.text_content() == "teachers_own = 1"


def test_a_solutions_outputs_are_printed_with_the_answers(visit, tmp_path):
    lesson = (
        "::: exercise\nMultiply.\n\n::: solution\n```{python}\nprint(123 * 45)\n```\n:::\n:::\n"
    )
    site = build(write_files(tmp_path / "source", {"a.md": lesson}), tmp_path / "site")
    page = visit(site, "en/a.html", before=NO_PYTHON)
    page.wait_for_function("document.querySelector('[data-action=edit]').onclick")
    page.click(".block-solution summary")
    page.click(".cell-code")
    page.get_by_role("textbox").fill("readers_own = 1")
    text = printed(page, "pdftotext", "-raw", "-", "-").decode()
    assert "5535" in text.partition(WORDS["answers"])[2]
    assert "readers_own" not in text


def handout(visit, tmp_path, files, *flags, **options):
    site = build(write_files(tmp_path / "source", files), tmp_path / "site", *flags)
    return visit(site, "en/a.html", **options)


def questions_and_answers(page):
    text = printed(page, "pdftotext", "-raw", "-", "-").decode()
    return map(squeezed, text.partition(WORDS["answers"])[::2])


def test_homework_is_printed_without_the_readers_essay_and_code(visit, tmp_path):
    lesson = f"{cell('given = 1')}::: question {{#why written}}\nWhy?\n:::\n\n{CODE_EXERCISE}"
    lesson = lesson.replace("::: checks", "::: checks {hidden}")
    flags = "--no-execute", "--no-answers"
    page = handout(visit, tmp_path, {"a.md": lesson}, *flags, before=NO_PYTHON)
    page.fill("#why textarea", "my essay")
    page.wait_for_selector("#why .written-preview p")
    given, task = page.locator("[data-cell]:not(.cell-own)").all()
    for box in (given, task):
        write(box, "my_code = 1")
    add_below(given, "my_notes = 1")
    questions, _ = questions_and_answers(page)
    assert re.findall("given|starter|essay|my_[a-z]+", questions) == ["given", "starter"]


def test_homework_is_printed_without_what_the_readers_code_made_other_cells_show(visit, tmp_path):
    lesson = f"---\nhomework: true\n---\n{cell('word = 111')}{cell('print(word * 2)')}"
    page = handout(visit, tmp_path, {"a.md": lesson + "::: question {#q answer=1}\nOne?\n:::"})
    first, second = page.locator("[data-cell]").all()
    run(first, "word = 444")
    second.locator("[data-action=run]").click()
    expect(second).to_contain_text("888")
    questions, _ = questions_and_answers(page)
    assert re.findall("111|222|444|888", questions) == ["111", "222"]


def test_the_key_has_the_printed_variant_of_a_solution_in_a_box(visit, tmp_path):
    lesson = (
        "::::: question {#q seeded=draw written}\nIs <b id=n>{{ n }}</b> even?\n\n"
        ":::: note\nHalve it.\n\n::: solution\nHalf is {{ n // 2 }}.\n:::\n::::\n:::::"
    )
    files = {"a.md": lesson, "a.py": "def draw(seed): return {'n': 2 * seed + 200}"}
    page = handout(visit, tmp_path, files, before="Math.random = () => 0.3")
    page.wait_for_selector(".variants[data-ready]")
    questions, answers = questions_and_answers(page)
    assert page.inner_text("#n") != "200"
    assert "halfis" not in questions
    assert re.findall(r"halfis(\d+)", answers) == [str(int(page.inner_text("#n")) // 2)]


def test_the_key_names_the_exercise_of_a_solution_in_a_tab(visit, tmp_path):
    solved = "::: solution\n{}\n:::\n".format
    lesson = (
        f"::::: tabs\n:::: tab One\n::: exercise\nAdd.\n:::\n\n{solved('Added.')}::::\n"
        f":::: tab Two\n{solved('Alone.')}::::\n:::::\n\n"
        f":::::: exercise\n::::: tabs\n:::: tab Three\n{solved('Inside.')}::::\n:::::\n::::::"
    )
    _, answers = questions_and_answers(handout(visit, tmp_path, {"a.md": lesson}))
    assert answers == squeezed("Exercise 1 Added. Two Alone. Exercise 2 Inside.")


def test_folded_text_is_printed_with_scripts_off(visit, tmp_path):
    lesson = "::: proof {folded}\nTrivially.\n:::\n\n::: hints\n1. Look.\n2. Think.\n:::"
    page = handout(visit, tmp_path, {"a.md": lesson}, java_script_enabled=False)
    questions, _ = questions_and_answers(page)
    assert re.search("trivially.*look.*think", questions)
