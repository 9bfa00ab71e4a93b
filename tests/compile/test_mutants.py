"""`check --mutants` names the wrong solutions that pass."""

import re

import pytest

from tests.command import theorylab, write_files
from tests.published import cell, exercise

MEAN = 'import math\n\ndef mean(x, n):\n    """Of 1 + 1."""\n    return sum(x) / n\n\nmean([3], 1)'
WEAK = "assert mean([1, 3], 2) == 2, 'Words'"
STRONG = "assert_matches_solution(mean, lambda rng, size: (rng.random(size), size))"
STARTER = "def mean(x, n): pass"
RUNAWAY = """def grown(n):
    text, rows = "ab", []
    while n > 0:
        text += text
        n -= 1
    while len(rows) < 2:
        spare.append(bytearray(5_000_000))
        rows.append(spare[-1])
    while n < 3:
        n += 1
    return len(text), len(rows), n"""
STATEFUL = "def take():\n    tools.seen.append(1)\n    stock.pop()\n    return min(len(stock), 9)"
ON_HOST = cell("import tkinter", ":tags: [raises-exception]")


def runaway(opening):
    checks = "assert grown(2) == (8, 2, 3)\nassert grown(0) == (2, 2, 3)"
    return opening + cell("spare = []") + exercise("grown = abs", RUNAWAY, checks)


LESSONS = {
    "weak.md": exercise(STARTER, MEAN, WEAK),
    "hidden.md": exercise(STARTER, MEAN, WEAK, ("hidden", STRONG)),
    "withheld.md": "---\nanswers: false\n---\n" + exercise(STARTER, MEAN, ("visible", WEAK)),
    "drawing.md": exercise(STARTER, MEAN, f"import numpy\nnumpy.random.default_rng(0)\n{WEAK}"),
    "declared.md": exercise(
        STARTER,
        MEAN,
        f"{WEAK}\nassert mean([1, 2], 2) == 1.5\n"
        "# equivalent: return sum(x)/2\n# equivalent: return 7",
    ),
    "runaway.md": runaway(""),
    "host.md": runaway(ON_HOST),
    "state.md": cell("import tools\nstock = [1, 2, 3]")
    + exercise("take = int", STATEFUL, "assert take() == 2 and tools.seen == [1]"),
    "logic.md": exercise(
        "both = max",
        "def both(a, b):\n    print(1 + 1)\n    assert a != 2\n    return a and b",
        "assert both(1, 1)\nassert not both(1, 0)",
    ),
    "tools.py": "seen = []\n",
    "unrun.md": "---\nrun: false\n---\n" + exercise(STARTER, MEAN, WEAK),
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    finished = theorylab("check", write_files(tmp_path_factory.mktemp("m"), LESSONS), "--mutants")
    assert finished.returncode == 0, finished.stderr
    return finished


def warnings(finished, name):
    found = re.findall(rf"/{name}\.md:(\d+): warning: (.*)", finished.stderr)
    return [(int(line), cause) for line, cause in found if "tkinter" not in cause]


def passing(finished, name):
    return [re.sub(".* becomes `(.*)`", r"\1", x) for _, x in warnings(finished, name)]


def test_each_mutant_that_passes_is_named_with_its_line(finished):
    start = "the checks of 'task' pass if"
    assert warnings(finished, "weak") == [
        (10, f"{start} `def mean(x, n):` becomes `def mean(x, n): return 2.0`"),
        (12, f"{start} `return sum(x) / n` becomes `return sum(x) / 2`"),
        (12, f"{start} `return sum(x) / n` becomes `return sum(x) // n`"),
    ]


def test_hidden_checks_and_withheld_solutions_take_part(finished):
    assert passing(finished, "hidden") == []
    assert passing(finished, "withheld") == passing(finished, "weak")


def test_checks_may_be_the_first_to_load_a_random_generator(finished):
    assert passing(finished, "drawing") == passing(finished, "weak")


def test_a_declaration_excuses_its_mutant_and_must_have_one(finished):
    cause = "no mutant that passes has this line; correct or remove the comment"
    assert warnings(finished, "declared") == [(23, cause)]
    assert re.search(
        r"\d+ of \d+ mutants fail the checks. Declared equivalent: 1.", finished.stdout
    )


@pytest.mark.parametrize("name", ["runaway", "host"])
def test_endless_loops_and_gluttons_are_caught(finished, name):
    assert passing(finished, name) == [
        "spare.append(bytearray(4999999))",
        "spare.append(bytearray(5000001))",
        "rows.append(spare[-0])",
    ]


def test_each_mutant_starts_from_what_the_earlier_cells_left(finished):
    assert passing(finished, "state") == [
        "return len(stock)",
        "return min(len(stock), 10)",
        "return min(len(stock), 8)",
    ]


def test_conditions_are_changed_but_not_what_is_printed_or_asserted(finished):
    assert passing(finished, "logic") == ["return 1 and b", "return b"]


def test_cells_that_must_not_run_are_not_run(finished):
    assert passing(finished, "unrun") == [
        "no mutants were tried, since the cells are set not to run"
    ]


def test_a_run_that_broke_off_is_made_again_the_next_time(tmp_path):
    marker = tmp_path / "stop"
    stop = f"import os\nif '<mutant>' in repr(mean.__code__) and os.path.exists('{marker}'):"
    lesson = ON_HOST + exercise(STARTER, MEAN, f"{stop} os._exit(1)\n{WEAK}")
    source = write_files(tmp_path / "source", {"a.md": lesson})
    marker.touch()
    assert "no mutants were tried" in theorylab("check", source, "--mutants").stderr
    marker.unlink()
    assert len(passing(theorylab("check", source, "--mutants"), "a")) == 3


def test_a_mutant_that_crashes_the_authors_python_costs_no_other(tmp_path):
    crash = "import os\nif mean([1, 3], 2) == 8: os._exit(1)"
    lesson = ON_HOST + exercise(STARTER, MEAN, f"{crash}\n{WEAK}")
    finished = theorylab("check", write_files(tmp_path, {"a.md": lesson}), "--mutants")
    assert passing(finished, "a") == [
        "def mean(x, n): return 2.0",
        "return sum(x) / 2",
        "return sum(x) // n",
    ]


def test_the_cells_before_a_crash_keep_their_outputs(tmp_path):
    lesson = ON_HOST + cell("import os\nprint(6 * 7, os.getcwd())") + cell("os._exit(1)")
    source = write_files(tmp_path / "source", {"a.md": lesson})
    finished = theorylab("build", source, "--out", tmp_path / "site")
    ((line, cause),) = warnings(finished, "a")
    assert "os._exit" in lesson.split("\n")[line] and "from here on have no output" in cause
    assert "42 /lesson" in (tmp_path / "site/en/a.html").read_text("utf-8")
