"""Gaussian priors and posteriors over weights, with independent coordinates.

A distribution is its `mean` and its standard deviation `std`: one number, or one for each weight.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Values, result
from pycore.bounds.relative_entropy import deviance


def kl_divergence(
    mean: ArrayLike, std: ArrayLike, prior_mean: ArrayLike = 0.0, prior_std: ArrayLike = 1.0
) -> float:
    """KL(q‖π) = Σ ((μ − μ₀)² + σ² − σ₀²) / 2σ₀² + log(σ₀/σ) in nats, over all the weights."""
    mean, std, prior_mean, prior_std = _for_each_weight(
        mean=check.finite("mean", mean),
        std=check.positive("std", std),
        prior_mean=check.finite("prior_mean", prior_mean),
        prior_std=check.positive("prior_std", prior_std),
    )
    # With s = σ/σ₀, the widths cost (s − 1)²/2 + (s − 1 − log s), and neither part is negative.
    gap = (std - prior_std) / prior_std
    widths = gap**2 / 2 + deviance(np.ones_like(gap), std / prior_std, gap)
    return float((((mean - prior_mean) / prior_std) ** 2 / 2 + widths).sum())


def log_ratio(
    weights: ArrayLike,
    mean: ArrayLike,
    std: ArrayLike,
    prior_mean: ArrayLike = 0.0,
    prior_std: ArrayLike = 1.0,
) -> float:
    """log(q(w)/π(w)) at one set of weights. Its average over draws from q is `kl_divergence`."""
    weights, mean, std, prior_mean, prior_std = _for_each_weight(
        weights=check.finite("weights", weights),
        mean=check.finite("mean", mean),
        std=check.positive("std", std),
        prior_mean=check.finite("prior_mean", prior_mean),
        prior_std=check.positive("prior_std", prior_std),
    )
    squares = ((weights - prior_mean) / prior_std) ** 2 - ((weights - mean) / std) ** 2
    return float((squares / 2 + np.log(prior_std / std)).sum())


def upper_tail(z: ArrayLike) -> Values:
    """P(Z > z) = Φ(−z) for a standard normal Z, accurate far into the tail."""
    scaled = check.numbers("z", z) / math.sqrt(2)
    tails = np.fromiter(map(math.erfc, scaled.ravel().tolist()), np.float64, scaled.size)
    return result(tails.reshape(scaled.shape) / 2)


def linear_losses(mean: ArrayLike, std: ArrayLike, inputs: ArrayLike, labels: ArrayLike) -> Floats:
    """For each example, the chance that the classifier 1[w·x ≥ 0] errs when w is drawn from q.

    That is Φ(−y·μ·x / ‖σ∘x‖) with y = ±1, and its mean is the Gibbs risk. `inputs` has a row for
    each example; for an intercept, add a column of ones. `labels` are 0 and 1, or −1 and 1.
    """
    inputs, labels = check.finite("inputs", inputs), check.finite("labels", labels)
    mean, std = check.finite("mean", mean), check.positive("std", std)
    if inputs.ndim != 2:
        raise ValueError(f"inputs must have a row for each example, got shape {inputs.shape}")
    for name, values, length in (("labels", labels, len(inputs)), ("mean", mean, inputs.shape[1])):
        if values.shape != (length,):
            raise ValueError(
                f"{name} must be a flat list of {length} numbers, got shape {values.shape}"
            )
    if std.shape not in ((), mean.shape):
        raise ValueError(f"std must be one number or {len(mean)}, got shape {std.shape}")
    negative = -1 if labels.min() < 0 else 0
    check.require("labels", labels, (labels == 1) | (labels == negative), "0 and 1, or -1 and 1")

    widest = std.max()  # Dividing by it keeps the squares from underflowing.
    spreads = widest * np.sqrt(((inputs * (std / widest)) ** 2).sum(axis=1))
    # At x = 0 every w ties, and a tie predicts 1.
    scores = np.divide(inputs @ mean, spreads, out=np.full(len(inputs), np.inf), where=spreads > 0)
    return np.asarray(upper_tail(np.where(labels == 1, scores, -scores)))


def _for_each_weight(**arguments: Floats) -> tuple[Floats, ...]:
    """Broadcasts the arguments, but not a column against a row, which would repeat each weight."""
    broadcast = check.together(**arguments)
    if broadcast[0].size > max(x.size for x in arguments.values()):
        raise check.mismatch(arguments)
    return broadcast
