"""A comparison's table, model and folds, kept so that variants can run on the same folds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..bookkeeping.checks import Array, Indices
from ..bookkeeping.estimator import clone
from ..bookkeeping.plan import Plan, unfitted_copies
from ..comparison import Model, Scaler, compare_scaling, predict_fold
from ..preprocessing import NO_SCALING
from ..splitters import Fold
from ..verdict import Comparison, Scorecard

# Given a fold's training and test rows, predicts the test rows in each of two ways.
TwoWays = Callable[[Indices, Indices], tuple[Array, Array]]


@dataclass(frozen=True)
class Experiment:
    """The arguments of compare_scaling, but for the scaler."""

    X: Array
    y: Array
    model: Model | None = None
    cv: list[Fold] | None = None
    groups: Any = None
    n_splits: int = 3
    n_repeats: int | None = None
    random_state: int = 0
    progress: Callable[[], object] | None = None

    @cached_property
    def plan(self) -> Plan:
        return Plan(
            self.X, self.y, self.cv, self.groups, self.n_splits, self.n_repeats, self.random_state
        )

    @property
    def split(self) -> str:
        """How the rows are cut, for a report: "shuffle", "group", "order" or "given"."""
        if self.cv is None:
            return "shuffle" if self.groups is None else "group"
        return "order" if self.plan.split == "order" and len(self.cv) > 1 else "given"

    def compare(self, scaler: Scaler) -> Comparison:
        arguments = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return compare_scaling(**arguments, scaler=scaler)

    def shuffles(self) -> Iterator[list[Fold]]:
        for kfold in self.plan.shuffles():
            yield list(kfold.split(self.X))

    def new_model(self, train: Indices) -> Any:
        """The unfitted model of the fold with these training rows."""
        return unfitted_copies(None, self.plan.model_or_default(self.model), train)[1]

    def predict(self, Z: Array, train: Indices, test: Indices) -> Array:
        """Fit the model on the training rows of Z, which is X already scaled, and predict."""
        model = self.new_model(train)
        return predict_fold(Z, self.y, train, test, NO_SCALING, model, include_test_rows=False)

    def compare_ways(self, two_ways: TwoWays) -> Comparison:
        """Like compare, but with any two ways in the places of training rows and all rows."""
        scorecard = Scorecard(self.y)
        for folds in self.shuffles():
            scorecard.add((self.y[test], *two_ways(train, test)) for train, test in folds)
            if self.progress:
                self.progress()
        return scorecard.comparison()


def scaled(X: Array, scaler: Scaler, rows: Indices | slice) -> Array:
    """All of X, transformed by a scaler that has seen only these rows."""
    scaler = clone(scaler)
    scaler.fit(X[rows])
    return scaler.transform(X)
