"""The threshold model: a learning problem small enough to know every population risk.

x is uniform on {0, …, 4}. The classifiers are hₜ(x) = 1[x ≥ t] for t = 0 … 5, and the label is
h₂(x), flipped with probability `noise`. A sample is a table of counts, `counts[x, label]`; any
leading axes run over samples.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from pycore import _arguments as check
from pycore._arguments import Floats, Integers, Values, result

INPUTS = (0, 1, 2, 3, 4)
THRESHOLDS = (0, 1, 2, 3, 4, 5)
TRUE_THRESHOLD = 2
REFERENCE_COUNTS = ((6, 0), (7, 0), (0, 7), (1, 6), (1, 4))
"""A fixed sample of 32 examples, for noise 0.1."""

_PREDICTIONS = np.array(INPUTS) >= np.array(THRESHOLDS)[:, None]
# 1 where classifier t (rows) errs on a cell (x, label) of the flattened table (columns).
_LOSSES = (_PREDICTIONS[..., None] != np.arange(2)).reshape(len(THRESHOLDS), -1).astype(np.float64)
_TIE_TOLERANCE = 1e-12


def cell_probabilities(noise: float) -> Floats:
    """The population, as a table of P(x, label)."""
    noise = check.single("noise", check.probability("noise", noise))
    clean = _PREDICTIONS[TRUE_THRESHOLD][:, None] == np.arange(2)
    return np.asarray(np.where(clean, 1 - noise, noise) / len(INPUTS))


def population_risks(noise: float) -> Floats:
    """R(t) = noise + (1 − 2·noise)·|t − 2| / 5 for each threshold."""
    noise = check.single("noise", check.probability("noise", noise))
    distance = np.abs(np.array(THRESHOLDS, dtype=np.float64) - TRUE_THRESHOLD)
    return noise + (1 - 2 * noise) * distance / len(INPUTS)


def sample_counts(n: int, noise: float, seed: int, samples: int | None = None) -> Integers:
    """The counts of n IID examples, or a stack of `samples` such tables, in time independent of n.

    The first table of a stack is the single sample of the same seed.
    """
    return _draw(check.generator(seed), check.drawable("n", n), noise, samples)


def sample_split(
    n: int, n_prior: int, noise: float, seed: int, samples: int | None = None
) -> tuple[Integers, Integers]:
    """n examples in two independent parts: n_prior to learn a prior, the rest for the bound."""
    n, n_prior = check.drawable("n", n), check.count("n_prior", n_prior)
    if n_prior >= n:
        raise ValueError(f"n_prior must be below n, got {n_prior}")
    first, second = check.generator(seed), check.generator(seed, stream=1)
    return _draw(first, n_prior, noise, samples), _draw(second, n - n_prior, noise, samples)


def error_counts(counts: ArrayLike) -> Integers:
    """How many examples each threshold gets wrong."""
    return np.asarray(_cells(counts) @ _LOSSES.T, dtype=np.int64)


def joint_error_counts(counts: ArrayLike) -> Integers:
    """How many examples both thresholds s and t get wrong, as a matrix [s, t]."""
    return _joint(_cells(counts)).astype(np.int64)


def population_joint_risks(noise: float) -> Floats:
    """P(thresholds s and t both err), as a matrix [s, t]."""
    return _joint(cell_probabilities(noise).ravel())


def tandem_risk(posterior: ArrayLike, noise: float) -> Values:
    """P(two independent draws from the posterior both err on a new example)."""
    return _tandem(posterior, cell_probabilities(noise).ravel())


def empirical_tandem_risk(posterior: ArrayLike, counts: ArrayLike) -> Values:
    """`tandem_risk` on a sample."""
    return _tandem(posterior, check.distribution("counts", _cells(counts)))


def vote_shares(posterior: ArrayLike) -> Floats:
    """For each x, the posterior mass that predicts label 1."""
    q = check.distribution("posterior", posterior, len(THRESHOLDS))
    return np.asarray(np.minimum(q.cumsum(axis=-1)[..., :-1], 1.0))


def vote_predictions(posterior: ArrayLike) -> Integers:
    """The majority vote's label for each x. A tie, to within 1e-12, predicts 1."""
    return (vote_shares(posterior) >= 0.5 - _TIE_TOLERANCE).astype(np.int64)


def vote_risk(posterior: ArrayLike, noise: float) -> Values:
    """The population risk of the majority vote. A tie predicts 1."""
    # Shares grow with x, so the vote is itself a threshold: the number of x that it labels 0.
    return result(population_risks(noise)[(vote_predictions(posterior) == 0).sum(axis=-1)])


def _draw(random: np.random.RandomState, n: int, noise: float, samples: int | None) -> Integers:
    stack = () if samples is None else (check.count("samples", samples),)
    cells = cell_probabilities(noise)
    counts = np.zeros(stack + cells.shape, dtype=np.int64)
    # Versions of numpy disagree on whether an impossible cell uses up a random number.
    possible = cells > 0
    counts[..., possible] = random.multinomial(n, cells[possible], size=stack)
    return counts


def _cells(counts: ArrayLike) -> Floats:
    table = check.whole("counts", counts)
    if table.shape[-2:] != (len(INPUTS), 2):
        raise ValueError(f"counts must have 5 rows (x) of 2 labels, got shape {table.shape}")
    return table.reshape(*table.shape[:-2], -1)


def _joint(cells: Floats) -> Floats:
    return np.asarray((cells[..., None, :] * _LOSSES) @ _LOSSES.T)


def _tandem(posterior: ArrayLike, cells: Floats) -> Values:
    wrong_mass = check.distribution("posterior", posterior, len(THRESHOLDS)) @ _LOSSES
    check.together(posterior=wrong_mass[..., 0], counts=cells[..., 0])
    return result(np.minimum((cells * wrong_mass**2).sum(axis=-1), 1.0))
