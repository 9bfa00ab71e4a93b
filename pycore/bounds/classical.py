"""Bounds for one classifier or a finite class, from IID examples and a loss in [0, 1]."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Values, result
from pycore.bounds.relative_entropy import kl_upper


def markov_tail(mean: ArrayLike, level: ArrayLike) -> Values:
    """P(X ≥ level) ≤ mean / level, for any X ≥ 0."""
    mean, level = check.together(
        mean=check.non_negative("mean", mean), level=check.positive("level", level)
    )
    return result(mean / level)


def hoeffding_tail(n: ArrayLike, epsilon: ArrayLike) -> Values:
    """P(R − R̂ ≥ ε) ≤ exp(−2Nε²) for a fixed classifier. The same bounds P(R̂ − R ≥ ε)."""
    n, epsilon = check.together(
        n=check.whole("n", n, 1), epsilon=check.non_negative("epsilon", epsilon)
    )
    return result(np.exp(-2 * n * epsilon**2))


def hoeffding_upper(empirical_risk: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Values:
    """R ≤ R̂ + √(log(1/δ) / 2N) with probability at least 1−δ, for a fixed classifier."""
    return occam_upper(empirical_risk, n, delta, 1)


def chernoff_upper(empirical_risk: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Values:
    """R ≤ kl⁺(R̂, log(1/δ) / N) with probability at least 1−δ, for a fixed classifier."""
    risk, n, delta = _sample(empirical_risk, n, delta)
    return kl_upper(risk, -np.log(delta) / n)


def union_upper(
    empirical_risk: ArrayLike, n: ArrayLike, delta: ArrayLike, hypotheses: ArrayLike
) -> Values:
    """R ≤ R̂ + √(log(M/δ) / 2N) with probability at least 1−δ, for M classifiers at once.

    The class is fixed before the sample; the classifier may be chosen from it afterwards.
    """
    risk, n, delta, m = _sample(
        empirical_risk, n, delta, hypotheses=check.whole("hypotheses", hypotheses, 1)
    )
    return occam_upper(risk, n, delta, 1 / m)


def occam_upper(
    empirical_risk: ArrayLike, n: ArrayLike, delta: ArrayLike, prior: ArrayLike
) -> Values:
    """R(h) ≤ R̂(h) + √(log(1/(π(h)·δ)) / 2N) with probability at least 1−δ, for all h at once.

    `prior` is the mass π(h). The masses are fixed before the sample and sum to at most 1.
    """
    risk, n, delta, mass = _sample(
        empirical_risk, n, delta, prior=check.positive("prior", check.probability("prior", prior))
    )
    return result(risk + np.sqrt(-(np.log(mass) + np.log(delta)) / (2 * n)))


def hoeffding_sample_size(
    epsilon: ArrayLike, delta: ArrayLike, hypotheses: ArrayLike = 1
) -> Values:
    """⌈log(M/δ) / 2ε²⌉ examples give R ≤ R̂ + ε for all M classifiers, with probability 1−δ."""
    epsilon, cost = _accuracy_and_cost(epsilon, delta, hypotheses)
    return _examples(cost, 2 * epsilon**2, epsilon)


def realizable_sample_size(epsilon: ArrayLike, delta: ArrayLike, hypotheses: ArrayLike) -> Values:
    """⌈log(M/δ) / ε⌉ examples give R ≤ ε whenever R̂ = 0, with probability 1−δ.

    Such a classifier is sure to exist when one of the M has zero risk.
    """
    epsilon, cost = _accuracy_and_cost(epsilon, delta, hypotheses)
    return _examples(cost, epsilon, epsilon)


def agnostic_sample_size(epsilon: ArrayLike, delta: ArrayLike, hypotheses: ArrayLike) -> Values:
    """⌈2·log(2M/δ) / ε²⌉ examples give R(argmin R̂) ≤ min R + ε, with probability 1−δ."""
    epsilon, cost = _accuracy_and_cost(epsilon, delta, hypotheses)
    return _examples(cost + np.log(2), epsilon**2 / 2, epsilon)


def _sample(risk: ArrayLike, n: ArrayLike, delta: ArrayLike, **more: Floats) -> tuple[Floats, ...]:
    return check.together(
        empirical_risk=check.probability("empirical_risk", risk),
        n=check.whole("n", n, 1),
        delta=check.open_probability("delta", delta),
        **more,
    )


def _accuracy_and_cost(
    epsilon: ArrayLike, delta: ArrayLike, hypotheses: ArrayLike
) -> tuple[Floats, Floats]:
    epsilon, delta, m = check.together(
        epsilon=check.positive("epsilon", check.probability("epsilon", epsilon)),
        delta=check.open_probability("delta", delta),
        hypotheses=check.whole("hypotheses", hypotheses, 1),
    )
    return epsilon, np.log(m) - np.log(delta)


def _examples(cost: Floats, rate: Floats, epsilon: Floats) -> Values:
    fits = cost < rate * 2.0**62
    check.require("epsilon", epsilon, fits, "large enough that the sample size fits in 64 bits")
    return result(np.ceil(cost / rate).astype(np.int64))
