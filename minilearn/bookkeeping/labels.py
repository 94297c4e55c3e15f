"""Tables that hold more than numbers: text, gaps, and a data frame's column names."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .checks import (
    A_STEP,
    Array,
    as_float64,
    as_matrix,
    as_training_target,
    check_columns,
    remember_columns,
)


def as_table(X: Any) -> Any:
    """A frame or an array as it is, but numbers as floats. A list keeps each cell's type."""
    if hasattr(X, "columns") or hasattr(X, "iloc") or hasattr(X, "toarray"):
        return X
    table = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    is_numbers = table.dtype.kind in "biuf" or (
        table.dtype == object and all(isinstance(cell, Real) for cell in table.flat)
    )
    return as_float64(X, "X") if is_numbers else table


def by_position(table: Any) -> Any:
    """The table in a form in which table[rows] takes rows, as it does in an array."""
    return getattr(table, "iloc", table)


def numbers_in(table: Any) -> Array:
    """The table as floats, to look it over. A gap or a word gets its column's middle value."""
    cells = np.asarray(table.toarray() if hasattr(table, "toarray") else table)
    cells = cells.reshape(len(cells), -1)
    if cells.dtype.kind not in "biuf":
        cells = np.array([[c if isinstance(c, Real) else np.nan for c in row] for row in cells])
    numbers = cells.astype(np.float64)
    for j in np.flatnonzero(~np.isfinite(numbers).all(axis=0)):
        known = np.isfinite(numbers[:, j])
        numbers[~known, j] = middle(numbers[known, j]) if known.any() else 0.0
    return numbers


def middle(values: Array) -> float:
    """The median. Of two middle values it is the lower, so it is one of the values."""
    return float(np.quantile(values, 0.5, method="lower"))


def learn_columns_and_labels(encoder: Any, X: Any, y: Any) -> tuple[NDArray[Any], Array]:
    """Check X and y, remember X's columns, and take out the encoder's column."""
    cells, column = _as_cells(X), encoder.column
    names, n_columns = list(getattr(X, "columns", [])), cells.shape[1]
    if isinstance(column, str) and names.count(column) == 1:
        encoder.position_ = names.index(column)
    elif isinstance(column, Integral) and -n_columns <= int(column) < n_columns:
        encoder.position_ = int(column) % n_columns
    else:
        raise ValueError(
            f"column must be a number below {n_columns}, or the name of one of a frame's columns; "
            f"got {column!r}"
        )
    labels, matrix = _labels_and_rest(cells, encoder.position_)
    remember_columns(encoder, X, matrix)
    return labels, as_training_target(y, len(matrix))


def same_columns_and_labels(encoder: Any, X: Any) -> tuple[list[Any], Array]:
    """Check that X has the columns of the fit. Return the labels, and X as floats."""
    cells = _as_cells(X)
    check_columns(encoder, X, cells.shape[1])
    labels, matrix = _labels_and_rest(cells, encoder.position_)
    return labels.tolist(), matrix


def _as_cells(X: Any) -> NDArray[Any]:
    cells = np.asarray(as_table(X))
    holds_text = cells.dtype.kind in "OU" and cells.ndim == 2 and cells.size
    return cells.astype(object, copy=False) if holds_text else as_matrix(X)


def _labels_and_rest(cells: NDArray[Any], j: int) -> tuple[NDArray[Any], Array]:
    is_text = [isinstance(cell, str) for cell in cells[:, j]] if cells.dtype == object else []
    if not any(is_text):
        matrix = as_matrix(cells)
        return matrix[:, j], matrix
    if not all(is_text):
        row = is_text.index(False)
        raise ValueError(
            f"X[{row}, {j}] is {cells[row, j]!r}, in a column of text; "
            f"write it as text too, or {A_STEP} fills gaps"
        )
    rest = cells.copy()
    rest[:, j] = 0.0
    return cells[:, j], as_matrix(rest)
