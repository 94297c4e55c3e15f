"""A column that says which rows belong together: their groups, or the labels to mean-encode."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .categories import MISSING, key, read_levels
from .cells import read_number, with_points
from .columns import is_text

LARGEST_EXACT = 2**53  # past this, two identifiers can be the same float


def read_groups(cells: list[str], mark: str) -> NDArray[Any]:
    """Each row's group: a number if that keeps every group apart, so that 9 sorts before 10."""
    names = read_levels(cells)
    number = {name: read_number(with_points(name, mark)) for name in set(names)}
    if len(set(number.values())) == len(number) and all(map(is_exact, number.values())):
        return np.array([number[name] for name in names])
    return np.array(names, dtype=object)


def has_no_group(cells: list[str]) -> NDArray[np.bool_]:
    """The gaps. Among words, NA is North America."""
    if is_text(cells):
        return np.array([not cell.strip() for cell in cells])
    return np.isnan([read_number(cell) for cell in cells])


def read_labels(cells: list[str], mark: str, as_numbers: bool) -> NDArray[np.object_]:
    """Each cell as text that is the same for all of its spellings, in any file."""

    def label(cell: str) -> str:
        number = read_number(with_points(cell, mark))
        if as_numbers and is_exact(number):
            return repr(number + 0.0).removesuffix(".0")  # adding 0.0 turns -0.0 into 0.0
        return MISSING if not cell or (as_numbers and np.isnan(number)) else key(cell)

    labels = {cell: label(cell.strip()) for cell in set(cells)}
    return np.array([labels[cell] for cell in cells], dtype=object)


def is_exact(number: float) -> bool:
    return abs(number) < LARGEST_EXACT
