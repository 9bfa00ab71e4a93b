"""Students' work stays with its question or its cell, whatever the teacher edits."""

import json
import os
import pty
import random
import re
import shlex
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.command import PROJECT, build, theorylab, write_files
from tests.grade.hand_ins import HOMEWORK, Homework, graded
from tests.grade.term import marking
from tests.published import cell, exercise
from theorylab.model.lesson import Lesson
from theorylab.model.questions import CellPrint
from theorylab.model.sources import LessonFile
from theorylab.questions.lasting_cells import follow_cells

RELEASED = PROJECT / "tests/released/homework"
CHOICE = (
    "::: question {#pick}\nWhich is the capitol?\n\n- [ ] Lyon\n- [x] Paris\n- [ ] Nice\n:::\n\n"
)
NUMBER = "::: question {#sum answer=4}\nWhat is 2 + 2?\n:::\n\n"
QUIZ = HOMEWORK + CHOICE + NUMBER


def edit(file, *pairs):
    text = file.read_text("utf-8")
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    file.write_text(text, "utf-8")


def handed_in(site, slug, surname=""):
    work = Homework(site, slug)
    return {
        "right.json": work.file(
            f"Right{surname}", answers={"pick": work.option("Paris"), "sum": "4"}
        ),
        "wrong.json": work.file(
            f"Wrong{surname}", answers={"pick": work.option("Nice"), "sum": "5"}
        ),
    }


@pytest.fixture(scope="module")
def shared_quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    source = write_files(folder / "source", {"a.md": QUIZ})
    return source, handed_in(build(source, folder / "site", "--no-answers"), "a")


@pytest.fixture
def quiz(shared_quiz, tmp_path):
    """A source that has been set, and what two students handed in."""
    source, files = shared_quiz
    return shutil.copytree(source, tmp_path / "source"), files


def points(rows):
    return {name: row["Points"] for name, row in rows.items()}


@pytest.mark.parametrize("was_built", [True, False])
def test_the_released_homework_earns_its_points_after_a_comment_is_mended(was_built, tmp_path):
    source = shutil.copytree(RELEASED / "content", tmp_path / "content")
    files = {x.name: x.read_bytes() for x in (RELEASED / "handed-in").iterdir()}
    if was_built:
        build(source, tmp_path / "site", "--no-execute")
        assert points(graded(tmp_path, files, source)[0]) == {"Test student": "5"}
    edit(source / "lesson.md", "helpres", "helpers", "the middle value", "the middle one")
    rows, told = graded(tmp_path, files, source)
    assert points(rows) == {"Test student": "5"}
    said = "matched 1 of the students' cells" if was_built else "marked with their edit of a cell"
    assert said in told.stdout + told.stderr
    assert (source / "homework.lock").exists() == was_built


EDITS = {
    "reworded": (("Which is the capitol?", "Where does the government sit?"), ("2", "0")),
    "an option reworded": (("Paris", "In Paris, on the Seine"), ("2", "0")),
    "all options reworded": (("Lyon", "A", "Paris", "B", "Nice", "C"), ("2", "0")),
    "an option added": (("- [ ] Lyon", "- [ ] Metz\n- [ ] Lyon"), ("2", "0")),
    "reordered": (
        (CHOICE + NUMBER, NUMBER + CHOICE, "] Lyon", "] X", "] Nice", "] Lyon", "] X", "] Nice"),
        ("2", "0"),
    ),
    "keys corrected": (("answer=4", "answer=5", "[x]", "[ ]", "[ ] Nice", "[x] Nice"), ("0", "2")),
}


def test_an_edit_keeps_the_answers_and_asks_nothing(tmp_path):
    """Each edit has a lesson, and two students, of its own."""
    slugs = {name: name.replace(" ", "-") for name in EDITS}
    source = write_files(tmp_path / "source", {f"{x}.md": QUIZ for x in slugs.values()})
    site, files, expected = build(source, tmp_path / "site", "--no-answers"), {}, {}
    for name, (pairs, earned) in EDITS.items():
        edit(source / f"{slugs[name]}.md", *pairs)
        work = handed_in(site, slugs[name], f", {name}")
        files |= {f"{name}/{x}": content for x, content in work.items()}
        expected |= {f"Right, {name}": earned[0], f"Wrong, {name}": earned[1]}
    build(source, site, "--strict")
    rows, told = graded(tmp_path, files, source)
    assert (points(rows), told.stderr) == (expected, "")


def test_a_question_can_move_to_another_lesson_and_a_lesson_to_another_file(quiz, tmp_path):
    source, files = quiz
    (source / "a.md").unlink()
    write_files(source, {"b.md": HOMEWORK + CHOICE, "c.md": HOMEWORK + NUMBER})
    build(source, tmp_path / "site")
    rows, told = graded(tmp_path, files, source)
    assert ([rows["Right"][x] for x in ("b/pick", "c/sum")], told.stderr) == (["1", "1"], "")


def test_a_question_whose_id_is_new_keeps_its_answers_when_it_moves(tmp_path):
    question = NUMBER.replace("#sum", "#new")
    source = write_files(tmp_path / "source", {"a.md": HOMEWORK + CHOICE + question})
    work = Homework(build(source, tmp_path / "site"), "a")
    files = {"a.json": work.file("A", answers={"new": "4"})}
    write_files(source, {"a.md": HOMEWORK + CHOICE, "b.md": HOMEWORK + question})
    build(source, tmp_path / "site")
    assert graded(tmp_path, files, source)[0]["A"]["b/new"] == "1"


@pytest.mark.parametrize(("answer", "earned"), [("same", "2"), ("new", "1")])
def test_a_question_that_is_moved_and_reworded_at_once_is_asked_about(
    answer, earned, quiz, tmp_path
):
    source, files = quiz
    moved = NUMBER.replace("What is", "Work out")
    write_files(source, {"a.md": HOMEWORK + CHOICE, "b.md": HOMEWORK + moved})
    stopped = theorylab("build", source, "--out", tmp_path / "site")
    assert stopped.returncode == 1
    assert "the question 'sum' is new here, and 'a' had it in other words" in stopped.stderr
    assert theorylab("settle", source, f"--{answer}").returncode == 0
    build(source, tmp_path / "site")
    assert points(graded(tmp_path, files, source)[0])["Right"] == earned


DOUBTS = {
    "words and key": (("2 + 2", "2 + 3", "answer=4", "answer=5"), ("1", "1"), ("1", "0")),
    "id": (("#sum", "#total"), ("2", "0"), ("1", "0")),
    "option and key": (
        ("Lyon", "Lille", "[x] Paris", "[ ] Paris", "[ ] Nice", "[x] Nice"),
        ("1", "1"),
        ("1", "0"),
    ),
}


@pytest.mark.parametrize("name", DOUBTS)
def test_a_doubt_stops_all_until_the_command_settles_it(name, quiz, tmp_path):
    (source, files), (pairs, if_same, if_new) = quiz, DOUBTS[name]
    edit(source / "a.md", *pairs)
    stopped = theorylab("build", source, "--out", tmp_path / "site")
    refused = theorylab("grade", write_files(tmp_path / "in", files), source, cwd=tmp_path)
    assert (stopped.returncode, refused.returncode, refused.stderr) == (1, 1, stopped.stderr)
    unsettled = (source / "homework.lock").read_bytes()
    for answer, earned in {"same": if_same, "new": if_new}.items():
        write_files(source, {"homework.lock": unsettled})
        command = re.search(rf"theorylab (settle .*={answer}) ", stopped.stderr)[1]
        assert theorylab(*shlex.split(command)).returncode == 0, answer
        build(source, tmp_path / "site", "--strict")
        rows, _ = graded(tmp_path, files, source)
        assert tuple(points(rows).values()) == earned, answer
        assert ("matches nothing" in rows["Right"]["Notes"]) == (answer == "new")


def test_a_lesson_that_is_renamed_and_edited_at_once_is_asked_about(tmp_path):
    text = QUIZ + cell("# helpres") + exercise("x = 0", "x = 3", "assert x == 3")
    source = write_files(tmp_path / "source", {"a.md": text})
    work = Homework(build(source, tmp_path / "site", "--no-execute"), "a")
    files = {"a.json": work.file("A", answers={"sum": "4"}, code={0: "k = 3", "task": "x = k"})}
    edit((source / "a.md").rename(source / "b.md"), "helpres", "helpers", "What is", "Give")
    assert "b.md:1: this lesson is new" in theorylab("check", source, "--no-execute").stderr
    assert theorylab("settle", source, "b.md:1=same").returncode == 0
    assert points(graded(tmp_path, files, source)[0]) == {"A": "2"}


@pytest.mark.parametrize("after", ["Who Why How", "How", "How Why"])
def test_questions_that_are_numbered_again_are_asked_about(after, tmp_path):
    def numbered(prompts):
        questions = (f"::: question {{#q{n} written}}\n{x}?\n:::\n" for n, x in enumerate(prompts))
        return write_files(tmp_path / "source", {"a.md": HOMEWORK + "".join(questions)})

    build(numbered(["Why", "How"]), tmp_path / "site")
    told = theorylab("check", numbered(after.split()))
    assert told.returncode == 1
    for n in range(min(2, len(after.split()))):
        assert f"the question 'q{n}' seems to have been renumbered" in told.stderr


def test_an_option_that_was_removed_is_not_the_one_that_is_added_later(quiz, tmp_path):
    source, files = quiz
    for pair in [("- [ ] Nice\n", ""), ("[x] Paris", "[ ] Paris\n- [x] Bonn")]:
        edit(source / "a.md", *pair)
        build(source, tmp_path / "site")
    assert graded(tmp_path, files, source)[0]["Wrong"]["To mark"] == "pick"


@pytest.mark.parametrize("builds_between", [False, True])
def test_options_that_are_reworded_and_moved_never_swap_marks(builds_between, quiz, tmp_path):
    source, files = quiz
    edit(source / "a.md", "Paris", "Paris, France", "Nice", "Nice, France")
    if builds_between:
        build(source, tmp_path / "site")
    edit(source / "a.md", "[x] Paris", "[ ] Other", "[ ] Nice", "[x] Paris", "Other", "Nice")
    assert theorylab("settle", source, "--same").returncode == 0
    rows, _ = graded(tmp_path, files, source)
    marks = [(rows[name]["pick"], rows[name]["To mark"]) for name in ("Right", "Wrong")]
    assert marks == ([("1", ""), ("0", "")] if builds_between else [("", "pick")] * 2)


@pytest.mark.parametrize(
    ("pairs", "mark"),
    [(("- [x] Nice\n", "", "#pick", "#pick multiple"), "1"), (("Nice", "Nizza\n- [ ] Bern"), "")],
)
def test_part_of_an_answer_is_marked_only_if_the_rest_was_removed(pairs, mark, tmp_path):
    source = write_files(tmp_path / "source", {"a.md": QUIZ.replace("[ ] Nice", "[x] Nice")})
    work = Homework(build(source, tmp_path / "site"), "a")
    chosen = {"response": [work.option("Paris"), work.option("Nice")]}
    files = {"a.json": work.file("A", answers={"pick": chosen})}
    edit(source / "a.md", *pairs)
    assert theorylab("settle", source, "--same").returncode == 0
    assert graded(tmp_path, files, source)[0]["A"]["pick"] == mark


def choice(options, more=""):
    """`options` are separated by commas, and the right one starts with a star."""
    items = "".join(f"- [{' x'['*' in x]}] {x.lstrip('*')}\n" for x in options.split(","))
    return f"{HOMEWORK}::: question {{#pick {more}}}\nWhich?\n\n{items}:::\n"


# The options when the student chose B, the options before and after that, and the mark.
HISTORIES = {
    "undone": (["*a,b", "*A,B"], "B,*A", ["*a,b"], "0"),
    "undone, right": (["*b,a", "*B,A"], "A,*B", ["*b,a"], "1"),
    "replaced": ([], "B,*A,C", ["*A,C,D", "A,C,*D"], ""),
    "the key added": ([], "B,*A,C", ["*D,A,C"], ""),
}


@pytest.mark.parametrize("name", HISTORIES)
def test_an_answer_follows_its_option_or_is_left_to_the_teacher(name, tmp_path):
    before, answered, after, mark = HISTORIES[name]
    source = tmp_path / "source"
    for options in [*before, answered, *after]:
        write_files(source, {"a.md": choice(options)})
        assert theorylab("settle", source, "--same").returncode == 0
        work = Homework(build(source, tmp_path / "site"), "a")
        if options == answered:
            files = {"a.json": work.file("S", answers={"pick": work.option("B")})}
    row = graded(tmp_path, files, source)[0]["S"]
    assert (row["pick"], row["To mark"]) == (mark, "" if mark else "pick")


def test_a_second_tick_is_asked_about_since_it_fails_every_earlier_answer(quiz):
    source, _ = quiz
    edit(source / "a.md", "[ ] Nice", "[x] Nice")
    told = theorylab("check", source)
    assert (told.returncode, "every answer that chose only one" in told.stderr) == (1, True)


def test_options_can_be_reordered_after_was_has_named_them(tmp_path):
    source = write_files(tmp_path / "source", {"a.md": choice("*A,B")})
    work = Homework(build(source, tmp_path / "site"), "a")
    files = {f"{x}.json": work.file(x, answers={"pick": work.option(x)}) for x in "AB"}
    stamp = work.page.select_one("form#pick")["data-question"].partition("/")[2]
    was = f"{stamp}:{work.option('B')}:{work.option('A')}"
    for options, more in [("b,*a", ""), ("*a,b", ""), ("*a,b", " h00000000:00000001:00000002")]:
        write_files(source, {"a.md": choice(options, f'was="{was}{more}"')})
        assert theorylab("settle", source, "--same").returncode == 0
        build(source, tmp_path / "site")
        assert points(graded(tmp_path, files, source)[0]) == {"A": "1", "B": "0"}


@pytest.mark.parametrize(
    ("first", "second", "advice"),
    [
        (("#sum", "#total"), ("::: q", NUMBER.replace("2 + 2", "9") + "::: q"), "another id"),
        (("Paris", "Paris, France"), ("- [ ] Nice", "- [ ] Nice\n- [ ] Paris"), "differently"),
    ],
)
def test_a_name_that_stored_answers_use_is_not_given_to_another(first, second, advice, quiz):
    source, _ = quiz
    edit(source / "a.md", *first)
    theorylab("settle", source, "--same")
    build(source, source.with_name("site"))
    text = (source / "a.md").read_text().replace(*second, 1)
    told = theorylab("check", write_files(source, {"a.md": text}))
    assert (told.returncode, told.stderr.strip().endswith(advice)) == (1, True)


def test_an_exercise_cannot_take_the_id_that_another_had(tmp_path):
    task = exercise("x = 0", "x = 3", "assert x == 3", name="e")
    source = write_files(tmp_path / "source", {"a.md": HOMEWORK + task})
    build(source, tmp_path / "site", "--no-execute")
    edit(source / "a.md", "#e", "#first")
    assert theorylab("settle", source, "--same").returncode == 0
    build(source, tmp_path / "site", "--no-execute")
    text = (source / "a.md").read_text() + task.replace("x =", "x = y =", 1)
    told = theorylab("check", write_files(source, {"a.md": text}), "--no-execute")
    assert (told.returncode, "work on 'a/first' is still stored" in told.stderr) == (1, True)


def test_an_answer_that_no_longer_fits_is_left_to_the_teacher_under_any_name(tmp_path):
    written = NUMBER.replace("answer=4", "written")
    source = write_files(tmp_path / "source", {"a.md": HOMEWORK + CHOICE + written})
    work = Homework(build(source, tmp_path / "site"), "a")
    files = {"a.json": work.file("A", answers={"pick": work.option("Nice"), "sum": "It is 4."})}
    for pairs in [("#pick", "#choose", "written", "answer=4"), ("- [ ] Nice\n", "")]:
        edit(source / "a.md", *pairs)
        assert theorylab("settle", source, "--same").returncode == 0
        build(source, tmp_path / "site")
    assert graded(tmp_path, files, source)[0]["A"]["To mark"] == "choose | sum"
    with marking(tmp_path, source) as address, urlopen(f"{address}0") as response:
        assert "it chose option 3 of an earlier version" in response.read().decode()


def test_no_stamp_of_a_key_is_published_after_a_build_with_the_answers(tmp_path):
    source, site = write_files(tmp_path / "source", {"a.md": NUMBER}), tmp_path / "site"
    before = (build(source, site, "--no-answers") / "en/a.html").read_bytes()
    build(source, site)
    assert (build(source, site, "--no-answers") / "en/a.html").read_bytes() == before


def test_at_a_terminal_the_build_asks_once(quiz, tmp_path):
    source, _ = quiz
    edit(source / "a.md", "#sum", "#total")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"perhaps\nsame\n")
    command = [sys.executable, "-m", "theorylab", "build", source, "--out", tmp_path / "site"]
    subprocess.run(command, stdin=terminal, stdout=terminal, check=True, timeout=300)
    assert "is worded as 'sum' was" in os.read(keyboard, 4000).decode()
    for end in (keyboard, terminal):
        os.close(end)
    assert theorylab("check", source).returncode == 0


def test_settling_all_at_once_and_what_it_refuses(quiz):
    source, _ = quiz
    edit(source / "a.md", "#sum", "#total")
    assert "'maybe' is not one of same, new" in theorylab("settle", source, "a.md:12=maybe").stderr
    assert theorylab("settle", source, "--new").returncode == 0
    assert "nothing is in doubt at a.md:12" in theorylab("settle", source, "a.md:12=same").stderr
    edit(source / "a.md", "#total", "#all")
    assert theorylab("settle", source, "--same").returncode == 0
    assert '"former": ["a/total"]' in (source / "homework.lock").read_text()


def test_a_cell_keeps_its_id_when_its_lesson_is_removed_and_put_back(tmp_path):
    text = HOMEWORK + cell("a = 0") + exercise("x = 0", "x = 3", "assert x == 3", name="e")
    source = write_files(tmp_path / "source", {"a.md": text})
    work = Homework(build(source, tmp_path / "site", "--no-execute"), "a")
    (source / "a.md").unlink()
    other = HOMEWORK + exercise("y = 0", "y = 1", "assert y", name="other")
    for files in ({"b.md": other}, {"a.md": text}):
        build(write_files(source, files), tmp_path / "site", "--no-execute")
    assert Homework(tmp_path / "site", "a").sheet["cells"] == work.sheet["cells"]


def test_only_homework_has_a_lock_file_and_a_damaged_one_is_refused(tmp_path):
    source = write_files(tmp_path / "source", {"a.md": CHOICE})
    build(source, tmp_path / "site")
    assert [x.name for x in source.iterdir()] == ["a.md"]
    site = build(source, tmp_path / "site", "--no-answers")
    assert not list(site.rglob("*.lock"))
    lock = source / "homework.lock"
    for content, cause in [
        (
            lock.read_text().replace("\n", "\n<<<<<<< ours\n", 1),
            "homework.lock:2: this is not valid",
        ),
        (lock.read_text().replace('"pick"', "7"), "is damaged"),
    ]:
        lock.write_text(content)
        assert cause in theorylab("build", source, "--out", site).stderr
        assert lock.read_text() == content


def test_edited_cells_are_asked_about_unless_a_notebook_gives_them_ids(tmp_path):
    def notebook(*cells):
        made = [{"cell_type": "code", "id": x, "source": y, "metadata": {}} for x, y in cells]
        return json.dumps({"cells": [{"cell_type": "markdown", "source": QUIZ}, *made]})

    task = exercise("x = 0", "x = 3", "assert x == 3", name="e")
    files = {"a.md": HOMEWORK + cell("a = 0") + cell("b = 0") + task}
    source = write_files(tmp_path / "source", files | {"n.ipynb": notebook(("p", "1"), ("q", "2"))})
    site = build(source, tmp_path / "site", "--no-execute")
    work = Homework(site, "a").file("A", code={0: "a = 1", 1: "b = a + 1", "e": "x = a + b"})
    edit(source / "a.md", "a = 0", "b = 7", "b = 0", "a = 7")
    write_files(source, {"n.ipynb": notebook(("q", "20"), ("p", "10"))})
    said = theorylab("check", source, "--no-execute").stderr
    assert (said.count("this cell is not one"), "n.ipynb" in said) == (2, False)
    assert theorylab("settle", source, "--same").returncode == 0
    assert points(graded(tmp_path, {"a.json": work}, source)[0]) == {"A": "1"}


@pytest.mark.parametrize("seed", range(20))
def test_after_any_one_change_a_cell_keeps_its_id(seed):
    chance, file = random.Random(seed), LessonFile("a.md", "a", "a", "en")
    cells = [(f"cell {n}", f"code{n}") for n in range(5)]
    rows, ids = [], {}
    for turn in range(12):
        prints = [CellPrint(code, n, "", code, "", True) for n, (_, code) in enumerate(cells)]
        rows = follow_cells(rows, [Lesson(file, cell_prints=prints)], pytest.fail)
        for (name, _), row in zip(cells, rows, strict=False):
            assert ids.setdefault(name, row.id) == row.id
        assert len(set(ids.values())) == len(ids)
        place, change = chance.randrange(len(cells)), chance.choice(["edit", "move", "add", "cut"])
        if change == "edit":
            cells[place] = cells[place][0], f"edited{turn}"
        elif change == "move":
            cells.insert(chance.randrange(len(cells)), cells.pop(place))
        elif change == "add" or len(cells) == 1:
            cells.insert(place, (f"added {turn}", f"added{turn}"))
        else:
            del cells[place]


@pytest.mark.parametrize(
    ("was", "cause"),
    [("yesterday", "is not a value"), ("00000000:+11111111:22222222", "other options or right")],
)
def test_a_was_that_cannot_be_right_is_an_error(tmp_path, was, cause):
    source = write_files(tmp_path, {"a.md": CHOICE.replace("#pick", f"#pick was={was}")})
    finished = theorylab("check", source)
    assert (finished.returncode, "a.md:1: " in finished.stderr) == (1, True)
    assert cause in finished.stderr
