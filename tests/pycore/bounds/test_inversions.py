import itertools
import math

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from pycore import bounds

pytestmark = pytest.mark.filterwarnings("error")
quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)

TIGHT = 1e-10
RATES = [0, 5e-324, 1e-300, 1e-12, 1e-6, 0.0625, 0.5, 0.9, 1 - 1e-6, 1 - 2**-53, 1]


@mpmath.workdps(700)
def exact_kl(q, p):
    q, p = mpmath.mpf(q), mpmath.mpf(p)
    pairs = [(a, b) for a, b in ((q, p), (1 - q, 1 - p)) if a]
    return sum(a * mpmath.log(a / b) if b else mpmath.inf for a, b in pairs)


@mpmath.workdps(50)
def exact_cdf(k, n, p):
    p = mpmath.mpf(p)
    term = total = mpmath.binomial(n, k) * p**k * (1 - p) ** (n - k)
    while k > 0 and term > total * 1e-40:
        term *= k * (1 - p) / ((n - k + 1) * p)
        total, k = total + term, k - 1
    return total


def assert_kl_upper_is_safe_and_tight(q, budget):
    upper = bounds.kl_upper(q, budget)
    assert q <= upper <= 1
    assert upper == 1 or exact_kl(q, upper) >= budget
    assert exact_kl(q, max(q, upper - TIGHT)) <= budget


def assert_binomial_upper_is_safe_and_tight(k, n, delta):
    upper = bounds.binomial_upper(k, n, delta)
    assert upper == 1 or exact_cdf(k, n, upper) <= delta
    assert upper < TIGHT or exact_cdf(k, n, upper - TIGHT) >= delta


@pytest.mark.parametrize("q", RATES)
def test_binary_kl(q):
    expected = [float(exact_kl(q, p)) for p in RATES]
    assert bounds.binary_kl(q, RATES) == pytest.approx(expected, rel=1e-12, abs=1e-320)


@pytest.mark.parametrize("q", RATES)
def test_kl_upper_at_the_edges(q):
    for budget in (5e-324, 1e-300, 1e-30, 1e-12, 1e-6, 0.1, 5, 30, 800, 1e308):
        assert_kl_upper_is_safe_and_tight(q, budget)
    assert bounds.kl_upper(q, [0, math.inf]).tolist() == [q, 1]


@quick
@given(st.floats(0, 1), st.floats(-40, 4).map(math.exp))
def test_kl_upper_anywhere(q, budget):
    assert_kl_upper_is_safe_and_tight(q, budget)


@pytest.mark.parametrize("n", [1, 2, 32, 1000, 10**6])
def test_binomial_upper_at_the_edges(n):
    for k, delta in itertools.product({0, 1, n // 10, n - 1, n}, (1e-300, 1e-12, 0.5, 1 - 1e-12)):
        assert_binomial_upper_is_safe_and_tight(k, n, delta)


@quick
@given(st.integers(1, 3000), st.floats(0, 1), st.floats(-28, -0.001).map(math.exp))
def test_binomial_upper_anywhere(n, rate, delta):
    assert_binomial_upper_is_safe_and_tight(round(rate * n), n, delta)


def test_scalars_give_floats_and_arrays_broadcast():
    assert type(bounds.kl_upper(0, 1)) is type(bounds.binomial_upper(0, 1, 0.5)) is float
    k, n = np.array([[3], [0], [3], [9]], dtype=np.int32), np.array([10, 10**6], dtype=np.int32)
    expected = stats.beta.isf(0.05, k + 1, n - k)
    assert bounds.binomial_upper(k, n, 0.05) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("n", [1, 7, 32, 33, 1000, 10**6])
@pytest.mark.parametrize("p", [0, 1e-20, 1e-6, 0.1, 0.5, 1 - 1e-9, 1])
def test_binomial_agrees_with_scipy(n, p):
    near_mean = n * p + math.sqrt(n) * np.linspace(-4, 4, 41)
    k = np.clip([0, 1, n - 1, n, *near_mean.round()], 0, n)
    law, close = stats.binom(n, p), {"rel": 1e-9, "abs": 1e-250}
    assert bounds.binomial_pmf(k, n, p) == pytest.approx(law.pmf(k), **close)
    assert bounds.binomial_cdf(k, n, p) == pytest.approx(law.cdf(k), **close)
    assert bounds.binomial_at_least(k, n, p) == pytest.approx(law.sf(k - 1), **close)


def test_a_bound_rounds_up_and_no_further():
    assert bounds.round_up(0.51529) == 0.516
    assert bounds.round_up(1e-300, 4) == 0.0001
    exact = np.arange(1001) / 1000
    assert bounds.round_up(exact).tolist() == exact.tolist()
    assert bounds.round_up(np.nextafter(exact[:-1], 2)).tolist() == exact[1:].tolist()
