"""The experiment: should a scaler be fitted on the training rows only, or on all rows?

predict_fold makes one way's predictions for one fold. predict_both_ways does that for each fold
of one shuffle, and compare_scaling does that for many shuffles, and keeps the scores.
"""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from numpy.typing import ArrayLike

from .bookkeeping.checks import Array, Indices, Seed
from .bookkeeping.plan import Plan, unfitted_copies
from .splitters import Splitter
from .verdict import Comparison, Scorecard


class Scaler(Protocol):
    """Learns from some rows, and then transforms any rows. It never sees a target."""

    def fit(self, X: Array, /) -> object: ...
    def transform(self, X: Array, /) -> Array: ...


class Model(Protocol):
    """Learns from some rows and their targets, and then predicts the target of any row."""

    def fit(self, X: Array, y: Array, /) -> object: ...
    def predict(self, X: Array, /) -> Array: ...


def predict_fold(
    X: Array,
    y: Array,
    train: Indices,
    test: Indices,
    scaler: Scaler,
    model: Model,
    include_test_rows: bool,
) -> Array:
    """Fit the scaler, fit the model on the scaled training rows, and predict the test rows.

    The scaler learns from the training rows or, with include_test_rows, from all of X. The model
    learns from the training rows either way, and nothing may see the test rows' targets.

    >>> import numpy as np
    >>> from minilearn import Lasso, StandardScaler
    >>> X, y = np.array([[0.0], [2.0], [4.0]]), np.array([0.0, 4.0, 8.0])
    >>> predict_fold(X, y, np.array([0, 1]), np.array([2]), StandardScaler(), Lasso(1.0), False)
    array([5.])
    """
    scaler, model = unfitted_copies(scaler, model, train)  # new ones, made for this fold

    scaler.fit(X if include_test_rows else X[train])  # the only line where the two ways differ
    model.fit(scaler.transform(X[train]), y[train])
    return model.predict(scaler.transform(X[test]))


def predict_both_ways(
    X: Array, y: Array, kfold: Splitter, scaler: Scaler, model: Model
) -> Iterator[tuple[Array, Array, Array]]:
    """For each fold of kfold, yield three arrays about its test rows:

        (their targets, predict_fold without them in the scaler, predict_fold with them)

    Both ways must get the same folds, although kfold may shuffle anew each time it splits.

    >>> import numpy as np
    >>> from minilearn import KFold, Lasso, StandardScaler
    >>> X, y = np.array([[0.0], [2.0], [4.0], [6.0]]), np.array([0.0, 4.0, 8.0, 12.0])
    >>> next(iter(predict_both_ways(X, y, KFold(2), StandardScaler(), Lasso(alpha=1.0))))
    (array([0., 4.]), array([5., 7.]), array([10., 10.]))
    """
    for train, test in kfold.split(X):
        train_only = predict_fold(X, y, train, test, scaler, model, include_test_rows=False)
        all_rows = predict_fold(X, y, train, test, scaler, model, include_test_rows=True)
        yield y[test], train_only, all_rows


def compare_scaling(
    X: ArrayLike,
    y: ArrayLike,
    *,
    scaler: Scaler | None = None,
    model: Model | None = None,
    n_splits: int = 3,
    n_repeats: int | None = None,
    cv: Any = None,
    groups: ArrayLike | None = None,
    random_state: Seed = 0,
    progress: Callable[[], object] | None = None,
) -> Comparison:
    """Cross-validate both ways, on the same folds, over n_repeats shuffles (200 by default).

    The default scaler is a StandardScaler. The default model is a LassoCV, which chooses its α
    anew in each fold and for each way. Both are copied, never fitted themselves.

    cv, a splitter or a list of (train, test), takes the place of n_splits and n_repeats.
    groups, one label a row, keeps each group on one side, in one shuffle by default.
    progress, if given, is called after each shuffle.

    >>> X = [[x] for x in range(30)]
    >>> compare_scaling(X, range(30), n_repeats=5).train_only.shape
    (5, 3)
    """
    plan = Plan(X, y, cv, groups, n_splits, n_repeats, random_state)  # checks, and deals the folds
    scaler, model = plan.scaler_or_default(scaler), plan.model_or_default(model)

    scorecard = Scorecard(plan.y)
    for kfold in plan.shuffles():
        scorecard.add(predict_both_ways(plan.X, plan.y, kfold, scaler, model))
        if progress:
            progress()
    return scorecard.comparison(warn_of_order=plan.hides_order)
