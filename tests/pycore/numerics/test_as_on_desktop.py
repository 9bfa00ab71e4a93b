"""Jupyter, with the host's numpy, judges what a cell prints, warns of and raises."""

import pytest

from tests.pycore.numerics import generated
from tests.pycore.numerics.judge import cases_in, in_browser, in_jupyter

# One namespace serves them all, and the last case hides Python's own names.
CELLS = {
    "generated": generated.expressions(seed=1, count=500),
    "floats": cases_in("floats.txt"),
    "integers": cases_in("integers.txt"),
}
MEANT_TO_RAISE = {"", "FloatingPointError", "RuntimeWarning", "LinAlgError"}


@pytest.mark.parametrize("kind", CELLS)
def test_each_cell_does_what_it_does_in_jupyter(python, kind):
    cells = CELLS[kind]
    expected = in_jupyter(cells)
    assert {outcome["raised"] for outcome in expected} <= MEANT_TO_RAISE
    found = in_browser(python, cells)
    assert [each for each in zip(cells, found, expected, strict=True) if each[1] != each[2]] == []
