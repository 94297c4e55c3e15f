"""What a kit has in place of library code that would give a task away, or bypass the student's.

A kit gets only what its files import, so whatever the replaced code alone needed goes with it.
"""

FILES = {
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
    ("minilearn/linear_model/lasso.py", "Lasso._solve"): """\
        solution = descend(X, y, self._start(X, y), self.alpha, self.max_iter, self.tol)
        warn_unless_optimal(solution, self.max_iter)
        self.n_iter_, self.dual_gap_ = solution.n_sweeps, solution.certificate.gap
        return solution.w
    """,
    ("minilearn/linear_model/lasso_cv.py", "LassoCV._paths"): """\
        options = {"alphas": grid, "fit_intercept": self.fit_intercept}
        for train, test in folds:
            yield regularization_path(X[train], y[train], **options), test
    """,
    ("minilearn/linear_model/lasso_cv.py", "LassoCV.predict"): "return Lasso.predict(self, X)",
    ("minilearn/linear_model/grid.py", "alpha_grid"): """\
        if not isinstance(alphas, Integral):
            return np.sort(np.array(alphas, dtype=float))[::-1]
        if fit_intercept:
            X, y = X - np.average(X, axis=0), y - np.average(y)
        return alpha_max(X, y) * np.geomspace(1, eps or eps_for_least_squares(X, y), alphas)
    """,
}

# Patterns, and what takes their place: for what a student lacks, or has no use for.
FOR_SCIKIT_LEARN = "__sklearn_(tags|is_fitted)__|get_(metadata_routing|feature_names_out|support)"
EDITS = {
    r"(?m)^.*accelerate.*\n": "",
    rf"\n    def ({FOR_SCIKIT_LEARN})\(.*\n(\n*        .*\n)*": "",
    r"Means, and deviations from them\..*centre\.": "Means of columns.",
    r"from \.splitters import Fold": "\nFold = tuple[Indices, Indices]  # (train, test)",
    r"\n\nfrom numpy\.typing": "\n\nimport numpy as np\nfrom numpy.typing",
}
