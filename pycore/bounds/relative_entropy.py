"""The KL divergence between two coins, and its upper inverse."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Values, result

# An inverse is accurate to about 1e-13, so raising it by this fraction keeps it an upper bound.
_MARGIN = 1e-11
_CONVERGED = 1e-13
_MAX_STEPS = 200


def binary_kl(q: ArrayLike, p: ArrayLike) -> Values:
    """kl(q‖p) = q·log(q/p) + (1−q)·log((1−q)/(1−p)) in nats, with 0·log 0 = 0."""
    return result(_kl(*check.together(q=check.probability("q", q), p=check.probability("p", p))))


def kl_upper(q: ArrayLike, budget: ArrayLike) -> Values:
    """The largest p in [q, 1] with kl(q‖p) ≤ budget: never below it, and within 1e-10."""
    q, budget = check.together(
        q=check.probability("q", q), budget=check.non_negative("budget", budget, infinite=True)
    )

    def newton_step(p: Floats) -> Floats:
        step: Floats = (_kl(q, p) - budget) / (p - q) * p * (1 - p)
        return np.where((q < p) & (p < 1), step, 0.0)

    with np.errstate(all="ignore"):
        # Each starting point inverts a lower bound on kl. The bound that drops the term −q·log p
        # suits p near 1.
        entropy_part = np.where(q > 0, -q * np.log(q), 0.0)
        near_one = -np.expm1(np.log1p(-q) - (budget + entropy_part) / (1 - q))
        gap = np.sqrt(2 * budget) * np.fmin(np.sqrt(q) + np.sqrt(2 * budget), np.sqrt(1 - q))
        upper = descend(np.fmin(np.fmin(near_one, q + gap), 1.0), newton_step)
    return result(np.where(budget == 0, q, upper))


def descend(start: Floats, newton_step: Callable[[Floats], Floats]) -> Floats:
    """Newton's method from above a root of a convex increasing function, rounded upwards.

    By convexity no step passes the root, so stopping early is safe.
    """
    p = start
    for _ in range(_MAX_STEPS):
        step = newton_step(p)
        moving = step > _CONVERGED * p
        if not moving.any():
            break
        p = np.where(moving, p - step, p)
    return np.minimum(np.nextafter(p * (1 + _MARGIN), 2.0), 1.0)


def deviance(x: Floats, mean: Floats, gap: Floats) -> Floats:
    """x·log(x/mean) + gap, where gap = mean − x, without cancellation when the gap is small."""
    with np.errstate(all="ignore"):
        u = gap / x
        log_ratio = np.where(np.abs(u) < 0.5, np.log1p(u), np.log(mean) - np.log(x))
        series = np.zeros_like(u)
        for power in range(9, 1, -1):
            series = 1 / power - u * series
        value = np.where(np.abs(u) < 0.01, gap * u * series, gap - x * log_ratio)
    return np.where(x == 0, mean, value)


def _kl(q: Floats, p: Floats) -> Floats:
    return deviance(q, p, p - q) + deviance(1 - q, 1 - p, q - p)
