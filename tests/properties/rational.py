"""Fractions, which make no rounding error on the floats that they are given."""

from fractions import Fraction

import numpy as np

exact = np.vectorize(lambda value: Fraction(float(value)), otypes=[object])


def exact_deviations(values):
    return exact(values) - exact(values).sum() / len(values)
