"""A row is left out only if arithmetic proves it a total, and no table is refused as one."""

from itertools import product

import numpy as np
import pytest

SHOPS = np.random.default_rng(0).integers([20, 100, 50], [90, 900, 250], (16, 3))
GROUPS = np.split(SHOPS, 4)
TOTAL, MEAN, LOW, HIGH = (f(SHOPS, axis=0) for f in (np.sum, np.mean, np.min, np.max))


def text(*parts, label="s"):
    """A file of the parts. Each is a table of shops, or one row, which gets the label."""
    rows = [(label if np.ndim(p) == 1 else "s", row) for p in parts for row in np.atleast_2d(p)]
    header = ",".join(["shop", *(f"x{j}" for j in range(len(rows[0][1]) - 1)), "y"])
    body = ([f"{name}{i}", *(f"{v:g}" for v in row)] for i, (name, row) in enumerate(rows))
    return [header, *map(",".join, body)]


def with_totals(groups, step=1):
    return [part for rows in groups for part in [rows, rows.sum(axis=0)][::step]]


AT_AN_END = [
    [SHOPS, TOTAL],
    [TOTAL, SHOPS],
    [SHOPS, MEAN.round(1)],
    [SHOPS, TOTAL, MEAN.round(2)],
    [SHOPS, HIGH, LOW, MEAN],
    [MEAN, LOW, HIGH, SHOPS],
    [SHOPS, MEAN, SHOPS.std(axis=0, ddof=1), np.median(SHOPS, axis=0), np.full(3, 16)],
    [SHOPS, [MEAN[0], *TOTAL[1:]]],
]
LABELLED = [
    [SHOPS[:3], TOTAL, SHOPS[3:]],
    [SHOPS, TOTAL + 2],
    with_totals(GROUPS),
    with_totals(GROUPS, step=-1),
    [*with_totals(GROUPS), TOTAL],
    [TOTAL, *with_totals(GROUPS)],
    [*with_totals(GROUPS[:1]), *GROUPS[1:]],
    with_totals(np.split(SHOPS, [1, 7, 8])),
]


@pytest.mark.parametrize(
    ("parts", "label"), [*product(AT_AN_END, ["s"]), *product(LABELLED, ["Subtotal", "合計"])]
)
def test_totals_are_left_out_and_named(read, parts, label):
    table = read(text(*parts, label=label))
    assert np.c_[table.data, table.target].tolist() == SHOPS.tolist()
    gone = sorted(set(range(2, len(np.vstack(parts)) + 2)) - set(table.lines))
    assert [note.split(":")[0] for note in table.left_out[:-1]] == [f"line {n}" for n in gone]


def test_subtotals_beside_a_column_that_is_not_summed(read):
    parts = [np.insert(part, 0, 2020, axis=-1) for part in with_totals(GROUPS)]
    assert len(read(text(*parts, label="Total")).target) == 16


def test_a_mean_of_few_digits_needs_its_label(read):
    shops = SHOPS // 10
    mean = shops.mean(axis=0).round()
    assert len(read(text(shops, mean, label="Average")).target) == 16
    assert len(read(text(shops, mean)).target) == 17
    assert len(read(text(*shops, mean, label="Average")).target) == 17


def test_real_rows_beside_a_total_are_kept(read):
    assert len(read(text(SHOPS, np.zeros((3, 3)), TOTAL)).target) == 19


def test_a_label_alone_removes_nothing(read):
    assert len(read(text(*SHOPS, label="Total")).target) == 16
    assert len(read(text(SHOPS, TOTAL * 1.05, label="Total")).target) == 17


def test_a_category_called_total_is_data(read):
    rows = np.random.default_rng(2).integers(0, 4, (100, 3, 3))
    parts = [part for three in rows for part in (three[:2], three[2])]
    assert len(read(text(*parts, label="total hip")).target) == 300


def test_skewed_tables_sorted_by_size_are_read_whole(read):
    rng = np.random.default_rng(3)
    for n in rng.integers(8, 60, 60):
        sizes = np.sort(rng.pareto(0.8, (n, 1)) + 1, axis=0)[::-1]
        rows = (100 * sizes * rng.lognormal(0, 0.1, (n, 3))).round()
        assert len(read(text(rows)).target) == n


STEPS = np.arange(1.0, 14)
CORNERS = np.array(list(product([150, 190], [2.5, 3.5], [10, 70])))
RATINGS = np.random.default_rng(1).integers(1, 6, (40, 8))
MIXTURES = np.array([[0.2, 0.2, 0.6, 11.3], [0.2, 0.6, 0.2, 17.9], [0.6, 0.2, 0.2, 12.8]])
DESIGN = np.c_[CORNERS, [51.2, 63.9, 44.1, 58.7, 71.3, 49.9, 66.5, 80.4]]
REAL = {
    "a centre point": [DESIGN, DESIGN.mean(axis=0)],
    "a centre point with a whole y": [(DESIGN * [10, 1, 10, 1]).round(), [1700, 3, 400, 61]],
    "a centroid": [MIXTURES, MIXTURES.mean(axis=0)],
    "straight lines": [np.outer(STEPS, [1.5, 30, 70, 11])],
    "doubling": [np.outer(2**STEPS, [1, 8, 3]) + np.outer(STEPS, [0, 0, 1])],
    "growth, with its last row twice": [SHOPS.cumsum(axis=0), TOTAL],
    "every row twice": [SHOPS.repeat(2, axis=0)],
    "one answer to every question": [RATINGS, np.outer([3, 1, 5], np.ones(8))],
    "small numbers that add up": [[[1, 2, 1], [2, 1, 3], [3, 3, 4]], RATINGS[:, :3]],
}


@pytest.mark.parametrize("name", REAL)
def test_a_real_row_that_matches_is_kept(read, name):
    assert len(read(text(*REAL[name])).target) == len(np.vstack(REAL[name]))


@pytest.mark.parametrize("levels", [2, 5, 11, 100])
def test_random_small_tables_are_read_whole(read, levels):
    rng = np.random.default_rng(levels)
    for n, p in product([6, 15, 60], [2, 3, 7]):
        assert len(read(text(rng.integers(2, 2 + levels, (n, p)))).target) == n
