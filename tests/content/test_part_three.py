"""What the last three units say will happen does happen, at the settings that they name."""

import math

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import stats

from pycore import bounds, threshold
from tests.content.units import (
    Outcomes,
    curve,
    names,
)

UNITS = ["learned-prior", "one-network", "bayes-and-rates"]
outcome = Outcomes(UNITS)


@pytest.mark.parametrize(("unit", "title"), outcome.prompts)
def test_a_prompt_turns_out_as_its_solution_says(unit, title):
    outcome.check(unit, title)


def test_no_outcome_is_left_without_its_prompt():
    assert set(outcome.checks) == set(outcome.prompts)


@outcome("learned-prior", "Let the prior peek")
def _(shown, lesson):
    honest = shown.at_defaults()
    assert shown["bound"] == lesson["trained"]("small", 50, True).bound
    assert shown["test_set_bound"] < shown["bound"] < shown["test_risk"] / 2
    assert shown["test_risk"] < honest["test_risk"] < honest["bound"]
    assert shown.note("bound") == shown.note("test_set_bound") == "no_guarantee"
    assert (shown.note("test_risk"), honest.note("test_risk")) == ("above_bound", None)


@outcome("learned-prior", "Nearly everything for the prior")
def _(shown, lesson):
    half, tenth = shown.at_defaults(), shown.then(share=10)
    assert shown["test_risk"] < half["test_risk"] < tenth["test_risk"]
    assert 1.5 * half["bound"] < shown["bound"] == approx(tenth["bound"], abs=0.01)


@outcome("learned-prior", "All 60,000 images")
def _(shown, lesson):
    assert shown["test_risk"] < shown["test_set_bound"] < shown["bound"] < 0.025
    assert shown["bound"] - shown["test_risk"] < 0.01 and shown.note("test_set_bound") == "tighter"
    assert shown["bound"] == lesson["trained"]().bound < lesson["with_designs"](100) < 0.025
    assert lesson["trained"]("large", 90).bound < shown["bound"]
    assert shown["bound"] == approx(lesson["roughly"](), abs=0.0005)


@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("share", [10, 50, 90])
def test_the_test_set_bound_wins_at_every_honest_setting(size, share):
    report = names("learned-prior")["trained"](size, share)
    assert report.test_risk < report.test_set_bound < report.bound


def test_an_honest_prior_sees_no_certifying_image():
    lesson = names("learned-prior")
    seen, certifying = lesson["split"]("small", 50, False)
    assert len(seen) == len(certifying) == 1500
    assert not {x.tobytes() for x in seen.images} & {x.tobytes() for x in certifying.images}


def test_the_learned_certificate_agrees_with_drawing_whole_networks():
    lesson, rng = names("learned-prior"), np.random.default_rng(7)
    prior, (_, certifying) = lesson["learned"]("small"), lesson["split"]("small", 50, False)
    posterior, report = lesson["train_posterior"](prior, certifying), lesson["trained"]("small")
    x, width, risks = certifying.inputs(), lesson["WIDTH"], []
    for _ in range(200):
        first, second = (rng.normal(mean, width) for mean in (posterior.first, posterior.second))
        risks.append(
            np.mean((np.maximum(x @ first, 0) @ second).argmax(axis=1) != certifying.digits)
        )
    assert report.sampled_risk == approx(np.mean(risks), abs=0.0015)
    moves = [posterior.first - prior.first, posterior.second - prior.second]
    assert report.kl == approx(sum((x**2).sum() for x in moves) / (2 * width**2))
    delta = 0.05 / 18
    assert report.test_set_bound == approx(
        stats.beta.isf(delta, report.prior_errors + 1, 1500 - report.prior_errors)
    )
    spent = [
        200_000 * kl(report.sampled_risk, report.upper_risk),
        1500 * kl(report.upper_risk, report.bound),
    ]
    assert spent == approx([-math.log(delta), report.kl + math.log(2 * 1500**0.5 / delta)])


def kl(a, p):
    return stats.entropy([a, 1 - a], [p, 1 - p])


@outcome("one-network", "Round more coarsely")
def _(shown, lesson):
    before = shown.at_defaults()
    assert shown["empirical_risk"] > before["empirical_risk"] and shown["bits"] < before["bits"] / 3
    assert shown["test_risk"] > before["test_risk"]
    assert shown["compression_bound"] == min(curve(shown, "trade", "compression_bound"))
    assert shown["test_risk"] < shown["compression_bound"] < before["compression_bound"] - 0.1
    assert shown["bits"] < lesson["WEIGHTS"]


@outcome("one-network", "Too far")
def _(shown, lesson):
    assert shown["compression_bound"] > shown["empirical_risk"] > 0.3


@outcome("one-network", "Another draw")
def _(shown, lesson):
    assert shown["draw_bound"] != shown.at_defaults()["draw_bound"]
    assert min(lesson["draw_bounds"]()) < lesson["gibbs_bound"]() < max(lesson["draw_bounds"]())
    assert lesson["gibbs_bound"]() == bounds.round_up(names("neural-network")["trained"]().bound)
    assert lesson["CLAIMS"] * lesson["SAMPLE_DELTA"] < 0.05


@outcome("one-network", "All 60,000 images")
def _(shown, lesson):
    assert shown["compression_bound"] == approx(lesson["gibbs_bound"](60000), abs=0.003)
    assert lesson["best_spacing"](60000) == shown.settings["spacing"]


@outcome("bayes-and-rates", "The true belief, and much data")
def _(shown, lesson):
    (rule,) = shown.items_by_name["by_belief"]["xAxis"]["rules"]
    assert rule["value"] == approx(0.1)
    assert shown["bound"] > 2 * shown["population_risk"]
    assert shown.then(n=100_000)["bound"] == approx(lesson["limit"](), abs=0.005)


@outcome("bayes-and-rates", "A false belief on purpose")
def _(shown, lesson):
    assert approx(0.1) == shown["population_risk"] < shown["bound"] < 0.12
    assert shown.then(n=32)["bound"] > 2 * shown.at_defaults()["bound"]


@outcome("bayes-and-rates", "No noise")
def _(shown, lesson):
    slopes = [f"{name}_slope" for name in ("seeger", "binomial", "mcallester")]
    assert [shown.at_defaults()[x] for x in slopes] == approx([-0.5] * 3, abs=0.025)
    assert [shown[x] for x in slopes] == approx([-0.96, -1, -0.48], abs=0.01)


@outcome("bayes-and-rates", "One label in a thousand")
def _(shown, lesson):
    assert shown["first_slope"] < -0.8 and shown["seeger_slope"] > -0.55
    line = curve(shown, "fall", "seeger")
    assert lesson["slope"](line, 3) < -0.75 < lesson["slope"](line, 6)


@pytest.mark.parametrize("noise", [0, 0.001, 0.1, 0.4])
def test_counting_has_the_smaller_penalty_at_every_size(noise):
    penalties = names("bayes-and-rates")["penalties"](noise)
    assert np.all(penalties["binomial"] < penalties["seeger"])


@pytest.mark.parametrize(("n", "believed"), [(1, 0.49), (32, 0.1), (100_000, 0.01)])
@mpmath.workdps(60)
def test_the_posterior_and_its_bound_come_from_bayes_rule(n, believed):
    errors, rate = threshold.error_counts(threshold.sample_counts(n, 0.2, 0)), mpmath.mpf(believed)
    likelihoods = [rate**k * (1 - rate) ** (n - k) for k in errors.tolist()]
    evidence = sum(likelihoods) / 6
    found = names("bayes-and-rates")["bayes"](errors, n, believed)
    assert found.posterior == approx([float(x / 6 / evidence) for x in likelihoods])
    assert found.log_evidence == approx(float(mpmath.log(evidence)))
    exact = (1 - rate - mpmath.root(evidence / 20, n)) / (1 - 2 * rate)
    assert found.bound == approx(float(exact))


@pytest.mark.parametrize("believed", [0.05, 0.3, 0.45])
def test_the_bound_from_the_marginal_likelihood_holds_for_a_false_belief(believed):
    errors = threshold.error_counts(threshold.sample_counts(200, 0.3, 0, 4000))
    found = names("bayes-and-rates")["bayes"](errors, 200, believed)
    assert np.mean(found.bound < found.posterior @ threshold.population_risks(0.3)) <= 0.05


def test_the_formula_for_both_rates_is_above_the_inverse_of_kl():
    a, b = np.meshgrid(np.linspace(0, 1, 41), np.geomspace(1e-8, 10, 40))
    assert np.all(bounds.kl_upper(a, b) <= a + np.sqrt(2 * a * b) + 2 * b + 1e-10)
