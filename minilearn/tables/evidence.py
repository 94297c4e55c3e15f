"""How sure it is that a row is the sum, mean, minimum or maximum of some others.

A real row can be one of those by chance, so each match is weighed by how unlikely it is.
Evidence is counted in digits: 3 stands for one chance in 1,000.
"""

import math

import numpy as np

from ..bookkeeping.checks import Array

SURE = 6.0  # the evidence at which a row is left out
DOUBTFUL = 4.5  # and at which the reader stops to ask
NO_MATCH = -1.0  # for a cell, or a whole row, that is not what it would have to be
COMMON = 0.05  # a mean or extreme likelier than this, as of ratings from 1 to 10, shows nothing
TOWERING = 3  # a sum this many times every other value earns as many more digits
DIGITS = 6  # the most that a statistic is trusted to have been written with
DRIFT = 4  # how many times over the rounding of its terms may move a sum, up to 1% of it
PEERS = 200  # evenly spaced rows that show which values are usual


def rounding(values: Array) -> Array:
    """Half a unit in the last digit of each value: how far it may be from what it stands for."""
    half = np.zeros_like(values)
    for places in range(DIGITS, -1, -1):
        half[values.round(places) == values] = 0.5 / 10**places
    return half.clip(min=5 / 10**DIGITS * abs(np.nan_to_num(values)))


def evidence(table: Array, slack: Array, i: int, statistic: Array, is_sum: bool) -> float:
    """That row i is this statistic. Column 0 is the target; a gap is NaN, and a word infinite."""
    row, room = table[i], slack[i]
    filled = np.isfinite(row)
    if is_sum:
        room = np.clip(abs(row) / 100, room, DRIFT * room)
    match = filled & (abs(statistic - row) <= room)
    n_misses = np.count_nonzero(filled & ~match)
    # A row of totals may hold rates, years and averages too. Any other must match nearly all over.
    if not (match.any() if is_sum else match[0] and match.sum() >= 2 * n_misses):
        return NO_MATCH
    if is_sum and np.isinf(row).any() and not n_misses:
        return np.inf  # a word such as "Total" stands among the numbers, and the rest add up

    peers = table[[k for k in range(0, len(table), len(table) // PEERS + 1) if k != i]]
    clues, n_towering = {}, 0
    for j in np.flatnonzero(match):
        column = peers[np.isfinite(peers[:, j]), j]
        if len(column) and (digits := surprise(row[j], slack[i, j], column, is_sum)):
            shape = np.sort(abs(column - row[j]))
            clues[(shape / shape[-1]).round(DIGITS).tobytes()] = digits  # twin columns count once
            if is_sum and abs(row[j]) > TOWERING * abs(column).max():
                n_towering += 1
    if n_misses and len(clues) < 2 and not n_towering:
        return NO_MATCH
    if not is_sum and (len(clues) < 2 or (table[:, match] == row[match]).all(axis=1).sum() > 1):
        return NO_MATCH if n_misses else 0.0  # one cell, or a repeat of another row, shows nothing
    return max(NO_MATCH, sum(clues.values()) + TOWERING * n_towering + NO_MATCH * n_misses)


def surprise(value: float, slack: float, column: Array, is_sum: bool) -> float:
    """The evidence from one cell's match: 0 where an ordinary row may well match."""
    distances = abs(column - value)
    n_alike = np.count_nonzero(distances <= slack) - 1  # an extreme always has one
    chance = max(slack / np.median(distances), n_alike / len(column))
    if is_sum:
        is_telling = chance < 1 and value not in 2 * column  # each step of a doubling is a sum
    else:
        is_centre = abs((column.min() + column.max()) / 2 - value) <= slack / 10  # of a design
        is_telling = chance <= COMMON and not is_centre
    return -math.log10(chance) if is_telling else 0.0
