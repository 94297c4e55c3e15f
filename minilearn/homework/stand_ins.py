"""What a kit has in place of library code that would give a task away, or bypass the student's."""

FILES = {
    "minilearn/linear_model/fast/__init__.py": "",
    "minilearn/linear_model/fast/accelerated.py": '''\
"""The homework has no accelerator. With accelerate=True or False, the Lasso runs your loop."""

from ..descent import descend as descend_accelerated
''',
    "minilearn/linear_model/path.py": '''\
"""The Lasso at many values of α."""

from typing import NamedTuple

import numpy as np

from ..bookkeeping.checks import Array
from .lasso import Lasso


class Path(NamedTuple):
    alphas: Array  # from largest to smallest
    coefs: Array  # one row for each α
    intercepts: Array


def regularization_path(X: Array, y: Array, *, alphas: Array, fit_intercept: bool = True) -> Path:
    """Fit your Lasso for each α of a list, from the largest down."""
    falling = np.sort(alphas)[::-1]
    fits = [Lasso(alpha, fit_intercept=fit_intercept).fit(X, y) for alpha in falling]
    coefs, intercepts = [fit.coef_ for fit in fits], [fit.intercept_ for fit in fits]
    return Path(falling, np.array(coefs), np.array(intercepts))
''',
}

# New bodies, by file and function.
BODIES = {
    ("minilearn/linear_model/lasso_cv.py", "LassoCV.predict"): "return Lasso.predict(self, X)",
    ("minilearn/linear_model/grid.py", "alpha_grid"): """\
        if not isinstance(alphas, Integral):
            return np.sort(np.array(alphas, dtype=float))[::-1]
        if fit_intercept:
            X, y = X - np.average(X, axis=0), y - np.average(y)
        return alpha_max(X, y) * np.geomspace(1, eps or eps_for_least_squares(X, y), alphas)
    """,
}
