"""Distributions over a finite class of hypotheses, which the last axis runs over.

Priors and posteriors may be given as unnormalised weights. Leading axes broadcast.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Values, result


def tilted_prior(tilt: ArrayLike, hypotheses: int = 6) -> Floats:
    """π(t) ∝ exp(tilt·t) for t = 0 … hypotheses−1."""
    t = np.arange(check.count("hypotheses", hypotheses), dtype=np.float64)
    return _as_prior(_log_normalise(check.finite("tilt", tilt)[..., None] * t))


def gibbs_posterior(risks: ArrayLike, prior: ArrayLike, beta: ArrayLike) -> Floats:
    """q(h) ∝ π(h)·exp(−β·R̂(h)), the q that minimises `objective`."""
    return posterior_and_kl(risks, prior, beta)[0]


def learned_prior(risks: ArrayLike, prior: ArrayLike, beta: ArrayLike) -> Floats:
    """The Gibbs posterior with no mass rounded to 0, to serve as the prior for other examples."""
    return _as_prior(_log_posterior_and_prior(risks, prior, beta)[0])


def posterior_and_kl(risks: ArrayLike, prior: ArrayLike, beta: ArrayLike) -> tuple[Floats, Values]:
    """The Gibbs posterior and its KL from the prior, both computed in log space."""
    log_q, log_prior = _log_posterior_and_prior(risks, prior, beta)
    return np.exp(log_q), result(_kl(log_q, log_prior))


def kl_divergence(posterior: ArrayLike, prior: ArrayLike) -> Values:
    """KL(q‖π) = Σ q·log(q/π) in nats. The posterior may have zeros; the prior may not."""
    weights, prior = check.non_negative("posterior", posterior), check.positive("prior", prior)
    check.same_hypotheses(posterior=check.distribution("posterior", weights), prior=prior)
    with np.errstate(divide="ignore"):
        return result(_kl(_log_normalise(np.log(weights)), _log_normalise(np.log(prior))))


def gibbs_risk(posterior: ArrayLike, risks: ArrayLike) -> Values:
    """Σ q(h)·risk(h): R̂(q) from sample risks, R(q) from population risks."""
    q, risks = check.distribution("posterior", posterior), check.probability("risks", risks)
    check.same_hypotheses(posterior=q, risks=risks)
    return result(np.minimum((q * risks).sum(axis=-1), 1.0))


def objective(posterior: ArrayLike, risks: ArrayLike, prior: ArrayLike, beta: ArrayLike) -> Values:
    """β·R̂(q) + KL(q‖π). Its least value over q is −log Σ π(h)·exp(−β·R̂(h))."""
    beta, risk, kl = check.together(
        beta=check.non_negative("beta", beta),
        risks=np.asarray(gibbs_risk(posterior, risks)),
        prior=np.asarray(kl_divergence(posterior, prior)),
    )
    return result(beta * risk + kl)


def _log_posterior_and_prior(
    risks: ArrayLike, prior: ArrayLike, beta: ArrayLike
) -> tuple[Floats, Floats]:
    risks, prior = check.probability("risks", risks), check.positive("prior", prior)
    beta = check.non_negative("beta", beta)[..., None]
    check.same_hypotheses(risks=risks, prior=prior)
    check.together(risks=risks, prior=prior, beta=beta)
    # Measuring from the best risk keeps a huge β from swamping the prior among tied hypotheses.
    excess = risks - risks.min(axis=-1, keepdims=True)
    return _log_normalise(np.log(prior) - beta * excess), _log_normalise(np.log(prior))


def _log_normalise(log_weights: Floats) -> Floats:
    shifted = log_weights - log_weights.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def _as_prior(log_masses: Floats) -> Floats:
    return np.asarray(np.maximum(np.exp(log_masses), np.finfo(np.float64).tiny))


def _kl(log_q: Floats, log_prior: Floats) -> Floats:
    # Adding π − q, which sums to 0, makes each term non-negative, so nothing cancels.
    q, log_ratio = np.exp(log_q), log_q - log_prior
    with np.errstate(over="ignore", invalid="ignore"):
        close = q * (log_ratio + np.expm1(-log_ratio))
        far = np.where(q > 0, q * (log_ratio - 1), 0.0) + np.exp(log_prior)
    return np.asarray(np.maximum(np.where(np.abs(log_ratio) < 1, close, far).sum(axis=-1), 0.0))
