"""Certificates for one's own models, from their losses on examples that they never saw.

With probability at least 1−δ, for all posteriors q at once (Seeger–Maurer),

    R(q) ≤ kl⁺(R̂(q), (KL(q‖π) + log(2√N/δ)) / N),

given N IID examples, a loss in [0, 1], and models, a prior and a δ fixed before the examples.
"""

from __future__ import annotations

import math
import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Values
from pycore.bounds import binomial_upper, chernoff_upper, seeger, seeger_budget
from pycore.posteriors import gibbs_risk, posterior_and_kl

_CELLS_AT_ONCE = 2**18
_STEPS_PER_DOUBLING = 16
# Past this c, 1 − exp(−c) rounds to 1, and Catoni's form can only rise.
_LARGEST_C = 40


@dataclass(frozen=True, eq=False)
class Certificate:
    """`bound` is for the Gibbs classifier, which draws a model from `posterior` to predict."""

    bound: float
    posterior: Floats
    empirical_risk: float
    kl: float
    beta: float

    n: int
    delta: float
    prior: Floats
    risks: Floats
    zero_one: bool

    # The bound for the single model `best`. It spends its own δ, so halve δ if you report the
    # smaller of the two bounds.
    union_bound: float
    best: int


def certify(
    losses: ArrayLike, delta: float = 0.05, *, prior: ArrayLike | None = None
) -> Certificate:
    """The Seeger–Maurer bound, at the Gibbs posterior that makes it least.

    `losses` has a row for each example and a column for each model. The models must not have
    been trained, tuned or chosen on these examples. `prior` holds positive weights, in any scale,
    and is uniform by default.
    """
    risks, n, zero_one = _summarise(losses)
    # Read the wrong way round, an example that every model gets right is a perfect model.
    if 1 < n < len(risks) and risks.min() == 0:
        warnings.warn(
            f"losses has {n} examples (rows) and {len(risks)} models (columns); if its rows "
            "are the models, pass losses.T, and otherwise use certify_risks to avoid this warning",
            stacklevel=2,
        )
    return certify_risks(risks, n, delta, prior=prior, zero_one=zero_one)


def certify_risks(
    risks: ArrayLike,
    n: int,
    delta: float = 0.05,
    *,
    prior: ArrayLike | None = None,
    zero_one: bool = False,
) -> Certificate:
    """`certify`, from each model's mean loss on the same n examples.

    `zero_one` says that every loss is 0 or 1, so that the union bound may use the binomial tail.
    """
    risks, n = check.probability("risks", risks), check.count("n", n)
    delta = check.single("delta", check.open_probability("delta", delta))
    weights = np.ones(risks.size) if prior is None else check.positive("prior", prior)
    for name, values in (("risks", risks), ("prior", weights)):
        if values.ndim != 1:
            raise ValueError(f"{name} must be a flat list with one entry for each model")
    prior = np.maximum(check.distribution("prior", weights, len(risks)), np.finfo(float).tiny)

    beta = _best_beta(risks, prior, n, delta)
    posterior, kl = posterior_and_kl(risks, prior, beta)
    empirical_risk = gibbs_risk(posterior, risks)
    union_bound, best = _union_bound(risks, n, delta * prior, zero_one)
    return Certificate(
        bound=seeger(empirical_risk, kl, n, delta),
        posterior=posterior,
        empirical_risk=empirical_risk,
        kl=kl,
        beta=beta,
        n=n,
        delta=delta,
        prior=prior,
        risks=risks,
        zero_one=zero_one,
        union_bound=union_bound,
        best=best,
    )


def monte_carlo_bound(
    sampled_risk: ArrayLike,
    draws: ArrayLike,
    kl: ArrayLike,
    n: ArrayLike,
    delta: ArrayLike,
    draws_delta: ArrayLike,
) -> Values:
    """Seeger–Maurer when R̂(q) is only estimated. It fails with probability ≤ δ + `draws_delta`.

    `sampled_risk` is the mean loss over `draws` independent draws made after q is final, each of
    a new model from q, scored on the whole sample or on one example picked from it at random.
    """
    sampled_risk = check.probability("sampled_risk", sampled_risk)
    draws = check.whole("draws", draws, 1)
    draws_delta = check.open_probability("draws_delta", draws_delta)
    return seeger(chernoff_upper(sampled_risk, draws, draws_delta), kl, n, delta)


def _summarise(losses: ArrayLike) -> tuple[Floats, int, bool]:
    """The mean losses, N, and whether all losses are 0 or 1. Works in blocks, to save memory."""
    try:
        table = np.asarray(check.unmasked(losses))
        if table.dtype.kind not in "biuf":
            table = table.astype(float, casting="unsafe" if table.dtype == object else "safe")
    except (TypeError, ValueError):
        raise ValueError("losses must be a table of real numbers, in rows of one length") from None
    if table.ndim != 2 or table.size == 0:
        raise ValueError(
            "losses must have a row for each example and a column for each model, got shape "
            f"{table.shape}; for one model, pass losses[:, None]"
        )
    n, models = table.shape
    totals, zero_one = np.zeros(models), True
    rows = max(_CELLS_AT_ONCE // models, 1)
    for start in range(0, n, rows):
        block = table[start : start + rows]
        if not (block.min() >= 0 and block.max() <= 1):
            row, column = np.argwhere(~((block >= 0) & (block <= 1)))[0]
            raise ValueError(
                f"losses must be between 0 and 1, got {block[row, column]} "
                f"in row {start + row}, column {column} (counting from 0)"
            )
        totals += block.sum(axis=0, dtype=np.float64)
        zero_one = zero_one and bool(((block == 0) | (block == 1)).all())
    return totals / n, n, zero_one


def _best_beta(risks: Floats, prior: Floats, n: int, delta: float) -> float:
    """The β whose Gibbs posterior has the least Seeger–Maurer bound of all posteriors.

    kl⁺(r, b) is the least of Catoni's (1 − exp(−c·r − b)) / (1 − exp(−c)) over c > 0, and for each
    c the Gibbs posterior at β = cN makes c·r + b least. What is left is a function of c alone. It
    can have several dips, so each one on a fine grid is followed down to where its slope is 0.
    """
    levels, level_of = np.unique(risks, return_inverse=True)
    log_masses = np.log(np.bincount(level_of, prior))
    confidence = seeger_budget(0, n, delta)

    def exponent_and_risk(c: float) -> tuple[float, float]:
        log_weights = log_masses - c * n * levels
        top = log_weights.max()
        weights = np.exp(log_weights - top)
        total = weights.sum()
        return confidence - (top + math.log(total)) / n, weights @ levels / total

    def rises(c: float) -> bool:
        exponent, risk = exponent_and_risk(c)
        return risk * math.expm1(c) * math.exp(-exponent) > -math.expm1(-exponent)

    def dip(low: float, high: float) -> float:
        while low < (middle := (low + high) / 2) < high:
            low, high = (low, middle) if rises(middle) else (middle, high)
        return high

    # The best c is at least the budget b, which is at least `confidence`.
    least = min(confidence, _LARGEST_C / 2)
    steps = math.ceil(_STEPS_PER_DOUBLING * math.log2(_LARGEST_C / least))
    grid = np.geomspace(least, _LARGEST_C, steps + 1).tolist()
    rising = [rises(c) for c in grid]
    dips = [dip(grid[i], grid[i + 1]) for i in range(steps) if rising[i + 1] and not rising[i]]
    return n * min(
        [*dips, float(_LARGEST_C)],
        key=lambda c: math.expm1(-exponent_and_risk(c)[0]) / math.expm1(-c),
    )


def _union_bound(risks: Floats, n: int, shares: Floats, zero_one: bool) -> tuple[float, int]:
    """The least of the models' own bounds, each at its share of δ, and the model that has it."""
    # A model is no candidate if another has at most its risk and at least its share.
    order = np.lexsort((-shares, risks))
    _, firsts = np.unique(np.maximum.accumulate(shares[order]), return_index=True)
    models = order[firsts]
    models = models[shares[models] > 0]  # A share that underflows certifies nothing.
    if zero_one:
        errors = np.round(risks[models] * n)
        # The means may have been taken in float32.
        whole = np.abs(risks[models] * n - errors) < np.clip(errors * 2**-23, 1e-6, 0.25)
        check.require("risks", risks[models], whole, "multiples of 1/n when zero_one is set")
        uppers = binomial_upper(errors, n, shares[models])
    else:
        uppers = chernoff_upper(risks[models], n, shares[models])
    return float(uppers.min()), int(models[uppers.argmin()])
