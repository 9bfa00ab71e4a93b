"""A slip in an exercise or its dates stops the build, if it would cost marks or show answers."""

import pytest

from tests.grade.hand_ins import HOMEWORK, Homework, graded
from tests.pages import page
from tests.published import attempted, built, cell, exercise

SOUND = "assert double(21) == 42\n"
SOLUTION = "def double(x): return 2 * x"


def doubling(*checks, name="task"):
    return exercise("def double(x): ...", SOLUTION, *checks, name=name)


def with_header(header):
    return doubling(SOUND).replace("::: checks", f"::: checks{header}")


def dated(due):
    return f"---\nhomework: true\nrelease: 2020-02-01 09:00Z\ndue: {due}\n---\n{doubling(SOUND)}"


WITHHELD = "---\nanswers: false\n---\n"
# A lesson, the line of its one error, and how that begins.
SLIPS = {
    "uncalled": (doubling(f"{SOUND}def test(): assert double(4) == 8"), 15, "nothing calls test"),
    "unittest": (doubling(f"{SOUND}class T:\n  def t(x): x.assertTrue(0)"), 15, "nothing calls T"),
    "tuple": (doubling(f"{SOUND}assert (double(4) == 8, 'Try 4')"), 15, "a tuple is always"),
    "generator": (doubling(f"{SOUND}assert (double(x) for x in [1])"), 15, "a generator is"),
    "comma": (doubling(f"{SOUND}assert double(4), 8"), 15, "the number after the comma"),
    "bare": (doubling(f"{SOUND}for x in [1]: double(x) == 2"), 15, "this comparison checks"),
    "nested": (doubling(f"{SOUND}if 1: double(2) == 4, 'Try 2'"), 15, "this comparison checks"),
    "joined": (doubling(f"{SOUND}double(2) == 4 and double(3) == 6"), 15, "this comparison"),
    "close": (doubling(f"{SOUND}np.allclose(double(2), 4)"), 15, "this comparison checks"),
    "every": (doubling(f"{SOUND}(double(x) == x).all()"), 15, "this comparison checks"),
    "method": (doubling(f"{SOUND}assert (double(x) == x).all"), 15, "a method is always"),
    "string": (doubling(f"{SOUND}assert 'double(2) == 4'"), 15, "a string is always"),
    "list": (doubling(f"{SOUND}assert [double(x) == 2 for x in [1]]"), 15, "a list is true"),
    "tag": (cell("x = 1", ":tags: [soluton]"), 1, "warning: the tag 'soluton' has no effect"),
    "late": (cell("# Task\n#| tags: [solution]"), 3, "warning: '#| tags: [solution]' has no"),
    "comment": (doubling("double(1)  # assert"), 12, "these checks have no assert"),
    "language": (doubling(f"{SOUND}```\n```pyhton\n{SOUND}"), 16, "this check would not run"),
    "false": (with_header(" {visible=false}"), 12, "'visible' is on whatever"),
    "title": (with_header(" (hidden)"), 12, "'hidden' has no effect"),
    "below": (with_header("\n{hidden}\n"), 12, "'hidden' has no effect"),
    "points": (with_header(" points=3"), 12, "points= is part of the title"),
    "unclosed": (doubling(SOUND).replace("x\n```\n:::", "x\n:::"), 7, "this code runs on into"),
    "fence": (f"```solution\n{SOLUTION}\n```", 1, "this would be shown as code"),
    "mark": (WITHHELD + cell(f"### BEGIN SOLUTION\n{SOLUTION}"), 5, "this solution would be"),
    "point": (dated("2027-03-08 23.59"), 4, "write a date as"),
    "hours": (dated("2027-03-08 09:00-17:00"), 4, "write a date as"),
    "early": (dated("2020-01-08 09:00Z"), 4, "this is before the release"),
}


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    files = {f"{name}.md": case[0] for name, case in SLIPS.items()}
    return attempted(tmp_path_factory.mktemp("slips"), files, "--no-execute")


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_named(reported, name):
    _, line, cause = SLIPS[name]
    start = f"{name}.md:{line}: {cause}"
    assert [x[: len(start)] for x in reported.problems_of(name)] == [start]


def test_checks_that_do_run_are_left_alone(tmp_path):
    called = f"def test():\n    {SOUND}test()"
    raising = f"{SOUND}try:\n    double(None) < 1\nexcept TypeError:\n    pass"
    raising += (
        "\nimport numpy\ndef less():\n    'a' < 1\nnumpy.testing.assert_raises(TypeError, less)"
    )
    lesson = doubling(called, raising).replace("::: checks", "::: checks Easy cases\nWe try 21.\n")
    assert built(tmp_path, {"a.md": lesson}).problems == []


@pytest.mark.parametrize(
    ("question", "correction"),
    [
        ("::: question {#q answer=2}\nTwo?\n:::", ("=2", "=3")),
        ("::: question {#q}\nTwo?\n\n- [x] 2\n- [ ] 3\n:::", ("[x] 2\n- [ ]", "[ ] 2\n- [x]")),
    ],
)
def test_a_key_that_is_corrected_in_one_translation_gets_a_warning(question, correction, tmp_path):
    files = {"a.md": HOMEWORK + question, "a.ko.md": HOMEWORK + question.replace("Two", "둘")}
    assert built(tmp_path, files).problems == []
    [warning] = built(tmp_path, {"a.md": HOMEWORK + question.replace(*correction)}).problems
    assert "warning: 'q' has another right answer in a.md" in warning


def test_a_student_is_graded_out_of_the_translation_that_they_handed_in(tmp_path):
    question = "::: question {{#{} answer=2 points={}}}\nTwo?\n:::".format
    files = {"a.md": HOMEWORK + question("two", 5), "a.ko.md": HOMEWORK + question("dul", 1)}
    [warning] = built(tmp_path, files).problems
    assert warning.startswith("a.ko.md:1: warning: this homework has other points")
    english = Homework(tmp_path / "site", "a")
    record = page(tmp_path / "site/ko/a.html").select_one("#dul")["data-question"]
    entry = {"response": ["2"], "correct": True, "options": []}
    korean = {f"answer/a/ko/{record}": entry}
    handed_in = {
        "a.json": english.file("A", answers={"two": "2"}),
        "b.json": english.file("B", more=korean, language="ko"),
    }
    rows, _ = graded(tmp_path, handed_in, tmp_path / "source")
    assert [(x["Possible"], x["Percent"]) for x in rows.values()] == [("5", "100"), ("1", "100")]


def test_a_part_without_chapters_gets_a_warning(tmp_path):
    site = built(tmp_path, {"a.md": "A", "site.yml": "outline:\n- part: One\n- a.md"})
    assert [x.partition(";")[0] for x in site.problems] == [
        "site.yml:2: warning: this part is not shown"
    ]
