"""Closed forms for KFold."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from minilearn import KFold

from .strategies import seeds

sizes = st.integers(2, 40).flatmap(lambda n: st.tuples(st.just(n), st.integers(2, n)))


@given(sizes, seeds)
def test_each_row_is_tested_once_and_trains_in_every_other_fold(size, seed):
    n, k = size
    folds = list(KFold(k, shuffle=True, random_state=seed).split(range(n)))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(n))
    for train, test in folds:
        assert train.tolist() == sorted(set(range(n)) - set(test))


@given(sizes)
def test_unshuffled_folds_are_runs_and_the_first_take_the_left_over_rows(size):
    n, k = size
    tests = [test for _, test in KFold(k).split(range(n))]
    assert np.concatenate(tests).tolist() == list(range(n))
    assert [len(test) for test in tests] == [n // k + 1] * (n % k) + [n // k] * (k - n % k)


@given(seeds)
def test_a_number_repeats_its_shuffle_and_a_random_state_moves_on(seed):
    rng = np.random.RandomState(seed)
    first, second = (sorted(rng.permutation(20)[:10]) for _ in range(2))
    for random_state, wanted in (
        (seed, [first, first]),
        (np.random.RandomState(seed), [first, second]),
    ):
        kfold = KFold(2, shuffle=True, random_state=random_state)
        assert [next(kfold.split(range(20)))[1].tolist() for _ in range(2)] == wanted
