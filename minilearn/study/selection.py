"""The leak that does matter: choosing columns on all rows.

After Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 7.10.2.
"""

import numpy as np

from ..bookkeeping.checks import Array, Indices
from ..linear_model import Lasso
from ..metrics import r2_score
from ..model_selection import KFold
from ..preprocessing import StandardScaler

SHUFFLES = 20


def best_columns(X: Array, y: Array, k: int) -> Indices:
    """The k columns that are most correlated with y. Unlike a scaler, this step reads y."""
    correlation = StandardScaler().fit_transform(X).T @ y
    return np.argsort(-np.abs(correlation))[:k]


def select_from_noise(include_test_rows: bool) -> tuple[float, float]:
    """Cross-validated R² on pure noise, and the same models' R² on fresh rows.

    Nothing can predict noise, so an honest score is 0 or less.
    """
    rng = np.random.RandomState(0)
    X, y = rng.randn(60, 1000), rng.randn(60)
    X_fresh, y_fresh = rng.randn(1000, 1000), rng.randn(1000)

    kfold = KFold(3, shuffle=True, random_state=np.random.RandomState(0))
    scores, fresh_scores = [], []
    for _ in range(SHUFFLES):
        y_pred = np.empty(len(y))
        for train, test in kfold.split(X):
            seen = np.arange(len(y)) if include_test_rows else train  # the only difference
            best = best_columns(X[seen], y[seen], k=10)
            scaler = StandardScaler().fit(X[train][:, best])
            Z, Z_fresh = scaler.transform(X[:, best]), scaler.transform(X_fresh[:, best])
            model = Lasso(alpha=0.01).fit(Z[train], y[train])
            y_pred[test] = model.predict(Z[test])
            fresh_scores.append(model.score(Z_fresh, y_fresh))
        scores.append(r2_score(y, y_pred))
    return float(np.mean(scores)), float(np.mean(fresh_scores))
