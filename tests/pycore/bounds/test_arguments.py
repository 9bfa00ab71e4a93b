import inspect
import math

import numpy as np
import pytest

from pycore import bounds, coin_flippers, pac_bayes, threshold

pytestmark = pytest.mark.filterwarnings("error")

SIX = [1, 2, 3, 4, 5, 6]
# Each argument's name, with one valid value and then invalid ones.
ARGUMENTS = {
    "beta": (10, -1, math.inf),
    "bits": (8, -1, math.inf),
    "budget": (0.1, -1e-9),
    "c": (1, 0),
    "counts": (threshold.REFERENCE_COUNTS, SIX, [[1, -1]] * 5, [[1, 0.5]] * 5),
    "bound": (0.5,),
    "decimals": (2, -1, 1.5),
    "delta": (0.05, 0, 1, -0.1),
    "empirical_risk": (0.1, -0.1, 1.1),
    "epsilon": (0.1, -0.1),
    "errors": (SIX, [33] * 6, [-1] * 6, [0.5] * 6, [1, 2, math.nan, 4, 5, 6], [[1], [1, 2]]),
    "gibbs_risk": (0.1, -0.1),
    "hypotheses": (6, 0, 1.5),
    "k": (2, -1, 0.5, 33),
    "kl": (1, -0.1),
    "lam": (1, 0, 3),
    "level": (1, 0),
    "log_ratio": (-1, math.inf),
    "m": (10, 0, 1.5),
    "mean": (1, -1),
    "moment": (1, -1, math.inf),
    "n": (32, 0, -1, 32.5, math.inf),
    "n_prior": (8, -1, 32),
    "noise": (0.1, -0.1, 1.1, [0.1, 0.2]),
    "p": (0.1, -0.1, 1.1),
    "posterior": (SIX, [0] * 6, [-1, *SIX[1:]], [1, 1], 1),
    "prior": ([0.1] * 6, [0] + [0.1] * 5, [-0.1] * 6, [math.inf] * 6),
    "q": (0.1, -0.1, 1.1),
    "risks": ([0.1] * 6, [1.1] * 6, [0.1] * 5),
    "samples": (2, 0, 1.5),
    "seed": (1, -1, 1.5),
    "tandem_risk": (0.1, 1.1),
    "tilt": (1, math.inf),
    "trials": (2, 0, 1.5),
}
# These functions give a name another meaning.
OWN_ARGUMENTS = {
    "second_moment": {"empirical_risk": (7, -0.1), "lam": (100, 0, math.inf)},
    "two_part_bits": {"counts": (SIX, [1, -1], [0.5], [SIX], 3)},
}
FUNCTIONS = [
    function
    for module in (bounds, coin_flippers, pac_bayes, threshold)
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if name in getattr(module, "__all__", ())
    or (function.__module__ == module.__name__ and not name.startswith("_"))
]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_every_invalid_argument_is_named(function):
    names = [name for name in inspect.signature(function).parameters if name != "exact"]
    arguments = ARGUMENTS | OWN_ARGUMENTS.get(function.__name__, {})
    valid = {name: arguments[name][0] for name in names}
    if "prior" in valid and function.__module__ == coin_flippers.__name__:
        valid["prior"] = "held_out"
    function(**valid)
    for name in names:
        for invalid in (*arguments[name][1:], math.nan, np.ma.masked, [], "1"):
            with pytest.raises(ValueError, match=rf"^{name} |\b{name} .*equal lengths"):
                function(**{**valid, name: invalid})


def test_unequal_lengths_name_both_arguments():
    with pytest.raises(ValueError, match="errors and prior must have equal lengths, got 6 and 1"):
        pac_bayes.evaluate(SIX, 32, [1], 10, 0.05)
    with pytest.raises(ValueError, match=r"q \(2,\), budget \(3,\)"):
        bounds.kl_upper([0.1, 0.2], [1, 2, 3])


def test_evaluate_takes_one_sample_and_one_setting():
    with pytest.raises(ValueError, match="errors must be a flat list"):
        pac_bayes.evaluate([SIX, SIX], 32, SIX, 10, 0.05)
    with pytest.raises(ValueError, match="beta must be one number"):
        pac_bayes.evaluate(SIX, 32, SIX, [1, 2], 0.05)


def test_a_table_of_losses_is_not_taken_for_counts():
    losses = np.random.default_rng(1).random((5000, 20)) < np.linspace(0.05, 0.5, 20)
    with pytest.raises(ValueError, match=r"0/1 losses.*certify\(losses\).*losses\.sum\(axis=0\)"):
        pac_bayes.evaluate_many(losses, 5000, np.ones(20), 100, 0.05)
    with pytest.warns(UserWarning, match="0/1 losses"):
        pac_bayes.evaluate_many(losses[:100, :3], 100, np.ones(3), 100, 0.05)


def test_losses_in_other_shapes_are_not_taken_for_counts():
    losses = np.tile(np.arange(1000)[:, None] % 10 < 4, (1, 50))
    with pytest.raises(ValueError, match="0/1 losses"):
        pac_bayes.evaluate_many(losses, 1000, np.ones((1, 50)), [10], 0.05)
    for errors in (losses[:, 0], losses.T):
        with pytest.warns(UserWarning, match="0/1 losses"):
            pac_bayes.evaluate_many(errors, 1000, np.ones(1000), 10, 0.05)


def test_a_column_of_hypotheses_is_refused():
    with pytest.raises(ValueError, match="prior must be a row"):
        pac_bayes.kl_divergence([[0.98], [0.01], [0.01]], [[1], [1], [1]])
    with pytest.raises(ValueError, match="prior must be a row"):
        pac_bayes.evaluate_many([[40], [50]], 100, [[1], [1]], 10, 0.05)


def test_a_number_that_no_float_holds_is_called_too_large():
    with pytest.raises(ValueError, match="hypotheses is too large"):
        bounds.union_upper(0.1, 10_000, 0.05, 2**2000)


def test_rounding_up_never_lowers_a_bound():
    values = np.random.default_rng(0).random(2000)
    assert all((bounds.round_up(values, decimals) >= values).all() for decimals in range(22))


def test_counts_that_happen_to_be_small_are_taken():
    one_by_one = pac_bayes.evaluate([0, 1], 200, [1, 1], 10, 0.05).bound
    for rows, n, beta in ((199, 200, 10), (200, [200] * 200, 10), (200, 200, [10] * 200)):
        fit = pac_bayes.evaluate_many([[0, 1]] * rows, n, [1, 1], beta, 0.05)
        assert fit.bound == pytest.approx([one_by_one] * rows)
