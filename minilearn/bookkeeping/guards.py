"""Wrappers that make anyone's scaler or model safe to compare."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .checks import Array
from .estimator import clone


class Guarded:
    """A scaler or model that gets copies of the rows, and the same random numbers every time.

    An unseeded forest draws from NumPy's global generator. Left alone, the two ways would grow
    different forests, and that noise would pass for an effect of scaling.
    """

    def __init__(self, estimator: Any, seed: int, frame: Any = None):
        self.estimator = clone(estimator)
        self.seed = seed
        self.empty_frame = frame[:0] if hasattr(frame, "columns") else None

    def fit(self, X: Array, *y: Array) -> None:
        self._call(self.estimator.fit, X, *y)

    def transform(self, X: Array) -> Any:
        return self._call(self.estimator.transform, X)

    def predict(self, X: Array) -> Array:
        return np.ravel(self._call(self.estimator.predict, X))

    def _call(self, method: Callable[..., Any], X: Array, *y: Array) -> Any:
        if self.empty_frame is not None:
            X = self._as_frame(X)
        elif hasattr(self.estimator, "transform") and not y:
            X = X.copy()  # a scaler with copy=False writes to what it is given
        callers_state = np.random.get_state()
        np.random.seed(self.seed)
        try:
            return method(X, *y)
        finally:
            np.random.set_state(callers_state)

    def _as_frame(self, X: Array) -> Any:
        """The rows with the caller's own column names and types, for a scaler to select by."""
        like: Any = self.empty_frame
        frame = type(like)(dict(zip(like.columns, X.T.copy(), strict=True)))
        return frame.astype(like.dtypes) if hasattr(frame, "astype") else frame
