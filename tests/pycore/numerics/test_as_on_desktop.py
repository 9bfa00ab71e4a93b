"""Jupyter, with the host's numpy, judges what a cell prints, warns of and raises."""

from contextlib import closing

import pytest

from tests.distribution import write_distribution
from tests.pycore.numerics import generated
from tests.pycore.numerics.judge import SEOUL, cases_in, in_browser, in_jupyter
from theorylab.model.needs import Needs
from theorylab.runtime import prepare

# One namespace serves them all, and the last case hides Python's own names.
CELLS = {
    "generated": generated.expressions(seed=1, count=500),
    "time zones": [f"{SEOUL}str(there)"],
    "floats": cases_in("floats.txt"),
    "integers": cases_in("integers.txt"),
}
MEANT_TO_RAISE = {"", "FloatingPointError", "RuntimeWarning", "LinAlgError"}


@pytest.fixture(scope="module")
def jupyter():
    """The outcomes of each kind of cell."""
    outcomes = iter(in_jupyter([cell for cells in CELLS.values() for cell in cells]))
    return {kind: [next(outcomes) for _ in cells] for kind, cells in CELLS.items()}


def differences(python, jupyter, *kinds):
    cells = [cell for kind in kinds for cell in CELLS[kind]]
    expected = [outcome for kind in kinds for outcome in jupyter[kind]]
    assert {outcome["raised"] for outcome in expected} <= MEANT_TO_RAISE
    found = in_browser(python, cells)
    return [each for each in zip(cells, found, expected, strict=True) if each[1] != each[2]]


@pytest.mark.parametrize("kind", ["generated", "floats", "integers"])
def test_each_cell_does_what_it_does_in_jupyter(python, jupyter, kind):
    assert differences(python, jupyter, kind) == []


def test_a_distribution_does_so_too_with_its_time_zones(jupyter, tmp_path):
    imports = frozenset({"pycore.cells", "mpmath", "zoneinfo"})
    needs = Needs(imports, pyodide=str(write_distribution(tmp_path / "pyodide")))
    with closing(prepare(needs).process()) as python:
        assert differences(python, jupyter, "time zones", "floats", "integers") == []
