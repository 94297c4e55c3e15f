"""The scores of a comparison, and what can fairly be said about them.

A shuffle's score is pooled: one R² over the predictions of all its folds. A mean of the folds' own
R² would punish small folds, whose targets may happen to vary little.

Shuffles reuse the same rows, so their spread shows how much a result owes to the luck of the
split. It claims nothing about other data.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .bookkeeping.checks import Array, is_constant
from .bookkeeping.text import count, wrap
from .metrics import r2_score

MATTERS = 0.01  # a smaller difference in R² is too small to matter
CONSISTENT = 0.9  # the share of shuffles that a way must win to be called consistently better
FEW_SHUFFLES = 5  # fewer can easily all agree by luck
FEWEST_TEST_ROWS = 15  # on fewer, R² is mostly the luck of which rows they are
TIE = 1e-12  # a smaller difference is rounding


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """R² both ways. It is NaN where the test rows' targets do not vary."""

    train_only: Array  # of each fold: the shape is (n_repeats, n_splits)
    all_rows: Array
    pooled_train_only: Array  # of each shuffle
    pooled_all_rows: Array
    n_tested: int  # the fewest rows that a shuffle tests
    n_empty: tuple[int, int]  # for each way, the models that gave every test row one value
    hides_order: bool = False  # whether the rows were shuffled, though their order has a meaning

    @property
    def differences(self) -> Array:
        """For each shuffle, its pooled R² with all rows minus that with training rows only."""
        return self.pooled_all_rows - self.pooled_train_only

    @property
    def difference(self) -> float:
        return float(self.differences.mean())

    @property
    def all_rows_won(self) -> float:
        """The share of shuffles in which all rows scored higher."""
        return float(np.mean(self.differences > TIE))

    @property
    def matters(self) -> bool:
        return abs(self.difference) >= MATTERS

    @property
    def agreement(self) -> float:
        """The share of shuffles whose difference has the sign of the mean."""
        return float(np.mean(np.sign(self.difference) * self.differences > TIE))

    @property
    def has_direction(self) -> bool:
        """Whether the difference matters, and other shuffles would hardly turn its mean around."""
        if not self.matters or self.agreement >= CONSISTENT:
            return self.matters
        luck = 2 * self.differences.std(ddof=1) / len(self.differences) ** 0.5
        return len(self.differences) >= FEW_SHUFFLES and bool(abs(self.difference) > luck)

    @property
    def caveat(self) -> str:
        """Words to add to a difference that rests on little."""
        n = len(self.differences)
        if n >= FEW_SHUFFLES:
            return ""
        return " on this one split" if n == 1 else f" in only {n} shuffles"

    @property
    def obstacle(self) -> str | None:
        """Why these scores cannot answer the question, or None if they can."""
        if self.n_tested < FEWEST_TEST_ROWS:
            return f"R^2 needs at least {FEWEST_TEST_ROWS} test rows, and has only {self.n_tested}"
        if np.isnan(self.differences).any():
            return "the target is constant, or nearly so, in the test rows, so R^2 means nothing"
        if 2 * max(self.n_empty) >= self.train_only.size:
            return (
                f"the model came out empty in {self.n_empty[0]} of {self.train_only.size} folds "
                f"with training rows only, and {self.n_empty[1]} with all rows, so it predicts a "
                "constant; look for better features, wild values or, if you set it, a smaller alpha"
            )
        return None

    @property
    def verdict(self) -> str:
        """The finding, in one sentence."""
        if self.obstacle:
            return f"No verdict: {self.obstacle}."
        low, high = middle_95(self.differences)
        if not self.matters and max(-low, high) < MATTERS:
            return f"The difference is too small to matter here: under {MATTERS} of R^2."
        if not self.matters:
            return (
                f"On average the difference is too small to matter here, though one shuffle can "
                f"give {low:+.2f} to {high:+.2f} of R^2."
            )
        if not self.has_direction:
            return f"Which way scores higher depends on the shuffle: {low:+.2f} to {high:+.2f}."

        opening = "Fitting the scaler on all rows scores"
        direction = "higher" if self.difference > 0 else "lower"
        size = f"by {abs(self.difference):.2f} of R^2"
        if self.caveat:
            return f"{opening} {direction}{self.caveat}, {size}; other splits may differ."
        if self.agreement >= CONSISTENT:
            return f"{opening} consistently {direction} here, {size}."
        return f"{opening} {direction} on average, {size}, and in {self.agreement:.0%} of shuffles."

    def __repr__(self) -> str:
        if np.isnan(self.differences).any():
            return wrap(self.verdict)
        n_repeats, n_splits = self.train_only.shape
        lines = [
            f"Pooled R^2 over {count(n_repeats, 'shuffle')} of {count(n_splits, 'fold')}, "
            "with the scaler fitted on",
            f"  training rows only  {self.pooled_train_only.mean(): .6f}",
            f"  all rows            {self.pooled_all_rows.mean(): .6f}",
        ]
        if n_repeats > 1:
            low, high = middle_95(self.differences)
            worst, best = middle_95(self.pooled_train_only)
            lines += [
                "Middle 95% of the shuffles",
                f"  the difference      {low:+.5f} to {high:+.5f}  (all rows minus training rows)",
                f"  the score itself    {worst: .5f} to {best: .5f}  (training rows only)",
                f"All rows won {self.all_rows_won:.1%} of the shuffles.",
            ]
        lines.append(wrap(self.verdict))
        if self.hides_order:
            lines.append("But neighbouring rows are alike, so shuffled scores may be too hopeful.")
            lines.append("For later rows pass cv=TimeSeriesSplit(3), and for new groups, groups=.")
        return "\n".join(lines)


class Scorecard:
    """Turns each shuffle's predictions into scores, so that the predictions need not be kept."""

    def __init__(self, y: Array):
        self.blur = 1e-6 * float(np.ptp(y))  # targets that differ by less count as the same
        self.by_fold: list[list[list[float]]] = []
        self.pooled: list[list[float]] = []
        self.n_tested = len(y)
        self.n_empty = [0, 0]

    def add(self, shuffle: Iterable[tuple[Array, Array, Array]]) -> None:
        """Score one shuffle, given the test targets and both ways' predictions for each fold."""
        folds = list(shuffle)
        self.by_fold.append([self._scores(*fold) for fold in folds])
        targets, *ways = np.hstack(folds)
        self.pooled.append(self._scores(targets, *ways))
        self.n_tested = min(self.n_tested, len(targets))
        for _, *ways in folds:
            for way, predictions in enumerate(ways):
                if len(predictions) > 1 and is_constant(predictions):
                    self.n_empty[way] += 1

    def comparison(self, warn_of_order: bool = False) -> Comparison:
        by_fold, pooled = np.array(self.by_fold), np.array(self.pooled)
        return Comparison(
            train_only=by_fold[:, :, 0],
            all_rows=by_fold[:, :, 1],
            pooled_train_only=pooled[:, 0],
            pooled_all_rows=pooled[:, 1],
            n_tested=self.n_tested,
            n_empty=(self.n_empty[0], self.n_empty[1]),
            hides_order=warn_of_order,
        )

    def _scores(self, targets: Array, *ways: Array) -> list[float]:
        if targets.max() - targets.min() <= self.blur:
            return [np.nan, np.nan]
        return [r2_score(targets, predictions) for predictions in ways]


def middle_95(values: Array) -> tuple[float, float]:
    """The range that is left without the lowest 2.5% and the highest 2.5% of the values."""
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
