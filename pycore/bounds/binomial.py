"""The binomial distribution, and the exact confidence bound that inverts its tail."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Values, result
from pycore.bounds.relative_entropy import descend, deviance, kl_upper

_SMALL_REMAINDERS = np.array([math.log(math.factorial(k) / k**k) + k for k in range(32)])


def binomial_pmf(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Values:
    """P(X = k) for X ~ Binomial(n, p)."""
    k, n, p = _arguments(k, n, p)
    return result(np.exp(_log_pmf(k, n, p, 1 - p)))


def binomial_cdf(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Values:
    """P(X ≤ k) for X ~ Binomial(n, p)."""
    k, n, p = _arguments(k, n, p)
    return result(np.exp(_log_cdf(k, n, p, 1 - p)))


def binomial_at_least(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> Values:
    """P(X ≥ k) for X ~ Binomial(n, p), accurate even where 1 − cdf would round to 0."""
    k, n, p = _arguments(k, n, p)
    return result(np.exp(_log_cdf(n - k, n, 1 - p, p)))


def binomial_upper(errors: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Values:
    """The largest p with P(Binomial(n, p) ≤ errors) ≥ δ: never below it, and within 1e-10.

    With probability at least 1−δ the risk is at most this (Clopper–Pearson), for 0-1 loss,
    IID examples and one classifier chosen before the sample.
    """
    errors, n, delta = check.together(
        errors=check.whole("errors", errors),
        n=check.whole("n", n, 1),
        delta=check.open_probability("delta", delta),
    )
    check.require("errors", errors, errors <= n, "at most n")
    # Many samples share few error counts: solve each distinct case once.
    distinct: dict[tuple[float, ...], int] = {}
    cases = zip(*(values.ravel().tolist() for values in (errors, n, delta)), strict=True)
    positions = [distinct.setdefault(case, len(distinct)) for case in cases]
    return result(_invert(*np.array(list(distinct)).T)[positions].reshape(errors.shape))


def _arguments(k: ArrayLike, n: ArrayLike, p: ArrayLike) -> tuple[Floats, ...]:
    k, n, p = check.together(
        k=check.whole("k", k), n=check.whole("n", n, 1), p=check.probability("p", p)
    )
    return check.require("k", k, k <= n, "at most n"), n, p


def _invert(k: Floats, n: Floats, delta: Floats) -> Floats:
    def newton_step(p: Floats) -> Floats:
        log_cdf = _log_cdf(k, n, p, 1 - p)
        slope = (n - k) / (1 - p) * np.exp(_log_pmf(k, n, p, 1 - p) - log_cdf)
        step: Floats = (np.log(delta) - log_cdf) / slope
        return np.where(p < 1, step, 0.0)

    # −log cdf is convex in p, and Chernoff's bound starts above the root.
    with np.errstate(all="ignore"):
        return descend(kl_upper(k / n, -np.log(delta) / n), newton_step)


def _remainder(k: Floats) -> Floats:
    """log k! − k·log k + k, from a table or Stirling's series."""
    size = len(_SMALL_REMAINDERS)
    large = np.maximum(k, size)
    s = 1 / (large * large)
    series = (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s / 1680))) / large
    small = _SMALL_REMAINDERS[np.minimum(k, size - 1).astype(np.intp)]
    stirling: Floats = np.log(2 * np.pi * large) / 2 + series
    return np.where(k < size, small, stirling)


# The functions below take p and 1 − p separately, so that a tiny value of either keeps its digits.
def _log_pmf(k: Floats, n: Floats, p: Floats, not_p: Floats) -> Floats:
    gap = np.where(p < 0.5, n * p - k, (n - k) - n * not_p)
    divergence = deviance(k, n * p, gap) + deviance(n - k, n * not_p, -gap)
    return _remainder(n) - _remainder(k) - _remainder(n - k) - divergence


def _log_cdf(k: Floats, n: Floats, p: Floats, not_p: Floats) -> Floats:
    # Sum the tail that leads away from the mean: its terms only shrink.
    below = np.where(p < 0.5, k < n * p, n - k > n * not_p)
    tail = _log_outer_tail(
        np.where(below, k, np.maximum(n - k - 1, 0)),
        n,
        np.where(below, p, not_p),
        np.where(below, not_p, p),
    )
    with np.errstate(all="ignore"):
        return np.where(k == n, 0.0, np.where(below, tail, np.log1p(-np.exp(tail))))


def _log_outer_tail(k: Floats, n: Floats, p: Floats, not_p: Floats) -> Floats:
    """log P(X ≤ k) for k below the mean, summing P(X = j) / P(X = k) a block of j at a time."""
    with np.errstate(all="ignore"):
        odds = np.ravel(not_p / p)
    j, size = k.flatten(), n.ravel()
    term, total = np.ones(k.size), np.ones(k.size)
    active = np.flatnonzero(j > 0)
    while active.size:
        width = int(min(max(2**16 // active.size, 8), 1024, j[active].max()))
        block = np.maximum(j[active, None] - np.arange(width), 0)
        ratios = block / (size[active, None] - block + 1) * odds[active, None]
        terms = term[active, None] * np.cumprod(ratios, axis=1)
        total[active] += terms.sum(axis=1)
        term[active] = terms[:, -1]
        j[active] -= width
        active = active[(j[active] > 0) & (term[active] > 1e-19)]
    return _log_pmf(k, n, p, not_p) + np.log(total).reshape(k.shape)
