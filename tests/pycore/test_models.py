import itertools

import numpy as np
import pytest
from scipy import stats

from pycore import bounds, coin_flippers, threshold

pytestmark = pytest.mark.filterwarnings("error")


def test_counts_agree_with_single_examples():
    counts = threshold.sample_counts(200, 0.3, seed=4)
    examples = [cell for cell, times in np.ndenumerate(counts) for _ in range(times)]
    wrong = np.array([[(x >= t) != y for t in range(6)] for x, y in examples], dtype=int)
    q = np.array([0.1, 0.2, 0.3, 0, 0.15, 0.25])
    assert len(examples) == 200
    assert np.array_equal(threshold.error_counts(counts), wrong.sum(axis=0))
    assert np.array_equal(threshold.joint_error_counts(counts), wrong.T @ wrong)
    assert threshold.empirical_tandem_risk(q, counts) == pytest.approx(np.mean((wrong @ q) ** 2))


@pytest.mark.parametrize("noise", [0, 0.1, 0.5, 1])
def test_a_huge_sample_shows_the_population(noise):
    n = 10**8
    counts = threshold.sample_counts(n, noise, seed=1)
    joint = threshold.population_joint_risks(noise)
    assert joint.diagonal() == pytest.approx(threshold.population_risks(noise))
    assert threshold.joint_error_counts(counts) / n == pytest.approx(joint, abs=3e-4)
    assert threshold.tandem_risk([1] * 6, noise) == pytest.approx(joint.mean())


def test_a_seed_fixes_the_sample():
    one = threshold.sample_counts(1000, 0.1, seed=7)
    many = threshold.sample_counts(1000, 0.1, seed=7, samples=3)
    assert np.array_equal(many[0], one)
    assert not np.array_equal(many[1], one)
    assert not np.array_equal(threshold.sample_counts(1000, 0.1, seed=8), one)


def test_the_parts_of_a_split_are_independent():
    parts = threshold.sample_split(65, 32, 0.1, seed=1, samples=5000)
    assert [set(part.sum(axis=(1, 2))) for part in parts] == [{32}, {33}]
    first, second = (threshold.error_counts(part)[:, 2] for part in parts)
    assert abs(stats.pearsonr(first, second).statistic) < 0.05


def test_a_tied_vote_predicts_one():
    assert threshold.vote_predictions([1] * 6).tolist() == [0, 0, 1, 1, 1]
    assert threshold.vote_risk([[1, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 1.001]], 0.1) == pytest.approx(
        [0.42, 0.58]
    )


@pytest.mark.parametrize(("prior", "kl"), [("honest", np.log(3)), ("cheating", 0)])
def test_coin_flippers_by_enumeration(prior, kl):
    errors = np.array(list(itertools.product(range(17), repeat=3)))
    chance, best = stats.binom.pmf(errors, 16, 0.5).prod(axis=1), errors.min(axis=1) / 16
    rate = chance[bounds.grid(best, kl, 16, 0.5) < 0.5].sum()
    assert coin_flippers.failure_rate(3, 16, 0.5, prior) == pytest.approx(rate)
    assert coin_flippers.expected_best_risk(3, 16) == pytest.approx(chance @ best)


def test_a_held_out_prior_fails_like_one_fixed_coin():
    k = np.arange(25)
    rate = stats.binom.pmf(k, 24, 0.5)[bounds.grid(k / 24, 0, 24, 0.05) < 0.5].sum()
    rates = coin_flippers.failure_rate([1, 10**9], 32, 0.05, "held_out", n_prior=8)
    assert rates == pytest.approx([rate, rate])
    assert 0 < rate < 0.05


@pytest.mark.parametrize("prior", coin_flippers.PRIORS)
@pytest.mark.parametrize(("m", "n"), [(1, 1), (50, 32), (10**12, 20), (100, 100_000)])
def test_simulation_matches_the_exact_failure_rate(prior, m, n):
    trials = coin_flippers.simulate(m, n, 0.5, prior, seed=1, trials=20_000)
    exact = coin_flippers.failure_rate(m, n, 0.5, prior)
    assert stats.binomtest(trials.failures, 20_000, exact).pvalue > 1e-3
    assert trials.failure_rate == np.mean(trials.raw_bound < 0.5)


@pytest.mark.parametrize("n", [32, 100_000])
def test_drawing_the_winner_directly_matches_a_real_contest(n):
    contests = [coin_flippers.sample_errors(100, n, seed).min() for seed in range(500)]
    direct = coin_flippers.sample_best_errors(100, n, seed=1, trials=20_000)
    assert stats.ttest_ind(contests, direct).pvalue > 1e-3
    assert stats.ttest_1samp(direct / n, coin_flippers.expected_best_risk(100, n)).pvalue > 1e-3


def test_draws_equal_those_recorded_under_pyodide():
    stacks = [threshold.sample_counts(1000, noise, seed=1, samples=10_000) for noise in (0, 0.1)]
    assert [threshold.error_counts(stack).sum(axis=0).tolist() for stack in stacks] == [
        [3998981, 2000311, 0, 2000657, 3999275, 6001019],
        [4202417, 2601399, 999169, 2598254, 4196218, 5797583],
    ]


def test_a_sample_too_large_for_the_browser_is_refused():
    with pytest.raises(ValueError, match="n must be at most 100,000,000"):
        threshold.sample_counts(10**8 + 1, 0.1, seed=1)
