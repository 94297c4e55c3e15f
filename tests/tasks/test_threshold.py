import numpy as np
from hypothesis import given
from support import expect, seeds

from minilearn.linear_model.descent import soft_threshold


def test_core_a_large_value_shrinks():
    """A value above the threshold moves towards zero, by the threshold."""
    z, t = 5.0, 2.0
    hard = "This is a hard threshold. A soft one also shrinks the values that survive."
    expect(soft_threshold(z, t), 3, known=[(5, hard)])
    z = 3.25
    expect(soft_threshold(z, t), 1.25, known=[(1, "The result need not be a whole number.")])


def test_core_a_large_negative_value_shrinks_too():
    """Negative values need a branch too: which way is towards zero for them?"""
    z, t = -5.0, 2.0
    expect(soft_threshold(z, t), -3)


def test_core_a_small_value_stops_at_zero_and_a_larger_one_short_of_it():
    """A value within t of zero stops at zero, and does not cross it."""
    t = 2.0
    for z, answer in (0.5, 0), (-1.5, 0), (2.5, 0.5):
        expect(soft_threshold(z, t), answer)


def test_only_a_small_value_becomes_exactly_zero():
    """A value within t of zero, or exactly t away, stops at zero and does not cross it."""
    t = 2.0
    for z in -2.0, -1.5, -0.5, 0.0, 0.5, 1.5, 2.0:
        expect(soft_threshold(z, t), 0, exact=True)
    expect(soft_threshold(2.25, t) != 0, True)


@given(seeds)
def test_core_it_minimises_squared_distance_plus_penalty(seed):
    """The result is the w with the least (w - z)**2 / 2 + t * |w|. Sketch that against w."""
    rng = np.random.default_rng(seed)
    z, t = rng.integers(-400, 401) / 8, rng.integers(0, 200) / 8
    answers = np.arange(-400, 401) / 8
    expect(soft_threshold(z, t), answers[np.argmin((answers - z) ** 2 / 2 + t * abs(answers))])


def test_tiny_numbers_are_treated_alike():
    """Nothing is rounded, and no value is too small to count."""
    for z, t in (3e-30, 1e-30), (2e-30, 0.0), (-3e-30, 1e-30):
        expect(soft_threshold(z, t), np.copysign(2e-30, z), exact=True)
