"""The build warns of an experiment whose live results would contradict the page."""

import pytest

from tests.published import built

EXPERIMENT = "::: experiment show\n:::\n"


@pytest.mark.parametrize(
    ("shared", "result", "warnings"),
    [
        ("rng = np.random.default_rng(0)", "rng.random()", 1),
        ("np.random.seed(0)", "np.random.rand()", 1),
        ("data = np.ones(2)", "np.add(data, 1, out=data).sum()", 1),
        ("log = []", "log.append(1) or 1", 0),
        ("", "np.random.seed(0) or np.random.rand()", 0),
    ],
)
def test_a_result_that_depends_on_earlier_runs(shared, result, warnings, tmp_path):
    code = f"import numpy as np\n{shared}\ndef show(on: bool = True): return {{'n': {result}}}"
    problems = built(tmp_path, {"a.md": EXPERIMENT, "a.py": code}).problems
    assert ["a.md:1: warning: a second run" in x for x in problems] == [True] * warnings


def test_a_try_whose_computed_number_is_not_the_browsers(tmp_path):
    code = "import sys\ndef show(on: bool = False): return {'n': on * len(sys.platform)}"
    tries = "::: try A {on=true}\nLook.\n:::\n::: try B {on=true}\n{{ show(True)['n'] }}\n:::\n"
    lesson = f":::: experiment show\n{tries}::::"
    [warning] = built(tmp_path, {"a.md": lesson, "a.py": code}).problems
    assert "warning: with the settings of try 2, results differ: 'n'" in warning
