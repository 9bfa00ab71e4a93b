"""A site without its answers."""

import json
import re
import shutil

import pytest

from tests.command import theorylab
from tests.load.books import code, notebook, text
from tests.pages import contents, prose
from tests.published import attempted, built, cell, exercise
from tests.questions.twins import Course

SHOW = "def show(on: bool = True):\n    return {'n': %s}\n"
EXPERIMENT = "::: experiment show\n:::\n\n"


def question(options):
    return f"::: question {{#q {options}}}\nWhat?\n:::\n\n"


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """One for each twin. Builds in the same folder reuse runs of Python, but twins share none."""
    return [tmp_path_factory.mktemp("twin") for _ in range(2)]


def built_afresh(folder, course, *flags):
    shutil.rmtree(folder)
    return built(folder, course.files, *flags)


def test_the_answers_are_all_in_the_site_that_has_them(folders):
    course = Course(1, 10)
    assert built_afresh(folders[0], course).holds(course.secrets) == course.secrets


@pytest.mark.parametrize(("seed", "flag"), [(1, "--zip"), (2, "--single-file")])
def test_other_answers_give_the_same_site(seed, flag, folders):
    """So nothing in it, not even a hash, can be matched against guesses."""
    published = []
    for twin, folder in enumerate(folders):
        course = Course(seed, seed * 10 + twin)
        package = ["--scorm", folder / "lms.zip"] if flag == "--zip" else []
        site = built_afresh(folder, course, "--no-answers", flag, *package)
        published.append({x: y for x, y in contents(folder).items() if not x.startswith("source/")})
    assert [
        x for x in published[0] | published[1] if published[0].get(x) != published[1].get(x)
    ] == []
    assert site.holds(course.secrets) == []


def test_what_is_left_is_whole(tmp_path):
    files = {
        "a.md": "One.[^a] See [the proof](#why) of $\\eqref{sum}$.\n\n"
        "::: solution {#why}\nSo.[^b]\n\n$$x \\label{sum}$$\n:::\n\nThree.[^c]\n\n"
        "::: dropdown Hint: the solution is even\nKept.\n:::\n\n"
        "::: dropdown Why the answer matters\nGone.\n:::\n\n## Solutions\n\n"
        "::: question {#q}\nWhich?\n\n- [x] A\n- [x] B\n- [ ] C\n:::\n\n"
        + cell("x = 2", ":tags: [solution]")
        + cell("print(x)")
        + cell("print(3)")
        + "[^a]: First.\n\n[^b]: Second.\n\n[^c]: Third.\n"
    }
    site = built(tmp_path, files, "--no-answers")
    page = site.page("a")
    assert [x.text for x in page.select(".footnote-ref")] == ["1", "2"]
    assert [prose(x).split()[0] for x in page.select(".footnotes li")] == ["First.", "Third."]
    assert prose(page.select_one("article p")) == "One.1 See the proof of ."
    assert not page.select("a[href='#why']")
    assert site.holds(["Kept.", "Gone."]) == ["Kept."]
    assert [x["type"] for x in page.select(".option input")] == ["checkbox"] * 3
    assert site.outputs("a") == ["", "3"]
    doubtful, heading = site.problems
    assert doubtful.startswith("a.md:15: warning: 'why the answer matters' is left out")
    assert heading.startswith("a.md:19: warning: what stands under this heading is published")


def test_titles_decide_only_for_boxes(tmp_path):
    gone = [
        "note Solution: by induction",
        "tip Solution to the coins",
        "dropdown Why the answer is 2",
    ]
    kept = ["definition Solution", "note Your answer", "experiment solution"]
    lesson = "".join(f"::: {x}\n{x.upper()}\n:::\n\n" for x in gone + kept)
    python = "import numpy as np\ndef worked(): return 1\nnp.savetxt('key.txt', [worked()])\n"
    python += "def solution(on: bool = True):\n    return {'n': np.pi}"
    site = built(tmp_path, {"a.md": lesson, "a.py": python}, "--no-answers")
    assert site.holds(["def worked", *map(str.upper, gone + kept)]) == list(map(str.upper, kept))
    assert len(site.problems) == len(gone)


def test_an_answer_is_known_by_its_caption_in_html_too(tmp_path):
    shapes = [
        "<table><caption>{}</caption><tr><td>{}</td></tr></table>",
        "<figure><figcaption>{}</figcaption><pre>{}</pre></figure>",
        "::: note {}\n{}\n:::",
        "::: dropdown {}\n{}\n:::",
    ]
    texts = {"Solution": "GONE", "Hint and solution": "GONE", "Heat": "KEPT"}
    lesson = "\n\n".join(shape.format(*x) for shape in shapes for x in texts.items())
    site = built(tmp_path, {"a.md": lesson}, "--no-answers", "--strict")
    assert (site.holds(["GONE"]), site.page("a").article.text.count("KEPT")) == ([], len(shapes))


def test_answers_are_stored_under_the_same_names_with_and_without_the_key(tmp_path):
    lesson = (
        "---\nhomework: true\n---\n::: solution\nSo.^[A note.]\n:::\n\n"
        "::::: question {#q}\nWhich?^[Another note.]\n\n:::: dropdown More\n::: solution\nA.\n:::\n"
        "::::\n\n- [x] A\n- [ ] B\n:::::\n"
    )
    lesson += cell("x = 1", ":tags: [solution]") + cell("x = 1")
    flags = ("--no-answers", "--answers")
    pages = [built(tmp_path, {"a.md": lesson}, x, "--no-execute").page("a") for x in flags]
    assert len({x.select("[data-cell]")[-1]["data-cell"] for x in pages}) == 1
    forms = [x.select_one("form.question") for x in pages]
    names = [[x["data-question"], *(y["value"] for y in x.select("input"))] for x in forms]
    assert names[0] == names[1]


CHECKED = exercise("import tools\nx = 0", "x = 1", "assert x == tools.EXPECTED")
REFUSED = {
    "shared": (
        {"md": question('answer="KEY"') + EXPERIMENT, "py": "KEY = 3\n" + SHOW % "KEY"},
        "shared/shared.md:1: 'KEY' in shared/shared.py gives this answer",
    ),
    "beside": (
        {"md": question('answer="2 * B"') + EXPERIMENT, "py": "A, B = 1, 2\n" + SHOW % "A"},
        "'B' in beside/beside.py is used only by withheld answers",
    ),
    "table": (
        {
            "md": question('answer="round(KEY, 2):.2f"') + EXPERIMENT,
            "py": "import tools\nKEY = tools.ALL['key']\n" + SHOW % "tools.ALL['n']",
            "tools.py": "ALL = {'n': 1, 'key': 2}",
        },
        "'ALL' in table/tools.py gives this answer",
    ),
    "module": (
        {
            "md": question('answer="key()"') + cell("from tools import plot"),
            "py": "from tools import *",
            "tools.py": "def plot(): pass\ndef key(): return 1",
        },
        "'key' in module/tools.py gives this answer",
    ),
    "checked": (
        {"md": CHECKED, "tools.py": "EXPECTED = 1"},
        "'EXPECTED' in checked/tools.py is used only by withheld answers",
    ),
    "neighbour": (
        {"md": question('answer="KEY"'), "py": "KEY = 1", "next.md": cell("import neighbour")},
        "since neighbour/next.md runs that code in its page; split the file",
    ),
    "linked": (
        {"md": question('answer="KEY"') + "[Code](linked.py)", "py": "KEY = 1"},
        "since linked/linked.md links to that file",
    ),
    "globbed": (
        {
            "md": exercise("x = 0", "x = 1", "assert x == int(open('x.txt').read())"),
            "x.txt": "1",
            "other.md": "---\ndata: ['*.txt']\n---\n" + cell("1"),
        },
        "only withheld answers use globbed/x.txt, "
        "but 'data' would publish it with globbed/other.md",
    ),
    "source": (
        {"md": "[Take it](work.ipynb)", "work.ipynb": notebook(text("::: solution\nSo.\n:::"))},
        "source/source.md:1: this would publish source/work.ipynb itself",
    ),
    "handout": (
        {"md": "[Take it](_a.ipynb)", "_a.ipynb": notebook(code("1", tags=["solution"]))},
        "handout/handout.md:1: this would publish handout/_a.ipynb, which has cells tagged",
    ),
    "capitals": (
        {"md": "[Take it](_a.IPYNB)", "_a.IPYNB": notebook(code("1", tags=["solution"]))},
        "capitals/capitals.md:1: this would publish capitals/_a.IPYNB, which has cells tagged",
    ),
    "bare": (
        {
            "md": "[Take it](_a.ipynb)",
            "_a.ipynb": notebook(
                {"cell_type": "code", "source": "1"}, code("2", tags=["solution"])
            ),
        },
        "bare/bare.md:1: this would publish bare/_a.ipynb, which has cells tagged",
    ),
    "included": (
        {"md": ":::: solution\n```{include} worked.md\n```\n::::", "worked.md": "Six."},
        "included/included.md:1: this answer comes from included/worked.md",
    ),
    "nested": (
        {"md": ":::: solution\n" + question("answer=1") + "::::"},
        "nested/nested.md:2: this is left out with the answer around it",
    ),
    "stateful": (
        {
            "md": "::: solution\n{{ next(n) }}\n:::\n\n"
            "::: question {#q answer=1}\n{{ next(n) }}\n:::",
            "py": "n = iter(range(9))",
        },
        "stateful/stateful.md:5: this question shows other numbers without the answers",
    ),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    files = {
        f"{name}/{path if '.' in path else f'{name}.{path}'}": content
        for name, (own, _) in REFUSED.items()
        for path, content in own.items()
    }
    return attempted(tmp_path_factory.mktemp("refused"), files, "--no-answers", "--no-execute")


@pytest.mark.parametrize("name", REFUSED)
def test_a_key_that_cannot_be_kept_out_stops_the_build(refusals, name):
    (line,) = refusals.problems_of(name)
    assert REFUSED[name][1] in line
    assert "warning" not in line
    assert not refusals.site.exists()


def test_a_translation_cannot_publish_what_its_original_withholds(tmp_path):
    files = {"a.md": "---\nanswers: false\n---\n" + question("answer=1")}
    (line,) = attempted(tmp_path, files | {"a.ko.md": question("answer=1")}).problems
    assert line.startswith("a.ko.md:1: this would publish the answers that a.md leaves out")


def test_solutions_are_still_verified(tmp_path):
    files = {"a.md": exercise("x = 0", "x = 2", "assert x == 1")}
    (line,) = attempted(tmp_path, files, "--no-answers").problems
    assert "the solution fails this check" in line


def test_students_get_the_data_that_their_work_needs_and_are_marked_with_it(tmp_path):
    starter = "name = 'vsc.a'[::-1]\nfirst = open(name).read()\ndef load(x):\n    return ''"
    solution = starter.replace("''", "open(x).read()") + "\nimport extra"
    checks = "assert first + load('b.csv') == open('vsc.c'[::-1]).read()"
    files = {
        "site.yml": "id: course",
        "a.md": "---\ndata: [b.csv, c.csv]\n---\n"
        + exercise(starter, solution, checks)
        + question('answer="N" points=0'),
        "a.py": "N = len(open('b.csv').read())",
        "a.csv": "<A>",
        "b.csv": "<B>",
        "c.csv": "<A><B>",
        "extra.py": "NOTE = '<EXTRA>'",
    }
    site = built(tmp_path, files, "--no-answers")
    assert site.holds(["<A>", "<B>", "<A><B>", "<EXTRA>"]) == ["<A>", "<B>"]
    assert [re.sub(r".*warning: |[,;].*", "", x) for x in site.problems] == [
        "only a solution uses extra.py",
        "c.csv is listed under data",
    ]
    key = site.page("a").select_one("[data-cell]")["data-cell"]
    entries = {
        f"cell/a/{key}": {"code": solution, "id": "task", "position": 0, "time": 1, "version": 1}
    }
    about = {"format": "theorylab-hand-in", "version": 1, "site": "course", "lesson": "a"}
    about |= {"language": "en", "name": "A", "number": "1", "time": 1, "entries": entries}
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.json").write_text(json.dumps(about))
    finished = theorylab("grade", tmp_path / "in", tmp_path / "source", "--out", tmp_path / "g.csv")
    assert finished.returncode == 0, finished.stderr
    assert (tmp_path / "g.csv").read_text("utf-8").splitlines()[1].startswith('"A","1",1,1,100')


def test_a_myst_box_is_withheld_however_its_title_or_class_is_typed(tmp_path):
    openings = ["{note} Solution:", "{tip} Answer.", "{note} 정답:", "{prf:proof} Solution"]
    openings += [f"{{note}} Open this {'very ' * 12}long box for the solution\n:class: dropdown"]
    openings += ["{admonition} Look\n:class:solution"]
    boxes = "".join(f":::{x}\nquokka\n:::\n\n" for x in openings)
    files = {"myst.yml": "", "a.md": boxes + ":::{note} Answer the following:\nwombat\n:::"}
    assert built(tmp_path, files, "--no-answers").holds(["quokka", "wombat"]) == ["wombat"]


def test_what_other_tools_and_habits_mark_as_a_solution_is_withheld(tmp_path):
    marked = [
        code("#@title Double-click to see a solution\nquokka", cellView="form"),
        code('#@title See how the solution goes { display-mode: "form" }\nquokka'),
        code("#@title Solution\nquokka"),
        code("# Answer\n\n# Add them.\nquokka"),
        code("quokka", solution2="hidden"),
        code("quokka", clear_cell=True),
        code("quokka", tags=["nbtutor-solution"]),
        text("quokka", metadata={"solution": "shown"}),
        text("<details><summary>답을 보려면 클릭</summary>quokka</details>"),
        text("<details>\n\n**Solution**\n\nquokka\n</details>"),
    ]
    others = [
        text("kept1", metadata={"solution2": "hidden", "solution2_first": True}),
        code("# Solution of the linear system\nkept2"),
        code("#@title Write your answer here\nkept3"),
        code("kept4", tags=["your-answer"]),
        code("# Answer:\n# kept5\n"),
        code("# Answer\nkept7 = ..."),
        code("#@title Plot the solution\nkept8", cellView="form"),
        code("kept9", tags=["numerical-solution"], has_solution=True),
        text("> [!NOTE]\n> **Answer the following.**\n>\n> kept0"),
    ]
    chunks = [
        "```{python}\n#| code-fold: true\nquokka\n```",
        "```{python}\nkept6\n```",
        "```{r}\n#| code-summary: Solution\nquokka\n```",
        '```{.python code-summary="Solution"}\nquokka\n```',
        "```{python}\n#| unilur-solution: true\nquokka\n```",
        "::: {.callout-answer}\nquokka\n:::",
    ]
    files = {"a.ipynb": notebook(*marked, *others)}
    files["b.qmd"] = "---\ncode-summary: Show the solution\n---\n" + "\n\n".join(chunks)
    site = built(tmp_path, files, "--no-answers", "--no-execute")
    kept = [f"kept{n}" for n in range(10)]
    assert site.holds(["quokka", *kept]) == kept
    left_out = [x.split(":")[1] for x in site.problems_of("a") if "is left out" in x]
    assert left_out == ["cell 2", "cell 3", "cell 4", "cell 9"]


@pytest.mark.parametrize("name", ["hw1_sol.md", "Solutions/hw1.md", "hw1정답.md"])
def test_a_lesson_that_is_named_as_the_answers_to_homework_stops_the_build(name, tmp_path):
    files = {"hw1.md": "---\nanswers: false\n---\nAdd.", name: "Two."}
    files |= {"weak-solutions.md": "So.", "weak-solutions/hw1.md": "Solve."}
    (problem,) = attempted(tmp_path, files).problems
    assert problem.startswith(f"{name}:1: by its name, this has the answers that hw1.md leaves")
    built(tmp_path, {name: "---\nrelease: 2020-01-01 09:00+09:00\n---\nTwo."})
