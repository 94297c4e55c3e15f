"""Test rows without targets cannot be scored. But one can see how far their predictions move."""

from typing import NamedTuple

import numpy as np

from ..bookkeeping.checks import Array
from ..comparison import Scaler, predict_fold
from ..verdict import MATTERS
from .causes import spread_multiples
from .experiment import Experiment


class Movement(NamedTuple):
    """How far letting the new rows into the scaler moves their predictions, in y's units."""

    typical: float  # the root mean square
    largest: float
    row: int  # of the largest, counted from 0 among the new rows
    model_error: float  # the root mean squared error, cross-validated on the training rows
    feature: int  # whose spread the new rows widen most
    multiple: float  # and by what factor

    @property
    def matters(self) -> bool:
        """Unrelated errors add in squares, so a tenth of the error adds a hundredth to it."""
        return self.typical**2 > MATTERS * self.model_error**2

    @property
    def rows_differ(self) -> bool:
        """Whether the new rows are unlike the training rows, on which the error was measured."""
        return self.multiple > 2

    @property
    def verdict(self) -> str:
        if self.matters:
            return "The choice moves the predictions by over a tenth of the model's own error."
        return "The choice moves the predictions too little to matter, beside the model's error."


def measure_movement(training: Experiment, X_new: Array, scaler: Scaler) -> Movement:
    X, y = np.vstack([training.X, X_new]), training.y
    train, new = np.arange(len(y)), np.arange(len(y), len(X))
    model = training.plan.model_or_default(training.model)
    train_only = predict_fold(X, y, train, new, scaler, model, include_test_rows=False)
    all_rows = predict_fold(X, y, train, new, scaler, model, include_test_rows=True)
    moves = np.abs(all_rows - train_only)

    errors = [
        y[test] - predict_fold(training.X, y, rows, test, scaler, model, include_test_rows=False)
        for folds in training.shuffles()
        for rows, test in folds
    ]
    (multiples,) = spread_multiples(X, scaler, [train])
    return Movement(
        typical=float(np.sqrt(np.mean(moves**2))),
        largest=float(moves.max()),
        row=int(moves.argmax()),
        model_error=float(np.sqrt(np.mean(np.concatenate(errors) ** 2))),
        feature=int(multiples.argmax()),
        multiple=float(multiples.max()),
    )
