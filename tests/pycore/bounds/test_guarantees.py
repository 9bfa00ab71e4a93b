"""Failure probabilities by exact enumeration, and the facts that the bounds rest on."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from pycore import bounds, pac_bayes, threshold

pytestmark = pytest.mark.filterwarnings("error")

GIBBS_BOUNDS = [
    bounds.grid,
    bounds.mcallester,
    bounds.seeger,
    lambda *arguments: bounds.seeger(*arguments, exact=True),
    bounds.catoni,
    bounds.thiemann,
]


@pytest.mark.parametrize("n", [1, 2, 7, 40])
@pytest.mark.parametrize("delta", [0.001, 0.05, 0.5])
def test_bounds_for_one_classifier_cover_every_risk(n, delta):
    k = np.arange(n + 1)

    def worst_failure_rate(uppers):
        risks = np.minimum(uppers + 1e-12, 1)[:, None]
        return (stats.binom.pmf(k, n, risks) * (uppers < risks)).sum(axis=1).max()

    exact = worst_failure_rate(bounds.binomial_upper(k, n, delta))
    assert delta * (1 - 1e-6) < exact <= delta
    for upper in (bounds.chernoff_upper, bounds.hoeffding_upper):
        assert worst_failure_rate(upper(k / n, n, delta)) <= delta
    for upper in GIBBS_BOUNDS:
        assert worst_failure_rate(upper(k / n, 0, n, delta)) <= delta


@pytest.mark.parametrize("upper", GIBBS_BOUNDS)
def test_gibbs_bounds_cover_a_posterior_chosen_from_the_data(upper):
    n, delta, risks = 12, 0.5, [0.5, 0.55, 0.6, 0.65]
    errors = np.array(list(itertools.product(range(n + 1), repeat=len(risks))))
    chance = stats.binom.pmf(errors, n, risks).prod(axis=1)
    fit = pac_bayes.evaluate_many(errors, n, [1, 1, 1, 1], 50, delta)
    failed = upper(fit.empirical_risk, fit.kl, n, delta) < fit.posterior @ risks
    assert 0 < chance[failed].sum() <= delta


def test_vote_bounds_hold_for_every_posterior():
    q = np.random.default_rng(0).dirichlet([0.3] * 6, 2000)
    for noise in (0, 0.1, 0.5):
        vote = threshold.vote_risk(q, noise)
        gibbs = pac_bayes.gibbs_risk(q, threshold.population_risks(noise))
        assert np.all(vote <= bounds.factor_two(gibbs))
        assert np.all(vote <= bounds.tandem(threshold.tandem_risk(q, noise)))


def test_tandem_bound_pays_twice_the_kl():
    upper = bounds.tandem_upper(0.05, 1.5, 400, 0.05) / 4
    spent = stats.entropy([0.05, 0.95], [upper, 1 - upper])
    assert upper > 0.05
    assert 400 * spent == pytest.approx(3 + math.log(40 / 0.05))


@pytest.mark.parametrize("n", [*range(1, 9), 32, 300])
def test_xi_is_at_most_two_root_n_even_below_eight(n):
    xi = Fraction(sum(math.comb(n, k) * k**k * (n - k) ** (n - k) for k in range(n + 1)), n**n)
    assert xi**2 <= 4 * n
    assert bounds.xi(n) == pytest.approx(float(xi), rel=1e-13)


def test_xi_follows_its_asymptote():
    n = np.array([10**5, 10**6])
    assert bounds.xi(n) == pytest.approx(np.sqrt(np.pi * n / 2) + 2 / 3, rel=1e-6)


def test_thiemann_picks_its_best_lambda():
    others = bounds.thiemann(0.2, 1, 50, 0.05, np.linspace(0.001, 1.999, 2000))
    assert 0 <= others.min() - bounds.thiemann(0.2, 1, 50, 0.05) < 1e-6


def test_tails_and_occam_by_hand():
    assert bounds.markov_tail(3, [6, 2]).tolist() == [0.5, 1.5]
    assert bounds.occam_upper(0.1, 50, math.exp(-1), math.exp(-3)) == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("size", "failure"),
    [
        (bounds.hoeffding_sample_size, lambda n: 1000 * math.exp(-2 * n * 0.1**2)),
        (bounds.realizable_sample_size, lambda n: 1000 * math.exp(-n * 0.1)),
        (bounds.agnostic_sample_size, lambda n: 2000 * math.exp(-2 * n * 0.05**2)),
    ],
)
def test_sample_sizes_are_the_least_that_suffice(size, failure):
    n = size(0.1, 0.05, 1000)
    assert type(n) is int
    assert failure(n) <= 0.05 < failure(n - 1)
