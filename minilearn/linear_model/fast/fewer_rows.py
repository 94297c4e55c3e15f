"""A tall table made short, so that no later step depends on the number of rows."""

import numpy as np

from ...bookkeeping.checks import Array

BLOCK = 100  # rows for each column: QR is quicker on a block that fits the processor's cache
CLEAR = 1e-3  # if every column has this share outside the others' span, XᵀX has digits to spare


def fewer_rows(X: Array, y: Array) -> tuple[Array, Array]:
    """A table of at most p + 1 rows that has the same loss at every w: the R of [X y] = QR."""
    n, p = X.shape
    if n <= p + 1:
        return X, y
    R = cholesky_if_accurate(X, y)
    if R is None:
        R, block = np.zeros((0, p + 1)), BLOCK * (p + 1)
        for i in range(0, n, block):
            rows = np.column_stack([X[i : i + block], y[i : i + block]])
            R = np.asarray(np.linalg.qr(np.vstack([R, rows]), mode="r"))
    R *= ((p + 1) / n) ** 0.5
    return R[:, :p], R[:, p].copy()


def cholesky_if_accurate(X: Array, y: Array) -> Array | None:
    """The same R from inner products, which is far quicker, unless that loses too many digits."""
    p = X.shape[1]
    gram = np.zeros((p + 1, p + 1))  # of which cholesky reads the lower half
    gram[:p, :p], gram[p, :p], gram[p, p] = X.T.dot(X), y.dot(X), y.dot(y)
    length = np.sqrt(gram.diagonal())
    gram.flat[:: p + 2] += length == 0  # lend each column of zeros a direction, for the moment
    try:
        R: Array = np.linalg.cholesky(gram).T * (length > 0)
    except np.linalg.LinAlgError:
        return None
    return R if (R.diagonal() >= CLEAR * length).all() else None
