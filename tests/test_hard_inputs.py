"""Kinds of input on which the plain formulas go wrong, tried on every piece."""

import math
from fractions import Fraction

import exact
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from properties.lasso_problems import plant
from properties.strategies import awkward_units, seeds

from minilearn import KFold, Lasso, MinMaxScaler, StandardScaler, r2_score, regularization_path

drivers = pytest.mark.parametrize("accelerate", [True, False])
DTYPES = [*np.typecodes["AllInteger"], *np.typecodes["Float"], bool, object, ">f8"]


constants = st.floats(-1e150, 1e150).filter(lambda c: c == 0 or abs(c) >= 1e-150)


@drivers
@given(seeds, awkward_units, awkward_units)
def test_lasso_is_exact_at_any_offset_and_in_any_units(accelerate, seed, x_units, y_units):
    X, y, alpha, _ = plant(seed, intercept=0.0)
    X, y = x_units[0] + x_units[1] * X, y_units[0] + y_units[1] * y
    alpha *= x_units[1] * y_units[1]
    model = Lasso(alpha, accelerate=accelerate).fit(X, y)
    assert max(exact.distance_from_optimal(X, y, model.coef_, alpha)) < 1e-10
    predictions = exact.centred(X).dot(exact.rational(model.coef_)) + sum(exact.rational(y)) / 8
    spacing = 2**-51 * (abs(X) @ abs(model.coef_) + abs(y)).max()  # Xw and b are floats
    assert_allclose(model.predict(X), predictions.astype(float), 0, 1e-13 * np.ptp(y) + 2 * spacing)


@given(constants, st.integers(2, 200))
def test_a_constant_of_any_value_is_constant(constant, n):
    column, x = np.full((n, 1), constant), np.arange(float(n))
    assert StandardScaler().fit(column).scale_ == 1
    assert not StandardScaler().fit_transform(column).any()
    assert not MinMaxScaler().fit_transform(column).any()
    assert r2_score(column, column) == 1
    assert r2_score(column, np.nextafter(column, 0 if constant else 1)) == 0
    for accelerate in True, False:
        model = Lasso(0.0, accelerate=accelerate).fit(np.c_[column, x], 2 * x)
        assert_allclose(model.coef_, [0, 2], rtol=1e-12)
        model = Lasso(0.0, accelerate=accelerate).fit(x[:, None], column)
        assert (model.coef_[0], model.intercept_) == (0, constant)


@given(seeds, st.sampled_from([1.0, 100.0, -3e-20]))
def test_a_sum_of_shares_is_constant(seed, total):
    parts = np.random.RandomState(seed).rand(30, 4)
    column = (total * parts / parts.sum(axis=1, keepdims=True)).sum(axis=1)
    X = np.c_[column, parts[:, 0]]
    for scaler in StandardScaler(), MinMaxScaler():
        Z = scaler.fit_transform(X)
        assert abs(Z[:, 0]).max() < 1e-15 * abs(total)
        assert np.ptp(Z[:, 1]) >= 1
    assert Lasso(0.0).fit(X, parts[:, 1]).coef_[0] == 0
    assert r2_score(column, 2 * column) == 0


@pytest.mark.parametrize(("last_bits", "constant"), [(4, True), (5, False)])
def test_one_row_in_many_can_make_a_column_vary(last_bits, constant):
    x = np.ones(10_000)
    x[5] += last_bits * 2.0**-52
    assert (StandardScaler().fit(x[:, None]).scale_[0] == 1) == constant
    assert (MinMaxScaler().fit(x[:, None]).data_range_[0] == 0) == constant
    assert (r2_score(x, x + 1) == 0) == constant


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_type_is_computed_in_float64(dtype):
    top = np.iinfo(dtype).max if np.dtype(dtype).kind in "iu" else 60000
    x, y = (np.array(v, dtype=object).astype(dtype) for v in ([0, top, 0, top], [0, top, top, top]))
    X = x[:, None]
    for scaled, wanted in [
        (StandardScaler().fit_transform(X), [-1, 1, -1, 1]),
        (MinMaxScaler().fit_transform(X), [0, 1, 0, 1]),
    ]:
        assert scaled.dtype == np.float64
        assert_allclose(scaled[:, 0], wanted, rtol=1e-15)
    assert r2_score(x, y) == pytest.approx(0, abs=1e-15)
    assert_allclose(Lasso(0.0).fit(X, y).coef_, [0.5], rtol=1e-14)


def test_narrow_types_work_as_parameters():
    X = np.arange(300.0)[:, None]
    assert [len(test) for _, test in KFold(np.int8(2)).split(X)] == [150, 150]
    assert MinMaxScaler((np.int8(-100), np.int8(100))).fit_transform(X).max() == 100
    assert_allclose(Lasso(Fraction(1, 2)).fit([[-1], [1]], [-3, 3]).coef_, [2.5])


@pytest.mark.parametrize("first", [0.0, 1e-320, 1e-200])
def test_one_stray_tiny_value_is_fine(first):
    x = np.array([first, -1.0, 1.0, 1e-300])
    assert_allclose(StandardScaler().fit(x[:, None]).scale_, math.sqrt(0.5))
    assert_allclose(Lasso(0.25).fit(x[:, None], x).coef_, [0.5])
    assert r2_score(x, x / 2) == 0.75


@drivers
def test_inputs_are_never_written_to(accelerate):
    X, y, alpha, w = plant(0)
    for array in (X, y, Z := StandardScaler().fit_transform(X)):
        array.flags.writeable = False
    for scaler in StandardScaler(), StandardScaler(False, False), MinMaxScaler((1, 2), clip=True):
        assert not np.shares_memory(scaler.fit_transform(Z), Z)
        assert not np.shares_memory(scaler.inverse_transform(Z), Z)
    Lasso(alpha, accelerate=accelerate).fit(Z, y).score(Z, y)
    regularization_path(Z, y)
    assert_allclose(Lasso(alpha, fit_intercept=False, accelerate=accelerate).fit(X, y).coef_, w)
