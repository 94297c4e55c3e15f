"""Whether a column holds numbers, which ones, and whether they can be used."""

import math

import numpy as np

from ..bookkeeping.checks import Array
from .cells import CURRENCIES, is_word, read_number, with_points
from .layout import JOINT, Layout, Rows

JURY = 100  # evenly spaced cells that decide whether a column holds numbers or text


def is_text(cells: list[str]) -> bool:
    """Whether a column has more words than numbers."""
    for jury in cells[:: len(cells) // JURY + 1], cells:
        if filled := [cell for cell in jury if not math.isnan(read_number(cell))]:
            return 2 * sum(map(is_word, filled)) > len(filled)
    return False


def read_numbers(layout: Layout, j: int, mark: str) -> Array:
    cells = with_points(layout.texts[j], mark).split(JOINT)
    return np.fromiter(map(read_number, cells), float)


def check_numbers(layout: Layout, j: int, values: Array, rows: Rows) -> None:
    """Stop at a word among the numbers, a second currency, or a fraction among percentages."""
    is_odd, problem = np.isinf(values), "is not a number like the others"
    units = [unit for unit in "%" + CURRENCIES if unit in layout.texts[j]]
    if not is_odd[rows].any() and (len(units) > 1 or units == ["%"]):
        is_odd = np.array([units[0] not in cell for cell in layout.cells(j)]) & (abs(values) > 0)
        if units == ["%"]:
            is_odd &= abs(values) < 1
        problem = f"may not be in the unit of the cells with {units[0]}"
    if len(odd := rows[is_odd[rows]]):
        raise ValueError(
            f"{layout.quote(odd[0], j)} {problem}; "
            "correct it, empty it, delete the line, or --drop the column"
        )


def why_no_feature(values: Array) -> str | None:
    if not len(known := values[np.isfinite(values)]):
        return "empty"
    steps = np.diff(known)  # a few may be longer, where rows were deleted
    counts = (steps >= 1).all() and np.count_nonzero(steps != 1) <= len(steps) // 10
    if known[0] in (0, 1) and counts and 2 * len(known) > len(values):
        return "only counts the rows"
    return None
