"""Closed forms for MinMaxScaler."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from minilearn import MinMaxScaler

from .rational import exact
from .strategies import awkward_units, tables, vectors

ranges = st.sampled_from([(0, 1), (0, 2), (-0.3, 0.1), (-1, 1e-20), (0.2, 0.9)])


@given(tables(), ranges)
def test_the_end_points_are_exact(X, ends):
    Z = MinMaxScaler(ends).fit_transform(X / 7)
    assert set(zip(Z.min(axis=0), Z.max(axis=0), strict=True)) == {ends}


@given(vectors(5), awkward_units)
def test_it_is_exact_at_any_offset_and_in_any_units(v, units):
    x = exact(units[0] + units[1] * v)
    scaled = MinMaxScaler().fit_transform(x.astype(float)[:, None])[:, 0]
    assert_allclose(scaled, ((x - min(x)) / (max(x) - min(x))).astype(float), rtol=1e-15)


@pytest.mark.parametrize(("clip", "z"), [(False, [-1, 2, 5]), (True, [1, 2, 3])])
def test_new_rows_stay_on_the_line_unless_clipped(clip, z):
    scaler = MinMaxScaler((1, 3), clip=clip).fit([[2.0], [6.0]])  # z = x / 2
    assert scaler.transform([[-2.0], [4.0], [10.0]])[:, 0].tolist() == z


@given(tables(), ranges)
def test_inverse_transform_undoes_transform(X, ends):
    scaler = MinMaxScaler(ends).fit(X)
    assert_allclose(scaler.inverse_transform(scaler.transform(X + 1)), X + 1, atol=1e-12)


@given(tables(), ranges)
def test_the_slope_and_offset_describe_the_same_map(X, ends):
    scaler = MinMaxScaler(ends).fit(X := np.c_[X, np.full(len(X), 3.0)])
    assert_allclose((X + 1) * scaler.scale_ + scaler.min_, scaler.transform(X + 1), atol=1e-12)


def test_assigned_extremes_are_the_model():
    scaler = MinMaxScaler().fit([[2.0], [6.0]])
    scaler.data_min_, scaler.data_max_ = [10.0], [30.0]
    assert scaler.transform([[15.0]]).tolist() == [[5 / 20]]
    assert scaler.data_range_.tolist() == [20]


@pytest.mark.parametrize("name", ["data_range_", "scale_", "min_"])
def test_a_derived_attribute_cannot_be_changed_in_vain(name):
    scaler = MinMaxScaler().fit([[2.0], [6.0]])
    with pytest.raises(AttributeError, match="assign to data_min_"):
        setattr(scaler, name, np.ones(1))
    with pytest.raises(ValueError, match="read-only"):
        getattr(scaler, name)[0] = 1.0
