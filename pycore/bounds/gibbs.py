"""PAC-Bayes bounds on the risk of the Gibbs classifier, and from it on the majority vote.

Each holds with probability at least 1−δ for all posteriors q at once, given N IID examples, a
loss in [0, 1], and a prior and δ fixed before the sample. `empirical_risk` is R̂(q), `kl` is
KL(q‖π), and C stands for KL + log(2√N/δ). Values are not clipped: 1 or more is vacuous.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Values, result
from pycore.bounds.relative_entropy import kl_upper

LAMBDAS = (1, 2, 4, 8, 16, 32, 64, 128)


def grid_terms(kl: ArrayLike, n: ArrayLike, delta: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """KL/λ, log(8/δ)/λ and λ/(8N), each with a last axis over `LAMBDAS`."""
    _, kl, n, delta = _arguments(0, kl, n, delta)
    lambdas = np.array(LAMBDAS, dtype=np.float64)
    confidence = math.log(len(LAMBDAS)) - np.log(delta)
    return kl[..., None] / lambdas, confidence[..., None] / lambdas, lambdas / (8 * n[..., None])


def grid(empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Values:
    """R(q) ≤ R̂(q) + KL/λ + log(8/δ)/λ + λ/(8N), at the best λ of `LAMBDAS`."""
    risk, kl, n, delta = _arguments(empirical_risk, kl, n, delta)
    kl_terms, confidence_terms, moment_terms = grid_terms(kl, n, delta)
    return result(risk + (kl_terms + confidence_terms + moment_terms).min(axis=-1))


def mcallester(empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Values:
    """R(q) ≤ R̂(q) + √(C / 2N): `seeger`, relaxed by Pinsker's inequality."""
    risk, kl, n, delta = _arguments(empirical_risk, kl, n, delta)
    return result(risk + np.sqrt(_budget(kl, n, delta) / 2))


def seeger(
    empirical_risk: ArrayLike,
    kl: ArrayLike,
    n: ArrayLike,
    delta: ArrayLike,
    *,
    exact: bool = False,
) -> Values:
    """Seeger–Maurer: R(q) ≤ kl⁺(R̂(q), C / N). `exact` replaces 2√N in C by `xi(n)`."""
    risk, kl, n, delta = _arguments(empirical_risk, kl, n, delta)
    return kl_upper(risk, _budget(kl, n, delta, exact=exact))


def seeger_budget(kl: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Values:
    """C / N, the limit on kl(R̂(q)‖R(q)) that `seeger` inverts."""
    _, kl, n, delta = _arguments(0, kl, n, delta)
    return result(_budget(kl, n, delta))


def xi(n: ArrayLike) -> Values:
    """ξ(N) = Σₖ C(N,k)·(k/N)ᵏ·(1−k/N)ᴺ⁻ᵏ, the largest value of E exp(N·kl(R̂‖R)).

    Maurer states ξ(N) ≤ 2√N for N ≥ 8. Summing shows it for N = 1…7 too, with equality at 1.
    """
    sizes = check.whole("n", n, 1)
    each = sizes.ravel().tolist()
    values = {size: _xi(size) for size in set(each)}
    return result(np.reshape([values[size] for size in each], sizes.shape))


def catoni(
    empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike, c: ArrayLike = 1.0
) -> Values:
    """R(q) ≤ (1 − exp(−c·R̂(q) − (KL + log(1/δ))/N)) / (1 − exp(−c)).

    c > 0 is fixed before the sample. With c fixed, the bound does not approach R̂ as N grows.
    """
    risk, kl, n, delta, c = _arguments(empirical_risk, kl, n, delta, c=check.positive("c", c))
    return result(np.expm1(-c * risk - (kl - np.log(delta)) / n) / np.expm1(-c))


def thiemann(
    empirical_risk: ArrayLike,
    kl: ArrayLike,
    n: ArrayLike,
    delta: ArrayLike,
    lam: ArrayLike | None = None,
) -> Values:
    """R(q) ≤ R̂(q)/(1 − λ/2) + C/(Nλ(1 − λ/2)) for all λ in (0, 2) at once; by default the best."""
    if lam is None:
        lam = thiemann_lambda(empirical_risk, kl, n, delta)
    risk, kl, n, delta, lam = _arguments(
        empirical_risk, kl, n, delta, lam=check.positive("lam", lam)
    )
    check.require("lam", lam, lam < 2, "below 2")
    return result((risk + _budget(kl, n, delta) / lam) / (1 - lam / 2))


def thiemann_lambda(
    empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike
) -> Values:
    """The λ that minimises `thiemann`: 2 / (√(2N·R̂(q)/C + 1) + 1)."""
    risk, kl, n, delta = _arguments(empirical_risk, kl, n, delta)
    return result(2 / (np.sqrt(2 * risk / _budget(kl, n, delta) + 1) + 1))


def factor_two(gibbs_risk: ArrayLike) -> Values:
    """R(vote) ≤ 2·R(q), for 0-1 loss and any tie rule. Pass R(q) or an upper bound on it."""
    return result(2 * check.non_negative("gibbs_risk", gibbs_risk, infinite=True))


def tandem(tandem_risk: ArrayLike) -> Values:
    """R(vote) ≤ 4·P(two independent draws from q both err), for 0-1 loss and any tie rule."""
    return result(4 * check.probability("tandem_risk", tandem_risk))


def tandem_upper(
    empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike
) -> Values:
    """R(vote) ≤ 4·kl⁺(T̂, (2·KL + log(2√N/δ)) / N), given the empirical *tandem* risk T̂.

    This is `seeger` on pairs of classifiers, whose divergence from π×π is twice KL(q‖π).
    """
    risk, kl, n, delta = _arguments(empirical_risk, kl, n, delta)
    return tandem(seeger(risk, 2 * kl, n, delta))


def _arguments(
    risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike, **more: Floats
) -> tuple[Floats, ...]:
    return check.together(
        empirical_risk=check.probability("empirical_risk", risk),
        kl=check.non_negative("kl", kl, infinite=True),
        n=check.whole("n", n, 1),
        delta=check.open_probability("delta", delta),
        **more,
    )


def _budget(kl: Floats, n: Floats, delta: Floats, *, exact: bool = False) -> Floats:
    moment = xi(n) if exact else 2 * np.sqrt(n)
    return np.asarray((kl + np.log(moment) - np.log(delta)) / n)


def _xi(n: float) -> float:
    # The sum equals Σⱼ N!/((N−j)!·Nʲ), whose terms fall like exp(−j²/2N).
    j = np.arange(min(n, 10 * math.sqrt(n) + 1))
    return 1 + float(np.cumprod(1 - j / n).sum())
