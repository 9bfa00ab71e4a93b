import json
import math
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from pycore import bounds, pac_bayes, threshold

pytestmark = pytest.mark.filterwarnings("error")
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
REFERENCE = CASES["reference"]["given"]


def six(elements):
    return st.lists(elements, min_size=6, max_size=6).map(np.array)


errors = six(st.integers(0, 32))
priors = six(st.floats(1e-200, 1e200)) | six(st.floats(0.1, 10))
posteriors = six(st.floats(0, 1)).filter(np.any)
betas = st.floats(0, 1e300) | st.floats(0, 50)


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_sixty_digit_values(name):
    given = CASES[name]["given"]
    fit = pac_bayes.evaluate(**given)
    for key, expected in CASES[name]["expected"].items():
        if key in ("mcallester", "seeger"):
            actual = getattr(bounds, key)(fit.empirical_risk, fit.kl, given["n"], given["delta"])
        else:
            actual = getattr(fit, key)
        assert actual == pytest.approx(expected, rel=1e-9, abs=1e-12), key


def test_one_sample_gives_python_numbers():
    fit = pac_bayes.evaluate(**REFERENCE)
    values = (fit.kl, fit.empirical_risk, fit.bound, fit.raw_bound, fit.best_lambda, fit.vacuous)
    assert [type(value) for value in values] == [float, float, float, float, int, bool]


def test_terms_at_a_chosen_lambda():
    fit = pac_bayes.evaluate(**REFERENCE, lam=4)
    terms = (fit.kl / 4, math.log(160) / 4, 4 / 256)
    assert (fit.kl_term, fit.confidence_term, fit.moment_term) == pytest.approx(terms)
    assert fit.penalty == pytest.approx(sum(terms))
    assert fit.raw_bound == pytest.approx(fit.empirical_risk + sum(terms))
    assert (fit.lam, fit.best_lambda, fit.bound, fit.vacuous) == (4, 32, 1, True)


def test_many_samples_and_settings_equal_one_at_a_time():
    sizes, beta, tilts = [1, 32, 100_000], [0, 10, 1000], [-2, 0, 2]
    counts = [threshold.sample_counts(n, 0.1, seed=n) for n in sizes]
    arguments = (threshold.error_counts(counts), sizes, pac_bayes.tilted_prior(tilts), beta)
    many = pac_bayes.evaluate_many(*arguments, 0.05)
    for row, one in enumerate(zip(*arguments, strict=True)):
        fit = pac_bayes.evaluate(*one, 0.05)
        for field in fields(fit):
            assert getattr(many, field.name)[row] == pytest.approx(getattr(fit, field.name))


@quick
@given(errors, priors, betas)
def test_posterior_sums_to_one_and_kl_is_not_negative(errors, prior, beta):
    fit = pac_bayes.evaluate(errors, 32, prior, beta, 0.05)
    assert fit.posterior.sum() == pytest.approx(1, abs=1e-12)
    assert 0 <= fit.kl < math.inf
    assert fit.kl == pytest.approx(pac_bayes.kl_divergence(fit.posterior, prior), abs=1e-9)


@quick
@given(errors, priors)
def test_beta_zero_costs_exactly_nothing(errors, prior):
    assert pac_bayes.evaluate(errors, 32, prior, 0, 0.05).kl == 0


@quick
@given(errors, priors, betas)
def test_beta_equal_to_lambda_minimises_the_bound_there(errors, prior, beta):
    matched = pac_bayes.evaluate_many(errors, 32, prior, pac_bayes.LAMBDAS, 0.05).bounds.diagonal()
    assert np.all(matched <= pac_bayes.evaluate(errors, 32, prior, beta, 0.05).bounds + 1e-11)


@quick
@given(posteriors, errors, st.floats(-2, 2), st.floats(0, 1000))
def test_no_posterior_beats_gibbs(q, errors, tilt, beta):
    risks, prior = errors / 32, pac_bayes.tilted_prior(tilt)
    least = -special.logsumexp(-beta * risks, b=prior)
    gibbs = pac_bayes.gibbs_posterior(risks, prior, beta)
    assert pac_bayes.objective(gibbs, risks, prior, beta) == pytest.approx(least, abs=1e-10)
    assert pac_bayes.objective(q, risks, prior, beta) >= least - 1e-10


def test_kl_and_tilt_agree_with_scipy():
    prior = pac_bayes.tilted_prior(-0.7)
    assert prior == pytest.approx(special.softmax(-0.7 * np.arange(6)))
    q = [0, 3, 1, 0, 0, 2]
    assert pac_bayes.kl_divergence(q, prior) == pytest.approx(stats.entropy(q, prior))


def test_a_learned_prior_stays_positive_where_the_posterior_underflows():
    prior = pac_bayes.learned_prior([0, 1], [1, 1], 1000)
    assert pac_bayes.gibbs_posterior([0, 1], [1, 1], 1000)[1] == 0
    assert pac_bayes.evaluate([3, 9], 32, prior, 10, 0.05).posterior == pytest.approx([1, 0])
