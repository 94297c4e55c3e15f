"""Folds for rows that must not be shuffled: rows in time order, and rows that come in groups."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .bookkeeping.checks import Indices, check_count, count_rows
from .bookkeeping.estimator import CrossValidator

Fold = tuple[Indices, Indices]  # the row numbers of the training rows, and of the test rows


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
