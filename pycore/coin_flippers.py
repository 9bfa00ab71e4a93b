"""The best of M classifiers that guess by coin flips: each has risk 1/2, yet the winner looks good.

The posterior is wholly on the winner, and its grid bound fails when it is below 1/2. The prior is

- "honest": uniform, so KL = log M;
- "cheating": wholly on the winner of the same sample, claiming KL = 0;
- "held_out": wholly on the winner of the first `n_prior` examples (by default half), so KL = 0
  truly, with R̂ and N taken from the other examples.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Integers, Values, result
from pycore.bounds import binomial_cdf, binomial_pmf, grid

RISK = 0.5
PRIORS = ("honest", "cheating", "held_out")


@dataclass(frozen=True, eq=False)
class Trials:
    """The winner's empirical risk and unclipped bound in each trial, and how often it failed."""

    empirical_risk: Floats
    raw_bound: Floats
    failures: int
    failure_rate: float


def sample_errors(m: int, n: int, seed: int) -> Integers:
    """The errors of each of m classifiers on one sample of size n."""
    errors = check.generator(seed).binomial(check.drawable("n", n), RISK, check.count("m", m))
    return np.asarray(errors, dtype=np.int64)


def sample_best_errors(m: int, n: int, seed: int, trials: int) -> Integers:
    """The winner's errors in each trial, drawn from their exact law in time independent of m."""
    errors, log_above = _law(check.count("n", n))
    cdf = -np.expm1(float(check.count("m", m)) * log_above)
    uniform = check.generator(seed).random_sample(check.count("trials", trials))
    return errors[np.searchsorted(cdf, uniform, side="right")]


def best_errors_cdf(k: ArrayLike, m: ArrayLike, n: ArrayLike) -> Values:
    """P(the winner makes at most k errors) = 1 − (1 − P(Binomial(n, 1/2) ≤ k))ᵐ."""
    check.together(k=check.whole("k", k), m=(m := check.whole("m", m, 1)), n=check.whole("n", n, 1))
    with np.errstate(divide="ignore"):
        return result(-np.expm1(m * np.log1p(-binomial_cdf(k, n, RISK))))


def expected_best_risk(m: ArrayLike, n: int) -> Values:
    """The expectation of the least of m sample risks."""
    n = check.count("n", n)
    errors, log_above = _law(n)
    above = np.exp(check.whole("m", m, 1)[..., None] * log_above)
    return result((errors[0] + above.sum(axis=-1)) / n)


def failure_rate(
    m: ArrayLike, n: int, delta: float, prior: str, *, n_prior: int | None = None
) -> Values:
    """The exact probability that the winner's bound is below its true risk."""
    rivals, kl, n = _accounting(check.whole("m", m, 1), n, prior, n_prior)
    penalty = grid(0, kl, n, check.single("delta", check.numbers("delta", delta)))
    most_errors = np.ceil(n * (RISK - penalty)) - 1
    rate = best_errors_cdf(np.maximum(most_errors, 0), rivals, n)
    return result(np.where(most_errors < 0, 0.0, rate))


def simulate(
    m: int, n: int, delta: float, prior: str, seed: int, trials: int, *, n_prior: int | None = None
) -> Trials:
    """Repeat the contest. One seed gives the honest and the cheating prior the same winners."""
    rivals, kl, n = _accounting(np.asarray(float(check.count("m", m))), n, prior, n_prior)
    risks = sample_best_errors(int(rivals), n, seed, trials) / n
    bounds = risks + grid(0, kl, n, check.single("delta", check.numbers("delta", delta)))
    failures = int(np.count_nonzero(bounds < RISK))
    return Trials(risks, bounds, failures, failures / risks.size)


def _accounting(m: Floats, n: int, prior: str, n_prior: int | None) -> tuple[Floats, Floats, int]:
    """How many classifiers compete on the bound's examples, the KL paid, and the bound's N."""
    if prior not in PRIORS:
        raise ValueError(f"prior must be one of {PRIORS}, got {prior!r}")
    n = check.count("n", n)
    n_prior = n // 2 if n_prior is None else check.count("n_prior", n_prior, 0)
    if n_prior >= n:
        raise ValueError(f"n_prior must be below n, got {n_prior}")
    if prior == "held_out":
        # On examples that played no part in choosing it, the winner is just one coin.
        return np.ones_like(m), np.zeros_like(m), n - n_prior
    return m, np.log(m) if prior == "honest" else np.zeros_like(m), n


def _law(n: int) -> tuple[Integers, Floats]:
    """One classifier's possible error counts k, with log P(errors > k)."""
    # By Hoeffding's inequality, the mass farther out is too small for a float.
    reach = 20 * (math.isqrt(n) + 1)
    errors = np.arange(max(n // 2 - reach, 0), min(n // 2 + reach, n) + 1, dtype=np.int64)
    cumulative = np.cumsum(binomial_pmf(errors, n, RISK))
    with np.errstate(divide="ignore"):
        return errors, np.log1p(-cumulative / cumulative[-1])
