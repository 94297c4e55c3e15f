"""Is a higher score a better model, or only a flattering test? The half-swap tells them apart.

Cut a fold's test rows into two halves, and hide one half from one scaler, and one from another.
Every test row now has two predictions: one through the scaler that has seen it, and one through
the scaler that has not.

    optimism = R²(seen) − R²(unseen)                  what a row gains by having been seen
    gain     = R²(unseen) − R²(training rows only)    what other rows gain from a wider view

Their sum is near the whole difference, though not equal to it: each scaler saw only half.

An Experiment holds a comparison's table, model and folds. scaled(X, scaler, rows) is all of X
through a scaler that saw only those rows, and experiment.predict fits the model on the result.
"""

from functools import partial

import numpy as np

from ..bookkeeping.checks import Array, Indices
from ..comparison import Scaler
from ..verdict import Comparison
from .experiment import Experiment, scaled


def half_swap(
    experiment: Experiment, scaler: Scaler, train: Indices, test: Indices
) -> tuple[Array, Array]:
    """The unseen and the seen prediction of each test row."""
    is_even = np.arange(len(test)) % 2 == 0
    rows = np.arange(len(experiment.X))
    Z_even = scaled(experiment.X, scaler, np.delete(rows, test[~is_even]))
    Z_odd = scaled(experiment.X, scaler, np.delete(rows, test[is_even]))
    saw_even = experiment.predict(Z_even, train, test)
    saw_odd = experiment.predict(Z_odd, train, test)
    return np.where(is_even, saw_odd, saw_even), np.where(is_even, saw_even, saw_odd)


def optimism_and_gain(
    experiment: Experiment, scaler: Scaler, comparison: Comparison
) -> tuple[float, float]:
    """The two parts of the difference in comparison, which is experiment.compare(scaler)."""
    swap = experiment.compare_ways(partial(half_swap, experiment, scaler))
    # The two ways were unseen and seen, so their scores stand where the usual two ways' do.
    unseen, seen = swap.pooled_train_only.mean(), swap.pooled_all_rows.mean()
    return float(seen - unseen), float(unseen - comparison.pooled_train_only.mean())
