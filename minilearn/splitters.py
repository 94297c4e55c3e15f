"""Folds for rows that must not be shuffled: rows in time order, and rows that come in groups."""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np

from .bookkeeping.checks import Array, Indices, check_count, count_rows
from .bookkeeping.estimator import CrossValidator
from .centring import centre, mean_square

Fold = tuple[Indices, Indices]  # the row numbers of the training rows, and of the test rows


class Splitter(Protocol):
    """Cuts the rows of X into folds, as KFold does."""

    def split(self, X: Any, /) -> Iterator[Fold]: ...


class TimeSeriesSplit(CrossValidator):
    """Train on earlier rows, and test on the next ones. These are scikit-learn's folds.

    >>> for train, test in TimeSeriesSplit(2).split(range(7)):
    ...     print(train, test)
    [0 1 2] [3 4]
    [0 1 2 3 4] [5 6]
    """

    def __init__(self, n_splits: int = 5):
        self.n_splits = n_splits

    def split(self, X: object, y: object = None, groups: object = None) -> Iterator[Fold]:
        check_count("n_splits", self.n_splits, least=1)
        n, k = count_rows(X), int(self.n_splits)
        size = n // (k + 1)
        if size == 0:
            raise ValueError(f"cannot cut {n} rows into {k} folds in order; use fewer")
        for start in range(n - k * size, n, size):
            yield np.arange(start), np.arange(start, start + size)


def group_folds(groups: Indices, n_splits: int, rng: Any = None) -> list[Fold]:
    """Deal each whole group to the fold that has the fewest rows. groups are numbered from 0.

    The largest goes first, as in scikit-learn's GroupKFold, unless rng shuffles them.

    >>> [test.tolist() for _, test in group_folds(np.array([0, 1, 1, 1, 2, 2]), n_splits=2)]
    [[1, 2, 3], [0, 4, 5]]
    """
    sizes = np.bincount(groups)
    if len(sizes) < n_splits:
        raise ValueError(f"cannot cut {len(sizes)} group(s) into {n_splits} folds; use fewer")
    line = rng.permutation(len(sizes)) if rng else np.argsort(sizes, kind="stable")[::-1]
    fold_of_group, fold_sizes = np.zeros(len(sizes), dtype=int), np.zeros(n_splits)
    for group in line:
        fold_of_group[group] = smallest = fold_sizes.argmin()
        fold_sizes[smallest] += sizes[group]
    fold = fold_of_group[groups]
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(n_splits)]


def neighbours_are_alike(X: Array, y: Array) -> bool:
    """Whether the rows' order plainly means something, as in a sorted table or a time series.

    Public tables in order have a mean likeness of 0.3 or more in their features, and others 0.11
    or less. The target is one column alone, so it must pass a higher bar.
    """
    luck = 2.5 / len(y) ** 0.5  # in shuffled rows, a likeness has a deviation of about 1 / √n
    return likeness(X) > max(0.2, luck) or likeness(y[:, None]) > max(0.5, luck)


def likeness(X: Array) -> float:
    """The correlation of a column with its value one row up, averaged over those that vary."""
    _, deviations = centre(X)
    variance = mean_square(deviations)
    covariance = np.einsum("ij,ij->j", deviations[1:], deviations[:-1]) / len(X)
    varies = variance > 0
    return float(np.mean(covariance[varies] / variance[varies])) if varies.any() else 0.0
