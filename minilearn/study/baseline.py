"""The score with no scaling, and the one row, if any, that spoils it."""

from typing import NamedTuple

import numpy as np

from ..bookkeeping.checks import Array, Indices
from ..preprocessing import StandardScaler
from ..verdict import Comparison
from .experiment import Experiment

LARGE_SHARE = 0.25  # of the squared error; a wild row makes at least this much of it,
USUAL_ROWS = 15  # and as much as this many usual rows do
NEAR_PERFECT = 0.99  # above this R², no row spoils anything


class WildRow(NamedTuple):
    row: int  # counted from 0
    share: float  # of the unscaled model's squared error
    feature: int | None  # of its most unusual value; None is the target
    value: float


def baseline(experiment: Experiment) -> tuple[Comparison, WildRow | None]:
    X, y = experiment.X, experiment.y
    squared_errors = np.zeros(len(y))

    def unscaled(train: Indices, test: Indices) -> tuple[Array, Array]:
        predictions = experiment.predict(X, train, test)
        squared_errors[test] += (y[test] - predictions) ** 2
        return predictions, predictions

    comparison = experiment.compare_ways(unscaled)
    row, total = int(squared_errors.argmax()), squared_errors.sum()
    least_share = max(LARGE_SHARE, USUAL_ROWS / comparison.n_tested)
    if (
        comparison.pooled_train_only.mean() > NEAR_PERFECT
        or squared_errors[row] <= least_share * total
    ):
        return comparison, None

    table = np.c_[X, y]
    j = int(np.abs(StandardScaler().fit_transform(table)[row]).argmax())
    share, feature = float(squared_errors[row] / total), j if j < X.shape[1] else None
    return comparison, WildRow(row, share, feature, float(table[row, j]))
