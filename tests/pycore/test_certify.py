"""Certificates, against 40-digit values, a general optimiser and repeated samples."""

import tracemalloc

import mpmath
import numpy as np
import pytest
from scipy import optimize, special, stats

from pycore import bounds, pac_bayes
from pycore.certify import certify, certify_risks, monte_carlo_bound

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def forty_digits():
    with mpmath.workdps(40):
        yield


def exact_kl_upper(risk, budget):
    low, high = mpmath.mpf(risk), mpmath.mpf(1)
    for _ in range(80):
        p = (low + high) / 2
        kl = sum(a * mpmath.log(a / b) for a, b in ((risk, p), (1 - risk, 1 - p)) if a > 0)
        low, high = (p, high) if kl <= budget else (low, p)
    return high


def exact_bound(risks, prior, n, delta, beta):
    """The bound and the Gibbs posterior at one β, straight from their definitions."""
    prior = [mpmath.mpf(mass) / sum(prior) for mass in prior]
    weights = [mass * mpmath.exp(-beta * risk) for mass, risk in zip(prior, risks, strict=True)]
    q = [weight / sum(weights) for weight in weights]
    kl = sum(a * mpmath.log(a / b) for a, b in zip(q, prior, strict=True))
    budget = (kl + mpmath.log(2 * mpmath.sqrt(n) / delta)) / n
    return exact_kl_upper(mpmath.fdot(q, risks), budget), q


def exact_least(risks, prior, n, delta):
    def at(log_beta):
        return exact_bound(risks, prior, n, delta, mpmath.exp(log_beta))

    low = min((mpmath.mpf(step) / 4 for step in range(80)), key=lambda x: at(x)[0]) - 0.25
    high = low + 0.5
    for _ in range(45):
        left, right = low + (high - low) * 0.382, high - (high - low) * 0.382
        low, high = (low, right) if at(left)[0] < at(right)[0] else (left, high)
    return at(low)


def table(errors, n):
    return np.arange(n)[:, None] < np.array(errors)


@pytest.mark.parametrize(
    ("errors", "n", "prior", "delta"),
    [
        ([15, 9, 2, 9, 14, 17], 32, [1] * 6, 0.05),
        ([400, 401, 405, 420, 2500], 5000, [1, 2, 3, 4, 90], 0.001),
        ([0, 1, 1, 7], 200, [1, 1, 1, 1], 0.05),
        ([0, 1], 1, [1, 1], 0.5),
        ([49_990, 50_000, 50_100], 100_000, [1, 5, 1], 1e-9),
        # Two dips in β: the lower is the one at the smaller β, and then the one at the larger.
        ([0, 20], 200, [1e-17, 1], 0.05),
        ([0, 20], 200, [1e-15, 1], 0.05),
    ],
)
def test_the_least_bound_and_its_posterior(errors, n, prior, delta):
    bound, posterior = exact_least([mpmath.mpf(k) / n for k in errors], prior, n, delta)
    found = certify(table(errors, n), delta, prior=prior)
    assert bound <= found.bound <= bound + 1e-10
    assert found.posterior == pytest.approx([float(mass) for mass in posterior], abs=1e-7)
    assert (found.n, found.delta, found.zero_one) == (n, delta, True)
    assert found.prior == pytest.approx(np.array(prior) / sum(prior))


def test_no_posterior_of_any_shape_does_better():
    rng = np.random.default_rng(0)
    losses = rng.random((60, 4)) ** np.array([3, 3.2, 4, 1])
    found = certify(losses)

    def bound(logits):
        q = special.softmax(logits)
        return bounds.seeger(q @ losses.mean(axis=0), stats.entropy(q, [1] * 4), 60, 0.05)

    assert bound(np.log(found.posterior)) == pytest.approx(found.bound, rel=1e-10)
    least = optimize.minimize(bound, np.zeros(4), method="Nelder-Mead", options={"fatol": 1e-12})
    assert least.fun - 1e-6 < found.bound <= least.fun + 1e-11


def test_no_beta_does_better_on_random_classes():
    rng = np.random.default_rng(1)
    for _ in range(60):
        n, models = int(10 ** rng.uniform(0, 5)), rng.integers(1, 30)
        risks = rng.binomial(n, rng.random(models) ** 3) / n
        prior = np.exp(-rng.uniform(0, 60) * rng.random(models))
        q = pac_bayes.gibbs_posterior(risks, prior, np.geomspace(1e-2, 1e9, 1500))
        kl = pac_bayes.kl_divergence(q, prior)
        least = bounds.seeger(pac_bayes.gibbs_risk(q, risks), kl, n, 0.05).min()
        assert certify_risks(risks, n, prior=prior).bound <= least + 1e-10


@pytest.mark.parametrize("loss", [0, 1])
def test_models_that_are_always_right_or_always_wrong(loss):
    found = certify(np.full((100, 3), loss))
    assert found.posterior == pytest.approx([1 / 3] * 3)
    assert found.bound == pytest.approx(1 if loss else 1 - 400 ** (-1 / 100))


def test_the_union_bound_beside_it():
    found = certify(table([15, 9, 2, 9, 14, 17], 32))
    assert (found.best, found.union_bound) == (2, pytest.approx(0.2433761665, abs=1e-10))

    favoured = certify(table([10, 11, 30], 100), prior=[1, 98, 1])
    clopper_pearson = stats.beta.isf(0.05 * 0.98, 11 + 1, 100 - 11)
    assert (favoured.best, favoured.union_bound) == (1, pytest.approx(clopper_pearson, abs=1e-9))

    graded = certify(table([20, 40], 100) / 2)
    assert not graded.zero_one
    exact = exact_kl_upper(mpmath.mpf(1) / 10, mpmath.log(40) / 100)
    assert graded.union_bound == pytest.approx(float(exact), abs=1e-10)


def test_both_bounds_cover_a_choice_among_lucky_models():
    rng = np.random.default_rng(2)
    n, delta, trials, risks = 40, 0.3, 300, np.linspace(0.4, 0.42, 200)
    failures = np.zeros(3)
    for _ in range(trials):
        found = certify(rng.random((n, len(risks))) < risks, delta)
        truth = found.posterior @ risks
        unpaid = bounds.seeger(found.empirical_risk, 0, n, delta)
        failures += [found.bound < truth, found.union_bound < risks[found.best], unpaid < truth]
    gibbs, union, without_kl = failures / trials
    assert gibbs <= delta and 0 < union <= delta
    assert without_kl > gibbs


def test_a_large_table_is_not_copied():
    losses = np.broadcast_to(np.linspace(0.1, 0.6, 100), (1_000_000, 100))
    tracemalloc.start()
    found = certify(losses)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20e6
    assert found.risks == pytest.approx(losses[0], rel=1e-12)
    assert 0.1 < found.bound < 0.102


@pytest.mark.parametrize("kind", [bool, np.uint8, np.int64, np.float16, np.float32, object])
def test_every_kind_of_number_gives_the_same(kind):
    losses = table([3000, 3001, 4000], 9000)
    assert certify(losses.astype(kind)).bound == certify(losses.tolist()).bound


@pytest.mark.parametrize(
    ("losses", "options", "message"),
    [
        ([[0, 1], [0, 1.5]], {}, "got 1.5 in row 1, column 1"),
        ([[0, 1], [-1, 1]], {}, "got -1 in row 1, column 0"),
        ([[0, None]], {}, "got nan in row 0, column 1"),
        (np.ma.array([[0, 1]], mask=[[0, 1]]), {}, "got nan in row 0, column 1"),
        (list(np.ma.array([[0, 1]], mask=[[0, 1]])), {}, "got nan in row 0, column 1"),
        (np.r_[np.zeros(300_000), np.inf][:, None], {}, "got inf in row 300000, column 0"),
        ([0, 1, 0], {}, "a column for each model"),
        (np.zeros((0, 3)), {}, "a row for each example"),
        ([[0, 1], [0]], {}, "rows of one length"),
        ([["0", "1"]], {}, "real numbers"),
        ([[0, 1]], {"delta": 1}, "delta must be strictly between"),
        ([[0, 1]], {"prior": [1, 0]}, "prior must be positive"),
        ([[0, 1]], {"prior": [1, 1, 1]}, "prior must have 2 entries"),
    ],
)
def test_bad_input_is_named(losses, options, message):
    with pytest.raises(ValueError, match=message):
        certify(losses, **options)


def test_risks_that_no_count_gives_are_not_taken_for_zero_one():
    with pytest.raises(ValueError, match="multiples of 1/n"):
        certify_risks([0.123], 10, zero_one=True)


def test_the_monte_carlo_bound_inverts_kl_twice():
    inner = exact_kl_upper(mpmath.mpf("0.047"), mpmath.log(100) / 150_000)
    exact = exact_kl_upper(inner, (1797 + mpmath.log(2 * mpmath.sqrt(60_000) / 0.025)) / 60_000)
    assert exact <= monte_carlo_bound(0.047, 150_000, 1797, 60_000, 0.025, 0.01) <= exact + 1e-10


def test_the_monte_carlo_bound_covers_an_estimate_from_few_draws():
    rng = np.random.default_rng(3)
    n, draws, risk = 10_000, 50, 0.3
    sampled = rng.binomial(draws, rng.binomial(n, risk, 5000) / n) / draws
    assert 0 < np.mean(monte_carlo_bound(sampled, draws, 0, n, 0.05, 0.1) < risk) <= 0.15
    assert np.mean(bounds.seeger(sampled, 0, n, 0.15) < risk) > 0.15


def test_a_model_with_no_data_is_not_certified():
    losses = np.ma.masked_invalid([[1, np.nan], [0, np.nan]])
    with pytest.raises(ValueError, match="risks must be a number"):
        certify_risks(losses.mean(axis=0), 2)


def test_a_table_the_wrong_way_round_gets_a_warning():
    losses = np.tile(np.arange(1000)[:, None] % 10 < 4, (1, 50))
    assert certify(losses).bound > 0.4
    with pytest.warns(UserWarning, match=r"50 examples .* 1000 models .* losses\.T"):
        certify(losses.T)


def test_means_in_float32_count_the_same_errors():
    for errors in range(0, 1001, 37):
        found = certify_risks([np.float32(errors / 1000)], 1000, zero_one=True)
        assert found.union_bound == bounds.binomial_upper(errors, 1000, 0.05)


def test_a_share_of_delta_that_underflows_is_passed_over():
    found = certify_risks([0.1, 0.2], 100_000, 1e-300, prior=[1e-30, 1])
    assert (found.best, found.union_bound) == (1, bounds.chernoff_upper(0.2, 100_000, 1e-300))
