"""Files that someone has edited since a program wrote them."""

import numpy as np

ROWS = np.random.RandomState(0).randint(100, 900, size=(30, 3))


def test_a_counter_stays_one_when_a_row_is_deleted(read):
    rows = [f"{i},{a},{y}" for i, (a, _, y) in enumerate(ROWS, 1) if i != 17]
    assert read(["no,a,y", *rows]).feature_names == ["a"]


def test_an_accountants_dash_is_zero(read):
    assert read(["a,y", "$5,1", " $ -   ,4", "$7,9"]).data[:, 0].tolist() == [5, 0, 7]


def test_a_column_with_units_in_most_cells_is_left_out_for_one_of_those(read):
    rows = [f"{a}{' m2' if i else ''},{b},{y}" for i, (a, b, y) in enumerate(ROWS)]
    assert f"{ROWS[1, 0]} m2" in read(["a,b,y", *rows]).left_out[0]


def test_a_stray_full_stop_makes_no_new_level(read):
    rows = [
        f"{level},{y}" for level, (*_, y) in zip(["no.", *["yes", "no"] * 9], ROWS, strict=False)
    ]
    assert read(["a,y", *rows]).feature_names == ["a=yes"]
