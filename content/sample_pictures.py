"""Pictures of a sample, for the units that share the threshold model and the coin flips."""

import numpy as np
from numpy.typing import NDArray

from pycore import threshold
from pycore.lab import Scatter


def reference_examples() -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The inputs and the labels of the reference example, in order of input."""
    counts = np.ravel(threshold.REFERENCE_COUNTS)
    cells = np.repeat(np.arange(counts.size), counts)
    return cells // 2, cells % 2


def reference_dots() -> Scatter:
    """A dot for each example, piled on its input, and the line at which h₂ changes its answer."""
    x, labels = reference_examples()
    heights = np.arange(len(x)) - np.searchsorted(x, x) + 1
    return Scatter(
        x,
        {f"label_{label}": np.where(labels == label, heights, np.nan) for label in (0, 1)},
        x_label="input",
        y_label="examples",
        x_range=(-0.5, 4.5),
        y_range=(0, int(heights.max()) + 1),
        x_rules={"cut": threshold.TRUE_THRESHOLD - 0.5},
    )


def reference_losses() -> NDArray[np.bool_]:
    """A row for each threshold and a column for each example: true where it errs."""
    x, labels = reference_examples()
    return np.asarray((x >= np.array(threshold.THRESHOLDS)[:, None]) != labels)


def coin_losses(m: int, n: int, seed: int) -> NDArray[np.bool_]:
    """The same table for m coin-flip classifiers."""
    return np.random.default_rng(seed).random((m, n)) < 0.5


def mistakes(losses: NDArray[np.bool_], first: int, split: int | None = None) -> Scatter:
    """A dot for each error, in rows numbered from `first`.

    The winner has the fewest errors on the examples up to `split`, or on them all.
    """
    rows, columns = np.nonzero(losses)
    is_winner = rows == losses[:, :split].sum(axis=1).argmin()
    return Scatter(
        columns + 1,
        {
            "other_errors": np.where(is_winner, np.nan, rows + first),
            "winner_errors": np.where(is_winner, rows + first, np.nan),
        },
        x_label="example",
        y_label="classifier",
        x_range=(0, losses.shape[1] + 1),
        y_range=(first - 0.5, first + len(losses) - 0.5),
        x_rules={"split_at": split + 0.5} if split else {},
    )
