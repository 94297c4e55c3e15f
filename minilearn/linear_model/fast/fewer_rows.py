"""A tall table made short, so that no later step depends on the number of rows."""

from typing import Any

import numpy as np

from ...bookkeeping.checks import Array
from ..optimality import least_squares

CLEAR = 1e-3  # if every column has this share outside the others' span, XᵀX has digits to spare
BLUR = 1e-12  # on the diagonal of XᵀX, this lets Cholesky's method get past a dependent column


def sizes(X: Array) -> Any:
    """The root mean square of each column, with no copy of X."""
    return np.sqrt(np.einsum("i...,i...->...", X, X) / len(X))


def fewer_rows(X: Array, y: Array) -> tuple[Array, Array]:
    """A table of p + 1 rows with the same loss at every w, if X has far more rows than that."""
    n, p = X.shape
    if n <= 2 * (p + 1):
        return X, y
    table = np.column_stack([X, y])
    clear, R, recipes, leftovers = split_columns(table)
    short = np.zeros((p + 1, p + 1))
    short[: len(R), clear] = R
    if not clear.all():
        short[:, ~clear] = np.vstack([R @ recipes, np.linalg.qr(leftovers, mode="r")])
    short *= ((p + 1) / n) ** 0.5
    return short[:, :p].copy(), short[:, p].copy()


def quick_least_squares(X: Array, y: Array) -> Array:
    """The weights of least_squares, to about 7 digits. Inner products mostly spare it the SVD."""
    if X.shape[1] < len(X) and cholesky_if_clear(gram := X.T.dot(X)) is not None:
        size = np.sqrt(gram.diagonal())
        return np.array(np.linalg.solve(gram / size / size[:, None], y @ X / size) / size)
    return least_squares(X, y)


def split_columns(X: Array) -> tuple[Any, Array, Array, Array]:
    """Which columns are clearly independent, and their R; and what they make of the others.

    X[:, clear] = QR, and X[:, ~clear] = X[:, clear] @ recipes + leftovers. R comes from inner
    products, which is far quicker than QR. The leftovers need the digits that only X has.
    """
    gram, p = X.T.dot(X), X.shape[1]
    if (whole := cholesky_if_clear(gram)) is not None:
        return np.ones(p, dtype=bool), whole, whole[:, :0], X[:, :0]
    length = np.sqrt(gram.diagonal())
    length[length == 0] = 1.0
    gram = gram / length / length[:, None]
    try:
        clear = np.linalg.cholesky(gram + BLUR * np.eye(p)).diagonal() > CLEAR
        gram = gram[clear][:, clear]
        R, inverse = np.linalg.cholesky(gram).T * length[clear], np.linalg.inv(gram)
        if inverse.diagonal().max(initial=0) > CLEAR**-2:
            raise np.linalg.LinAlgError
    except np.linalg.LinAlgError:
        return np.zeros(p, dtype=bool), np.zeros((0, 0)), np.zeros((0, p)), X

    recipes, leftovers, divisor = np.zeros((p, p - len(R))), X[:, ~clear], length[clear, None]
    for _ in range(2):  # the second pass wins back what the first lost to rounding
        step = np.zeros_like(recipes)
        step[clear] = inverse @ ((X.T @ leftovers)[clear] / divisor) / divisor
        recipes += step
        leftovers[:] -= X @ step
    return clear, R, recipes[clear], leftovers


def cholesky_if_clear(gram: Array) -> Array | None:
    """The triangle R with RᵀR = XᵀX, unless some column is nearly in the span of the others."""
    try:
        R: Array = np.linalg.cholesky(gram).T
    except np.linalg.LinAlgError:
        return None
    return R if (R.diagonal() >= CLEAR * np.sqrt(gram.diagonal())).all() else None
