"""The figures that the course quotes, and the surprises that it explains."""

import math

import numpy as np
import pytest

from pycore import bounds, coin_flippers, pac_bayes, threshold

pytestmark = pytest.mark.filterwarnings("error")

ERRORS = threshold.error_counts(threshold.REFERENCE_COUNTS)
UNIFORM = pac_bayes.tilted_prior(0)
RISKS = threshold.population_risks(0.1)
FIT = pac_bayes.evaluate(ERRORS, 32, UNIFORM, 10, 0.05)
GIBBS = (FIT.empirical_risk, FIT.kl, 32, 0.05)


def ten_places(value):
    return pytest.approx(value, abs=1e-10)


def test_reference_example():
    assert ERRORS.tolist() == [15, 9, 2, 9, 14, 17]
    assert pac_bayes.gibbs_risk(FIT.posterior, RISKS) == ten_places(0.1418693383)
    assert pac_bayes.gibbs_risk(UNIFORM, RISKS) == ten_places(0.34)
    by_beta = pac_bayes.evaluate_many(ERRORS, 32, UNIFORM, [0, 10, 32], 0.05)
    assert by_beta.bound == ten_places([0.6273491817, 0.4318561285, 0.4020344527])
    assert by_beta.penalty[0] == ten_places(math.log(160) / 32 + 1 / 8)
    least = pac_bayes.objective(FIT.posterior, ERRORS / 32, UNIFORM, 10)
    assert least == pytest.approx(2.174341148, abs=1e-9)


def test_gibbs_bounds():
    assert bounds.grid(*GIBBS) == ten_places(0.4318561285)
    assert bounds.mcallester(*GIBBS) == ten_places(0.4337305714)
    assert bounds.seeger(*GIBBS) == ten_places(0.4027112528)
    assert bounds.seeger(*GIBBS, exact=True) == ten_places(0.3927122411)
    assert bounds.catoni(*GIBBS) == ten_places(0.3398791047)
    assert bounds.thiemann(*GIBBS) == ten_places(0.6131176291)


def test_the_budget_is_the_kl_at_the_seeger_bound():
    budget = bounds.seeger_budget(*GIBBS[1:])
    assert budget == pytest.approx(bounds.binary_kl(FIT.empirical_risk, 0.4027112528), abs=1e-9)
    by_hand = [math.log(400) / 100, (1 + math.log(4000)) / 10_000]
    assert bounds.seeger_budget([0, 1], [100, 10_000], 0.05) == ten_places(by_hand)


def test_single_hypothesis_bounds_and_tails():
    assert bounds.union_upper(2 / 32, 32, 0.05, 6) == ten_places(0.3360042202)
    assert bounds.chernoff_upper(2 / 32, 32, 0.05 / 6) == ten_places(0.2761520450)
    assert bounds.binomial_upper(2, 32, 0.05 / 6) == ten_places(0.2433761665)
    assert bounds.binomial_upper(2, 32, 0.05) == ten_places(0.1839434682)
    assert bounds.kl_upper(0, math.log(20) / 32) == ten_places(0.0893681990)
    assert bounds.binomial_cdf(2, 32, 0.1) == ten_places(0.3666835191)
    assert bounds.binomial_cdf(9, 32, 0.5) == ten_places(0.0100308035)
    assert bounds.hoeffding_tail(32, 0.2) == ten_places(0.0773047404)


def test_the_bound_almost_never_fails_on_six_thresholds_even_when_cheating():
    errors = threshold.error_counts(threshold.sample_counts(32, 0.1, seed=1, samples=10_000))
    fit = pac_bayes.evaluate_many(errors, 32, UNIFORM, 10, 0.05)
    assert np.mean(fit.bound < pac_bayes.gibbs_risk(fit.posterior, RISKS)) < 0.001
    assert np.mean((bounds.grid(errors / 32, 0, 32, 0.05) < RISKS).any(axis=1)) < 0.05 * 6 / 8
    n = np.arange(1, 5000)
    assert np.all(bounds.grid(0, 0, n, 0.05) >= np.sqrt(math.log(160) / (2 * n)))


def test_cheating_among_coin_flippers():
    assert coin_flippers.expected_best_risk(1000, 32) == ten_places(0.2212073023)
    one, below, above, many = coin_flippers.failure_rate([1, 191, 192, 1000], 32, 0.05, "cheating")
    assert one == pytest.approx(1149017 / 2**32, rel=1e-12)
    assert below < 0.05 < above
    assert many == ten_places(0.2347572378)
    assert coin_flippers.failure_rate(1000, 32, 0.05, "honest") == ten_places(0.0001231598)


def test_catoni_goes_from_best_to_worst():
    four = (bounds.grid, bounds.mcallester, bounds.seeger, bounds.catoni)
    fit = pac_bayes.evaluate(np.round(RISKS * 100_000), 100_000, UNIFORM, 10, 0.05)
    large = (fit.empirical_risk, fit.kl, 100_000, 0.05)
    assert min(four, key=lambda bound: bound(*GIBBS)) is bounds.catoni
    assert max(four, key=lambda bound: bound(*large)) is bounds.catoni


def test_the_vote_can_exceed_the_gibbs_bound():
    q, counts = pac_bayes.tilted_prior(math.log(2)), threshold.sample_counts(1000, 0.1, seed=1)
    fit = pac_bayes.evaluate(threshold.error_counts(counts), 1000, q, 0, 0.05)
    assert pac_bayes.gibbs_risk(q, RISKS) == ten_places(0.4555555556)
    assert fit.bound == pytest.approx(0.51, abs=0.03)
    assert threshold.vote_risk(q, 0.1) == ten_places(0.58)
    assert bounds.factor_two(fit.bound) > 1
    assert bounds.tandem_upper(threshold.empirical_tandem_risk(q, counts), 0, 1000, 0.05) > 1


def test_vote_bounds_for_a_uniform_posterior():
    assert bounds.factor_two(pac_bayes.gibbs_risk(UNIFORM, RISKS)) == ten_places(0.68)
    assert bounds.tandem(threshold.tandem_risk(UNIFORM, 0.1)) == pytest.approx(0.5822, abs=5e-5)


def test_the_grid_has_a_floor_and_is_vacuous_on_two_examples():
    assert bounds.grid(0, 0, 10**15, 0.05) == ten_places(math.log(160) / 128)
    assert bounds.seeger(0.1, 1, 10**15, 0.05) == pytest.approx(0.1, abs=1e-6)
    assert (bounds.grid(0, 0, [1, 2, 3], 0.05) > 1).tolist() == [True, True, False]
