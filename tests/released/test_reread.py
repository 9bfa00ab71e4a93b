"""Work that the first release stored, on text that the parser now reads differently."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.command import PROJECT, build, write_files
from tests.grade.hand_ins import Homework, graded
from tests.reader import SAVE_DATA
from tests.servers import served
from tests.targets.test_scorm import in_an_lms

HERE = PROJECT / "tests/released/reread"
# What the reader typed, or the places of the options that they chose.
GIVEN = {
    "own": {"style": [1], "width": "79", "price": [0], "hinted": [1], "folded": [1]},
    "quarto": {"weak": [0, 2], "fine": [0]},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reread")
    return in_an_lms(shutil.copytree(HERE / "content", folder / "source"), folder)


def imported(visit, site):
    page = visit(site, "en/index.html", before=SAVE_DATA)
    page.set_input_files(".transfer [type=file]", HERE / "progress.json")
    expect(page.locator(".transfer [role=status]")).not_to_be_empty()
    return page


def assert_shown(lesson, answers):
    for question, given in answers.items():
        fields = lesson.locator(f"form#{question} [name=response]")
        if isinstance(given, str):
            expect(fields).to_have_value(given)
        else:
            expect(fields.nth(given[0])).to_be_checked()
            assert [n for n, x in enumerate(fields.all()) if x.is_checked()] == given


def test_answers_and_code_show_where_the_reader_left_them(visit, folder):
    page = imported(visit, folder / "site")
    for slug, count in {"own": 1, "quarto": 1, "notebook": 3}.items():
        page.goto((folder / f"site/en/{slug}.html").as_uri())
        assert_shown(page, GIVEN.get(slug, {}))
        editors = page.locator(".cell[data-cell]").get_by_role("textbox")
        expect(editors).to_have_text([f"mine = {n}" for n in range(count)])


def test_an_answer_follows_its_option_if_the_author_has_also_reordered_them(visit, tmp_path):
    source = shutil.copytree(HERE / "content", tmp_path / "source")
    first, second = "- [ ] PM~2.5~\n", "- [x] PM~0.1~\n"
    text = (source / "quarto.qmd").read_text("utf-8").replace(first + second, second + first)
    site = build(write_files(source, {"quarto.qmd": text}), tmp_path / "site", "--no-execute")
    page = imported(visit, site)
    page.goto((site / "en/quarto.html").as_uri())
    assert_shown(page, {"fine": [1]})


@pytest.mark.parametrize("slug", GIVEN)
def test_an_lms_resumes_the_answers(visit, folder, slug):
    known = json.loads((HERE / "scorm.json").read_bytes())
    known["cmi"]["core"]["lesson_location"] = f"en/{slug}.html"
    # The first release took these prices for a formula, which the question's name depends on.
    answers = {name: given for name, given in GIVEN[slug].items() if name != "price"}
    with served(folder) as address:
        page = visit(address, "lms.html", before=f"{SAVE_DATA}; window.known = {json.dumps(known)}")
        assert_shown(page.frame_locator("iframe").frame_locator("iframe"), answers)


@pytest.mark.parametrize(("slug", "points"), [("own", "11111"), ("quarto", "10")])
def test_a_hand_in_file_earns_its_points(folder, tmp_path, slug, points):
    files = {"a.json": (HERE / f"handed-in/{slug}.json").read_bytes()}
    rows, _ = graded(tmp_path, files, folder / "source")
    row = rows["Test student"]
    assert [row[question] for question in GIVEN[slug]] == list(points)


def test_an_answer_is_matched_whole_or_left_to_the_teacher(tmp_path):
    kept = HERE.with_name("reread-formulas")
    source = shutil.copytree(kept / "content", tmp_path / "source")
    rows, _ = graded(tmp_path, {"a.json": (kept / "handed-in.json").read_bytes()}, source)
    columns = ("variance", "divergence", "range", "cited", "To mark")
    assert [rows["Test student"][x] for x in columns] == ["1", "1", "1", "", "cited"]


def test_a_page_without_answers_has_no_hash_of_a_withheld_answer(tmp_path):
    text = (HERE / "content/own.md").read_text("utf-8").replace("homework: true", "answers: false")
    sheets = []
    for word in ("Yes", "Indeed"):
        source = write_files(tmp_path / word, {"own.md": text.replace("Yes", word)})
        site = build(source, tmp_path / f"{word}-site", "--no-execute")
        sheets.append(Homework(site, "own").sheet)
    assert sheets[0] == sheets[1]


def test_an_option_is_never_taken_for_one_that_the_first_release_read_alike(tmp_path):
    text = "---\nhomework: true\n---\n::: question {#q}\nWhich?\n\n- [ ] {pep}`8`\n- [x] 8\n:::\n"
    source = write_files(tmp_path / "source", {"a.md": text})
    homework = Homework(build(source, tmp_path / "site"), "a")
    right = homework.sheet["questions"][0]["options"][1]
    rows, _ = graded(tmp_path, {"a.json": homework.file("A", answers={"q": right})}, source)
    assert rows["A"]["q"] == "1"


def test_a_stub_that_the_build_made_does_not_shift_the_work_of_later_cells(visit, tmp_path):
    source = shutil.copytree(HERE / "content", tmp_path / "source")
    book = json.loads((source / "notebook.ipynb").read_bytes())
    role = {"nbgrader": {"solution": True, "grade_id": "solved"}}
    solved = {"source": "### BEGIN SOLUTION\nx = 1\n### END SOLUTION", "metadata": role}
    book["cells"].insert(2, book["cells"][2] | solved | {"id": "solved"})
    write_files(source, {"notebook.ipynb": json.dumps(book)})
    page = imported(visit, build(source, tmp_path / "site", "--no-execute"))
    page.goto((tmp_path / "site/en/notebook.html").as_uri())
    cells = page.locator(".cell[data-cell]")
    expect(cells).to_contain_text(["mine = 0", "YOUR CODE HERE", "mine = 1", "mine = 2"])


def test_a_typo_in_one_of_two_chosen_options_costs_no_mark(tmp_path):
    text = "::: question {#q}\n{pep}`8`?\n\n- [x] a\n- [x] bb\n- [ ] c\n:::"
    source = write_files(tmp_path / "source", {"a.md": f"---\nhomework: true\n---\n{text}"})
    homework = Homework(build(source, tmp_path / "site"), "a")
    (question,) = homework.sheet["questions"]
    stored = {"response": [question["options"][0], "00000000"], "places": [0, 1], "correct": True}
    stored["gist"] = question["sources"][0]["facts"][-1]
    file = homework.file("A", more={"answer/a/en/q/h00000000": stored})
    assert graded(tmp_path, {"a.json": file}, source)[0]["A"]["q"] == "1"


def test_a_target_before_an_equation_leaves_a_question_its_variants(tmp_path):
    text = '::: question {#q seeded=draw answer="n" variants=5}\n(a)=\n$$x$$\n\n{{ n }}?\n:::'
    files = {
        "myst.yml": "version: 1\nproject: {title: A}",
        "index.md": "# Home",
        "a.md": f"---\nhomework: true\npython: a.py\n---\n{text}",
        "a.py": "def draw(seed): return {'n': seed}",
    }
    site = build(write_files(tmp_path / "source", files), tmp_path / "site")
    assert Homework(site, "a").sheet["questions"][0]["variants"] == 5
