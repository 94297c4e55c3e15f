"""The inputs that Hypothesis draws for the theorems in this folder."""

import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 2**32 - 1)


def vectors(n):
    """n small numbers, not all the same."""
    halves = st.integers(-40, 40).map(lambda k: k / 2)
    return st.lists(halves, min_size=n, max_size=n).filter(lambda v: len(set(v)) > 1).map(np.array)


pairs_of_vectors = st.integers(3, 6).flatmap(lambda n: st.tuples(vectors(n), vectors(n)))


@st.composite
def tables(draw):
    """A small table with no constant column."""
    columns = draw(st.lists(vectors(draw(st.integers(2, 6))), min_size=1, max_size=3))
    return np.column_stack(columns)


# Plain formulas go wrong on these. With (offset, unit), a vector v becomes offset + unit · v.
awkward_units = st.sampled_from(
    [(1e9, 1e-3), (-1e14, 1.0), (1.0, 1e-14), (0.0, 1e-140), (0.0, 1e140), (1e-120, 1e-130)]
)
