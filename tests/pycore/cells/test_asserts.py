"""What a reader is told about a failed check."""

import pytest

from pycore.cells.asserts import run_asserts

HELPERS = """import numpy as np
def assert_between(x, low, high): assert low < x < high
def assert_close(label, got, expected): assert got == expected
def assert_equal(got, expected): assert got == expected
assert f(5)
"""


@pytest.mark.parametrize(
    ("check", "told"),
    [
        ("assert_equal(f(1), 3)", {"call": "f(1)", "got": "2", "expected": "3"}),
        ("assert_between(f(1), 3, 4)", {"call": "f(1)"}),
        ("assert_close('one', f(1), 3)", {"call": "f(1)"}),
        ("np.testing.assert_raises(ValueError, f, 1)", {}),
    ],
)
def test_no_argument_is_passed_off_as_the_expected_value(check, told):
    scope = {"f": lambda x: 2 * x}
    share, (_, failed) = run_asserts(HELPERS + check, "<checks>", scope, {"f"}, stops_early=False)
    assert (share, {x: failed[x] for x in ("call", "got", "expected") if x in failed}) == (
        0.5,
        told,
    )
