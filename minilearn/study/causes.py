"""Which features, or which one cell, cause a difference.

Letting the test rows into a scaler changes each feature's spread. A spread that moves is only a
suspect, since the model may not care. The proof is to let the test rows into that feature alone,
and see how much of the difference appears.
"""

from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ..bookkeeping.checks import Array, Indices
from ..bookkeeping.estimator import clone
from ..comparison import Scaler
from ..linear_model import Lasso, LassoCV
from ..verdict import Comparison
from .experiment import Experiment, scaled

MOST_NAMED = 3
MOST_ACCOMPLICES = 6
MOST_SUSPECTS = 20  # in each fold
SAMPLE = 20  # the shuffles in which spreads are measured
SCREENED = 10  # and those in which suspects are sought
NOTABLE = 0.1  # a cause explains at least this share of the difference
LEFT_BY_CULPRIT = 0.2  # without the one cause, less than this share of the difference remains
WILD = 1.2  # a cell is suspected only if its column's spread can grow by this factor
VERY_WILD = 3.0  # a spread that grows by this factor may be an accomplice


class Shift(NamedTuple):
    """A feature's spread on all rows, as a multiple of its spread on a fold's training rows."""

    feature: int
    typical: float  # the mean over folds of the multiple's distance from 1
    extreme: float  # the multiple that is furthest from 1


class Culprit(NamedTuple):
    """One cell without which most of the difference goes away."""

    row: int  # counted from 0
    feature: int
    value: float
    median: float  # of its column; of two middle values, the lower
    difference: float  # what the whole comparison gives with the median in its place


def measure_shifts(experiment: Experiment, scaler: Any) -> list[Shift]:
    """Every feature's Shift."""
    X = experiment.X
    trains = [train for folds in islice(experiment.shuffles(), SAMPLE) for train, _ in folds]
    multiples = spread_multiples(X, scaler, trains)
    distance = np.abs(multiples - 1)
    return [
        Shift(j, float(distance[:, j].mean()), float(multiples[distance[:, j].argmax(), j]))
        for j in range(X.shape[1])
    ]


def spread_multiples(X: Array, scaler: Any, trains: list[Indices]) -> Array:
    """Each feature's spread on all rows over that on the training rows: one row for each fold.

    It is 1 for a feature that is constant in the training rows, and so gets no weight.
    """

    def spread(rows: Array) -> Any:
        fitted = clone(scaler).fit(rows)
        return fitted.data_range_ if hasattr(fitted, "data_range_") else np.sqrt(fitted.var_)

    narrow = np.array([spread(X[train]) for train in trains])
    multiples: Array = np.divide(spread(X), narrow, out=np.ones_like(narrow), where=narrow > 0)
    return multiples


def find_causes(experiment: Experiment, scaler: Scaler, whole: Comparison) -> dict[int, float]:
    """The features that cause the difference, each with the difference that it makes alone."""
    promise = screen(experiment, scaler, whole)
    suspects = np.argsort(-promise, kind="stable")[:MOST_NAMED].tolist()
    effects = {
        j: effect_of([j], experiment, scaler, whole) for j in suspects if promise[j] > NOTABLE / 2
    }
    causes = [j for j in effects if effects[j] / whole.difference >= NOTABLE]
    return {j: effects[j] for j in sorted(causes, key=lambda j: -abs(effects[j]))}


def find_accomplices(
    experiment: Experiment,
    scaler: Scaler,
    whole: Comparison,
    causes: dict[int, float],
    shifts: list[Shift],
) -> tuple[list[int], float]:
    """Features that do harm only together, and the difference that they and the causes make.

    One faulty row can be wild in several twin columns. Squeeze one of them alone, and its weight
    just moves to the next. So if much is left unexplained, try the wildest spreads all at once.
    """
    explained = sum(causes.values())
    if len(causes) > 1:
        explained = effect_of([*causes], experiment, scaler, whole)
    wildest = sorted(shifts, key=lambda shift: -shift.extreme)[:MOST_ACCOMPLICES]
    others = [j for j, _, extreme in wildest if extreme > VERY_WILD and j not in causes]
    if others and explained / whole.difference < 1 - 2 * NOTABLE:
        with_others = effect_of([*causes, *others], experiment, scaler, whole)
        if (with_others - explained) / whole.difference > 2 * NOTABLE:
            return others, with_others
    return [], explained


def effect_of(
    features: list[int], experiment: Experiment, scaler: Scaler, whole: Comparison
) -> float:
    """The difference in R² when the test rows are let into these features alone."""
    Z_all = scaled(experiment.X, scaler, slice(None))

    def mixed(train: Indices, test: Indices) -> tuple[Array, Array]:
        Z = scaled(experiment.X, scaler, train)
        Z[:, features] = Z_all[:, features]
        predictions = experiment.predict(Z, train, test)
        return predictions, predictions  # the other way's score is known already

    scores = experiment.compare_ways(mixed).pooled_all_rows
    return float(np.mean(scores - whole.pooled_train_only))


def screen(experiment: Experiment, scaler: Scaler, whole: Comparison) -> Array:
    """A cheap guess at each feature's share of the difference.

    It looks only at the shuffles where the difference is largest. It does not tune α again, so a
    feature gets no credit for a nudge that happens to tip the choice of α.
    """
    X, y = experiment.X, experiment.y
    largest = np.argsort(-np.sign(whole.difference) * whole.differences)[:SCREENED]
    folds = [fold for i, each in enumerate(experiment.shuffles()) if i in largest for fold in each]
    Z_all, promise = scaled(X, scaler, slice(None)), np.zeros(X.shape[1])
    moves = np.abs(spread_multiples(X, scaler, [train for train, _ in folds]) - 1)
    for (train, test), moved in zip(folds, moves, strict=True):
        Z, model = scaled(X, scaler, train), experiment.new_model(train)
        model.fit(Z[train], y[train])
        errors = y[test] - model.predict(Z[test])
        if hasattr(model, "coef_"):
            moved[model.coef_ == 0] = 0.0
        if isinstance(model, LassoCV):
            model = Lasso(model.alpha_)
        for j in np.argsort(-moved)[: min(MOST_SUSPECTS, int(np.count_nonzero(moved)))]:
            mixed = Z.copy()
            mixed[:, j] = Z_all[:, j]
            refit = clone(model)
            refit.fit(mixed[train], y[train])
            new_errors = y[test] - refit.predict(mixed[test])
            promise[j] += errors @ errors - new_errors @ new_errors
    tested = y[np.concatenate([test for _, test in folds])]
    return promise / float(len(tested) * tested.var() * whole.differences[largest].mean())


def only_tips_alpha(experiment: Experiment, scaler: Scaler, whole: Comparison) -> bool:
    """Whether the difference goes when both ways use the α that the training rows chose."""
    X, y, Z_all = experiment.X, experiment.y, scaled(experiment.X, scaler, slice(None))

    def with_one_alpha(train: Indices, test: Indices) -> tuple[Array, Array]:
        Z, tuned = scaled(X, scaler, train), experiment.new_model(train)
        held = Lasso(tuned.fit(Z[train], y[train]).alpha_).fit(Z_all[train], y[train])
        return tuned.predict(Z[test]), held.predict(Z_all[test])

    if not isinstance(experiment.new_model(np.arange(len(y))), LassoCV):
        return False
    return experiment.compare_ways(with_one_alpha).difference / whole.difference < 2 * NOTABLE


def find_culprit(
    experiment: Experiment, scaler: Scaler, whole: Comparison, shift: Shift
) -> Culprit | None:
    """Put the median in place of a feature's wildest value, and run the comparison again."""
    column = experiment.X[:, shift.feature]
    if shift.extreme < WILD or len(np.unique(column)) <= 2:  # a rare level is no wild value
        return None
    median = float(np.quantile(column, 0.5, method="lower"))
    row = int(np.abs(column - median).argmax())
    mended = experiment.X.copy()
    mended[row, shift.feature] = median
    difference = replace(experiment, X=mended).compare(scaler).difference
    if abs(difference) < LEFT_BY_CULPRIT * abs(whole.difference):
        return Culprit(row, shift.feature, float(column[row]), median, difference)
    return None
