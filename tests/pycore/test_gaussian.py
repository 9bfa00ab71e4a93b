"""The Gaussian pieces, against integrals at 40 digits and against drawing classifiers."""

import mpmath
import numpy as np
import pytest
from scipy import stats

from pycore import bounds, gaussian

pytestmark = pytest.mark.filterwarnings("error")


@mpmath.workdps(40)
def integrated_kl(mean, std, prior_mean, prior_std):
    def integrand(z):
        w = mean + std * z
        ratio = mpmath.npdf(w, mean, std) / mpmath.npdf(w, prior_mean, prior_std)
        return mpmath.npdf(z) * mpmath.log(ratio)

    return float(mpmath.quad(integrand, [-14, -4, 0, 4, 14]))


CASES = [(3, 1, 0, 1), (-1, 0.01, 2, 5), (0.5, 30, 0.5, 0.1), (0, 1 + 1e-7, 0, 1), (0, 1e-9, 0, 1)]


@pytest.mark.parametrize("case", CASES)
def test_kl_is_its_integral(case):
    assert gaussian.kl_divergence(*case) == pytest.approx(integrated_kl(*case), rel=1e-12, abs=0)


def test_kl_adds_over_weights_of_any_shape():
    each = [gaussian.kl_divergence(*case) for case in CASES]
    assert gaussian.kl_divergence(*np.transpose(CASES)) == pytest.approx(sum(each))
    assert gaussian.kl_divergence(np.full((4, 3), 2), 1) == 24
    assert gaussian.kl_divergence([1, 2], 3, [1, 2], 3) == 0


@pytest.mark.parametrize("z", [-9, -1, 0, 0.3, 5, 37])
def test_the_tail_keeps_its_digits(z):
    with mpmath.workdps(40):
        assert gaussian.upper_tail(z) == pytest.approx(float(mpmath.ncdf(-z)), rel=1e-12, abs=0)


def test_linear_losses_are_the_error_rates_of_drawn_classifiers():
    rng = np.random.default_rng(0)
    mean, std, labels = np.array([1, -2, 0.5]), np.array([0.5, 2, 1]), np.array([0, 1] * 4)
    inputs = np.r_[rng.normal(size=(6, 3)), np.zeros((2, 3))]
    drawn = rng.normal(mean, std, (200_000, 3))
    losses = gaussian.linear_losses(mean, std, inputs, labels)
    assert losses == pytest.approx(((drawn @ inputs.T >= 0) != labels).mean(axis=0), abs=0.005)
    assert losses[-2:].tolist() == [1, 0]
    assert gaussian.linear_losses(mean, std, inputs, 2 * labels - 1).tolist() == losses.tolist()


def test_the_bound_covers_a_linear_classifier_fitted_to_noise():
    rng = np.random.default_rng(1)
    n, dimensions, delta = 30, 60, 0.2
    paid, unpaid = [], []
    for _ in range(200):
        inputs, labels = rng.normal(size=(n, dimensions)), rng.choice([-1, 1], n)
        mean = 0.15 * labels @ inputs
        risk = gaussian.linear_losses(mean, 1, inputs, labels).mean()
        paid.append(bounds.seeger(risk, gaussian.kl_divergence(mean, 1), n, delta))
        unpaid.append(bounds.seeger(risk, 0, n, delta))
    # The labels are coin flips, so every classifier has risk one half.
    assert stats.percentileofscore(paid, 0.5) <= 100 * delta < stats.percentileofscore(unpaid, 0.5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gaussian.kl_divergence(0, 0), "std must be positive"),
        (lambda: gaussian.kl_divergence([0, 1], [1, 1, 1]), "shapes must match"),
        (lambda: gaussian.linear_losses([1], 1, [1, 2], [0, 1]), "inputs must have a row"),
        (lambda: gaussian.linear_losses([1], 1, [[1, 2]], [1]), "mean must be a flat list of 2"),
        (lambda: gaussian.linear_losses([1], [1, 1], [[1]], [1]), "std must be one number or 1"),
        (lambda: gaussian.linear_losses([1], 1, [[1]], [1, 0]), "labels must be a flat list of 1"),
        (lambda: gaussian.linear_losses([1], 1, [[1], [2]], [1, 2]), "labels must be 0 and 1"),
        (lambda: gaussian.linear_losses([1], 1, [[1], [2]], [-1, 0]), "labels must be 0 and 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_column_of_weights_is_not_crossed_with_a_row():
    weights = np.linspace(-1, 1, 50)
    with pytest.raises(ValueError, match=r"weights \(50, 1\), mean \(50,\)"):
        gaussian.log_ratio(weights[:, None], weights, 0.5)
    with pytest.raises(ValueError, match="shapes must match"):
        gaussian.kl_divergence(weights[:, None], np.full(50, 0.5))
    by_row = gaussian.kl_divergence(weights.reshape(5, 10), np.full((5, 1), 0.5))
    assert by_row == pytest.approx(gaussian.kl_divergence(weights, 0.5))


def test_a_very_narrow_posterior_is_not_taken_for_a_tie():
    assert gaussian.linear_losses([1], 1e-170, [[-1], [1]], [1, 0]).tolist() == [1, 1]
