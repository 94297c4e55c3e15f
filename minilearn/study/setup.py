"""From the arguments of explain_scaling to an Experiment, with a bearable number of shuffles."""

import math
from collections.abc import Sequence
from typing import Any

from ..bookkeeping.checks import Array, check_count
from ..bookkeeping.plan import SHUFFLES, Plan, Tuning
from ..comparison import Scaler
from ..linear_model import Lasso
from ..preprocessing import MinMaxScaler, StandardScaler
from ..splitters import TimeSeriesSplit
from .experiment import Experiment

SCALERS: dict[str, Scaler] = {"standard": StandardScaler(), "minmax": MinMaxScaler()}
ROOMY = 200_000  # cells; with a fixed model, a larger table gets fewer shuffles, down to 10
MOST_TUNED = 50  # shuffles; more hardly change the mean
BUDGET = 1400  # for each of the five runs, in units of cost: about a millisecond each


def set_up(
    X: Any,
    y: Any,
    *,
    alpha: float | None,
    model: Any = None,
    cv: Any = None,
    groups: Any,
    split: str | None,
    n_splits: int,
    n_repeats: int | None,
    random_state: int,
) -> Experiment:
    check_count("the seed (random_state)", random_state, least=0)
    if alpha is not None and model is not None:
        raise ValueError("alpha is short for model=Lasso(alpha); pass only one of them")
    if split not in (None, "shuffle", "order"):
        raise ValueError(f"split must be 'shuffle', 'order' or None; got {split!r}")
    if split == "order" and groups is not None:
        raise ValueError("the rows can be split in order or by group, not both; choose one")

    if split == "order" and cv is None:
        cv = TimeSeriesSplit(n_splits)
    plan = Plan(X, y, cv, groups, n_splits, n_repeats, random_state)
    if alpha is not None:
        model = Lasso(alpha)
    if n_repeats is None and groups is None:
        n_repeats = default_shuffles(len(plan.X), plan.X.shape[1], n_splits, tuned=model is None)
    if model is None and split and cv is not None:  # the caller knows best how the rows relate
        model = Tuning(split, plan.groups, random_state)
    return Experiment(
        plan.X, plan.y, model, plan.folds, plan.groups, n_splits, n_repeats, random_state
    )


def default_shuffles(n: int, p: int, n_splits: int, tuned: bool) -> int:
    """It depends on the table's shape alone, never on the clock, so that a run can be repeated."""
    if not tuned:
        return min(SHUFFLES, max(10, SHUFFLES * ROOMY // (n * p)))
    # The rough cost of one LassoCV, fitted to timings: a fixed part, a part for each of the k
    # features that can enter, a pass over the table, and the matrix work at each entry.
    k = min(n // 2, p)
    cost = 3 + k / 2 + n * p / 10_000 + k * k * p / 200_000
    return min(MOST_TUNED, math.ceil(BUDGET / n_splits / cost))


def choose_scalers(names: Sequence[str]) -> dict[str, Scaler]:
    if not names or not set(names) <= SCALERS.keys():
        raise ValueError(f"scalers must be a list of names from {list(SCALERS)}; got {names!r}")
    return {name: SCALERS[name] for name in names}


def name_features(frame: Any, X: Array, names: Sequence[str] | None) -> list[str]:
    """The names given, or a frame's own, or x0, x1, …"""
    if names is None:
        names = getattr(frame, "columns", [f"x{j}" for j in range(X.shape[1])])
    if len(names) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} features, but feature_names has {len(names)} names")
    return [str(name) for name in names]
