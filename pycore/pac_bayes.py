"""The Gibbs posterior of a finite class, and its PAC-Bayes bound term by term.

With probability at least 1−δ, for all q and all λ in `LAMBDAS` at once,

    R(q) ≤ R̂(q) + KL(q‖π)/λ + log(8/δ)/λ + λ/(8N),

given N IID examples and a positive prior and a δ that are both fixed before the sample.
"""

from __future__ import annotations

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Values, result
from pycore.bounds import LAMBDAS, grid_terms
from pycore.posteriors import (
    gibbs_posterior,
    gibbs_risk,
    kl_divergence,
    learned_prior,
    objective,
    posterior_and_kl,
    tilted_prior,
)

__all__ = [
    "LAMBDAS",
    "Evaluation",
    "evaluate",
    "evaluate_many",
    "gibbs_posterior",
    "gibbs_risk",
    "kl_divergence",
    "learned_prior",
    "objective",
    "tilted_prior",
]


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A posterior and its bound. From `evaluate_many`, each field has leading sample axes."""

    posterior: Floats
    kl: Values
    empirical_risk: Values

    # One entry for each λ of `LAMBDAS`, not clipped.
    kl_terms: Floats
    confidence_terms: Floats
    moment_terms: Floats
    penalties: Floats
    bounds: Floats
    best_lambda: Values

    # At `lam`, the λ in use.
    lam: Values
    kl_term: Values
    confidence_term: Values
    moment_term: Values
    penalty: Values
    raw_bound: Values
    bound: Values
    vacuous: Values


def evaluate(
    errors: ArrayLike,
    n: int,
    prior: ArrayLike,
    beta: float,
    delta: float,
    *,
    lam: int | None = None,
) -> Evaluation:
    """The Gibbs posterior and its bound, from each hypothesis's errors on one sample of size n.

    `prior` holds positive weights, in any scale. `lam` is one of `LAMBDAS`; by default the best.
    """
    for name, values in (("errors", errors), ("prior", prior)):
        if check.numbers(name, values).ndim != 1:
            raise ValueError(f"{name} must be a flat list with one entry for each hypothesis")
    for name, value in (("n", n), ("beta", beta), ("delta", delta)):
        check.single(name, check.numbers(name, value))
    return evaluate_many(errors, n, prior, beta, delta, lam=lam)


def evaluate_many(
    errors: ArrayLike,
    n: ArrayLike,
    prior: ArrayLike,
    beta: ArrayLike,
    delta: ArrayLike,
    *,
    lam: int | None = None,
) -> Evaluation:
    """`evaluate` for many samples or settings at once.

    The last axis of `errors` and `prior` runs over hypotheses. Their other axes broadcast with
    `n`, `beta` and `delta`. A row of `errors` counts the errors on a whole sample: it is not the
    losses on one example. For a table of losses, use `pycore.certify.certify`.
    """
    errors, prior = check.whole("errors", errors), check.positive("prior", prior)
    n, beta = check.whole("n", n, 1), check.non_negative("beta", beta)
    delta = check.open_probability("delta", delta)
    check.same_hypotheses(errors=errors, prior=prior)
    if n.ndim == 0 and beta.size == delta.size == prior[..., 0].size == 1:
        _refuse_losses(errors, float(n))
    *_, beta = check.together(
        errors=errors[..., 0], prior=prior[..., 0], n=n, delta=delta, beta=beta
    )
    check.require("errors", errors, errors <= n[..., None], "at most n")
    if lam is not None and (np.ndim(lam) != 0 or lam not in LAMBDAS):
        raise ValueError(f"lam must be None or one of {LAMBDAS}, got {lam!r}")

    risks = errors / n[..., None]
    posterior, kl = posterior_and_kl(risks, prior, beta)
    empirical_risk = gibbs_risk(posterior, risks)
    kl_terms, confidence_terms, moment_terms = grid_terms(kl, n, delta)
    penalties = kl_terms + confidence_terms + moment_terms
    bounds = np.asarray(empirical_risk)[..., None] + penalties
    best = penalties.argmin(axis=-1)
    chosen = best if lam is None else np.full_like(best, LAMBDAS.index(lam))
    lambdas = np.array(LAMBDAS, dtype=np.int64)

    def in_use(over_grid: Floats) -> Values:
        return result(np.take_along_axis(over_grid, chosen[..., None], axis=-1)[..., 0])

    raw_bound = in_use(bounds)
    return Evaluation(
        posterior=posterior,
        kl=kl,
        empirical_risk=empirical_risk,
        kl_terms=kl_terms,
        confidence_terms=confidence_terms,
        moment_terms=moment_terms,
        penalties=penalties,
        bounds=bounds,
        best_lambda=result(lambdas[best]),
        lam=result(lambdas[chosen]),
        kl_term=in_use(kl_terms),
        confidence_term=in_use(confidence_terms),
        moment_term=in_use(moment_terms),
        penalty=in_use(penalties),
        raw_bound=raw_bound,
        bound=result(np.minimum(raw_bound, 1.0)),
        vacuous=raw_bound >= 1,
    )


def _refuse_losses(errors: Floats, n: float) -> None:
    """Raises or warns if `errors` looks like 0/1 losses, which would give bounds far too low.

    A table of losses has the same shape as the error counts of n samples. But if k of n samples
    have one error, then about k²/2n should have two, and the chance that none does is about
    exp(−k²/2n).
    """
    if errors.ndim > 2 or n not in errors.shape or errors.max() != 1 or n < 10:
        return
    advice = (
        "errors looks like a table of 0/1 losses, with an entry for each example, but an entry "
        "must count the errors on a whole sample; use pycore.certify.certify(losses), or "
        "evaluate(losses.sum(axis=0), len(losses), ...). "
        "If they are counts, call evaluate_many and give n as a list with an entry for each row"
    )
    if errors.ndim == 2 and len(errors) == n and errors.sum(axis=0).max() ** 2 / (2 * n) > 20:
        raise ValueError(advice)
    warnings.warn(advice, stacklevel=3)
