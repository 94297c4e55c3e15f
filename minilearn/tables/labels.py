"""A column that says which rows belong together: their groups, or the labels to mean-encode."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .categories import MISSING, key, read_levels
from .cells import read_number, with_points

LARGEST_EXACT = 2**53  # past this, two identifiers can be the same float


def read_groups(cells: list[str], mark: str) -> NDArray[Any]:
    """Each row's group: a number if that keeps every group apart, so that 9 sorts before 10."""
    names = read_levels(cells)
    number = {name: read_number(with_points(name, mark)) for name in set(names)}
    if len({n for n in number.values() if abs(n) < LARGEST_EXACT}) == len(number):
        return np.array([number[name] for name in names])
    return np.array(names, dtype=object)


def read_labels(cells: list[str], mark: str, as_numbers: bool) -> NDArray[np.object_]:
    """Each cell as text that is the same for all of its spellings, in any file."""
    label = {}
    for cell in set(cells):
        number = read_number(with_points(cell, mark)) if as_numbers else np.inf
        if abs(number) < LARGEST_EXACT:
            label[cell] = repr(number + 0.0).removesuffix(".0")  # adding 0.0 turns -0.0 into 0.0
        else:
            label[cell] = MISSING if np.isnan(number) else key(cell.strip() or MISSING)
    return np.array([label[cell] for cell in cells], dtype=object)
