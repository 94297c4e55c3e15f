"""The comparison's bookkeeping: check its arguments, deal the folds, and fill in the defaults."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..linear_model import Lasso, LassoCV
from ..model_selection import KFold
from ..preprocessing import MinMaxScaler, StandardScaler
from ..splitters import Fold, Splitter, TimeSeriesSplit, group_folds, neighbours_are_alike
from .checks import (
    Indices,
    Seed,
    as_groups,
    as_random_state,
    as_training_data,
    check_count,
    check_methods,
)
from .estimator import clone
from .folds import as_folds
from .guards import Guarded

SHUFFLES = 200
INNER_FOLDS = 5

S = TypeVar("S")
M = TypeVar("M")


class Plan:
    """X and y as floats, and the folds: those of cv if it is given, or else shuffles to deal."""

    def __init__(
        self,
        X: Any,
        y: Any,
        cv: Any,
        groups: Any,
        n_splits: int,
        n_repeats: int | None,
        random_state: Seed,
    ):
        self.frame = X
        self.X, self.y = as_training_data(X, y)
        self.groups = None if groups is None else as_groups(groups, len(self.y))
        if groups is not None and hasattr(cv, "split") and not isinstance(cv, str):
            cv = cv.split(X, y, groups)
        self.folds = None if cv is None else list(as_folds(cv, self.X, self.y))
        self.split = kind_of_split(self.folds) if self.folds else "shuffle"
        for train, test in self.folds or []:
            refuse_overlap(train, test, None if self.split == "order" else self.groups)

        if n_repeats is None:
            n_repeats = SHUFFLES if groups is None else 1
        check_count("n_splits", n_splits, least=2)
        check_count("n_repeats", n_repeats, least=1)
        as_random_state(random_state)
        self.n_splits, self.n_repeats, self.random_state = int(n_splits), n_repeats, random_state
        self.seed = int(random_state) if isinstance(random_state, Integral) else 0

    @property
    def hides_order(self) -> bool:
        """Whether the rows are shuffled by default, although their order means something."""
        return self.folds is None and self.groups is None and neighbours_are_alike(self.X, self.y)

    def shuffles(self) -> Iterator[Splitter]:
        """One splitter for each shuffle. With a number as the seed, every call deals alike."""
        if self.folds:
            yield from map(Given, into_shuffles(self.folds, len(self.y)))
            return
        rng = as_random_state(self.random_state)
        for repeat in range(self.n_repeats):
            if self.groups is None:
                yield KFold(self.n_splits, shuffle=True, random_state=rng)
            else:
                yield Given(group_folds(self.groups, self.n_splits, rng if repeat else None))

    def scaler_or_default(self, scaler: Any) -> Any:
        if scaler is None:
            return StandardScaler()
        check_methods("scaler", scaler, "fit", "transform")
        if type(scaler) in (StandardScaler, MinMaxScaler):
            return scaler
        return Guarded(scaler, self.seed, self.frame)

    def model_or_default(self, model: Any) -> Any:
        if model is None:
            return Tuning(self.split, self.groups, self.seed)
        if type(model) in (Lasso, Tuning):
            return model
        check_methods("model", model, "fit", "predict")
        return Guarded(model, self.seed)


class Given(NamedTuple):
    """A splitter whose folds are already dealt."""

    folds: list[Fold]

    def split(self, X: object) -> Iterator[Fold]:
        return iter(self.folds)


class Tuning(NamedTuple):
    """The default model: a LassoCV that cuts its training rows as the outer folds were cut."""

    split: str
    groups: Indices | None
    seed: int

    def model_for(self, train: Indices) -> Any:
        if len(train) < 2:
            raise ValueError("one training row is too few to choose alpha; use more rows")
        k = min(INNER_FOLDS, len(train))
        if self.split == "order":
            return LassoCV(cv=TimeSeriesSplit(min(k, len(train) - 1)))
        if self.groups is not None:
            labels, groups = np.unique(self.groups[train], return_inverse=True)
            if len(labels) > 1:
                return LassoCV(cv=group_folds(groups, min(k, len(labels))))
        if self.split == "blocks":
            return LassoCV(cv=KFold(k))
        return LassoCV(cv=KFold(k, shuffle=True, random_state=self.seed))


def unfitted_copies(scaler: S, model: M, train: Indices) -> tuple[S, M]:
    """A new scaler and a new model, for the fold with these training rows."""
    return clone(scaler), model.model_for(train) if isinstance(model, Tuning) else clone(model)


def kind_of_split(folds: list[Fold]) -> str:
    """Whether every fold tests later rows ("order"), a run of rows ("blocks"), or neither."""
    if all(train.max() < test.min() for train, test in folds):
        return "order"
    if all(1 < len(test) == np.ptp(test) + 1 for _, test in folds):
        return "blocks"
    return "shuffle"


def refuse_overlap(train: Indices, test: Indices, groups: Indices | None) -> None:
    if np.isin(test, train).any():
        raise ValueError("a split of cv tests a row that it also trains on; keep the two apart")
    if groups is not None and np.isin(groups[test], groups[train]).any():
        raise ValueError("cv puts a group on both sides; use a splitter for groups, or no cv")


def into_shuffles(folds: list[Fold], n_rows: int) -> list[list[Fold]]:
    """Runs of folds in which no row is tested twice. If those are uneven, each fold is alone."""
    runs: list[list[Fold]] = [[]]
    tested = np.zeros(n_rows, dtype=bool)
    for train, test in folds:
        if tested[test].any():
            runs.append([])
            tested[:] = False
        runs[-1].append((train, test))
        tested[test] = True
    return runs if len(set(map(len, runs))) == 1 else [[fold] for fold in folds]
