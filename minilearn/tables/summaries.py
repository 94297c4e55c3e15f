"""Where to look for rows that sum up other rows: at the ends, after each group, and anywhere."""

import math
from functools import partial

import numpy as np

from ..bookkeeping.checks import Array
from .evidence import DOUBTFUL, DRIFT, NO_MATCH, SURE, TOWERING, evidence, rounding

MOST_COLUMNS = 8  # more would add time, and no certainty
TALLEST_BLOCK = 10  # rows of statistics at one end of a table
PLAUSIBLE = 3.0  # the evidence that one subtotal needs, as the others will back it up
NEARBY = 100  # rows on either side that a subtotal is compared with, to keep the time linear
STALE = 0.15  # the share by which a total may be out of date
PATIENCE = 200  # fruitless tries in a row, after which a table is taken to have no subtotals

Found = dict[int, float]  # rows, each with the evidence against it


def find_summaries(columns: list[Array], lines: list[int]) -> list[int]:
    """The rows that sum up others. The first column is the target."""
    table, rows = np.array(columns[:MOST_COLUMNS]).T, np.arange(len(lines))
    summaries: list[int] = []
    down, up = slice(None), slice(None, None, -1)
    searches = [(last_rows, down), (last_rows, up), (lone_row, down)]
    searches += [(subtotals, down), (subtotals, up), (stale_total, down), (stale_total, up)]
    with np.errstate(all="ignore"):
        slack = rounding(table)
        for search, way in searches:
            weights = search(table[way], slack[way]) if len(table) > 2 else {}
            found = {rows[way][i]: weight for i, weight in weights.items()}
            if found and min(found.values()) < SURE:
                raise ValueError(
                    f"line {lines[min(found)]} seems to hold totals or statistics of other rows; "
                    "delete every such line or, if it is data, move it elsewhere in the table"
                )
            if found:
                summaries += found
                is_data = ~np.isin(rows, list(found))
                table, slack, rows = table[is_data], slack[is_data], rows[is_data]
    return sorted(summaries)


def weigh(table: Array, slack: Array, rows: range, others: Array) -> Found:
    """For each of the rows, the best evidence that it is a statistic of the others."""
    filled = np.isfinite(others)
    total = others.sum(axis=0, where=filled)
    sums = [total, total / 2] if len(others) > 4 else [total]  # subtotals count everything twice
    rest = [
        total / filled.sum(axis=0),
        others.min(axis=0, where=filled, initial=np.inf),
        others.max(axis=0, where=filled, initial=-np.inf),
    ]
    return {
        i: max(
            *(evidence(table, slack, i, statistic, is_sum=True) for statistic in sums),
            *(evidence(table, slack, i, statistic, is_sum=False) for statistic in rest),
        )
        for i in rows
        if np.isfinite(table[i, 0])
    }


def last_rows(table: Array, slack: Array) -> Found:
    """A block of statistics of all the rows above it. Any other row in the block is in doubt."""
    n, best, most = len(table), {}, DOUBTFUL
    for end in reversed(range(max(2, n - TALLEST_BLOCK), n)):
        block = weigh(table, slack, range(end, n), table[:end])
        if most < (total := sum(block.values())) < np.inf:  # a labelled sum can be a subtotal
            best = {i: total if weight > NO_MATCH else weight for i, weight in block.items()}
            most = total
    return best


def lone_row(table: Array, slack: Array) -> Found:
    """A total or mean of all the other rows, which sorting can leave anywhere."""
    known = np.where(np.isfinite(table), table, 0)
    oddness = np.nansum(abs(known - known.mean(axis=0)) / known.std(axis=0), axis=1)
    for i in int(oddness.argmax()), int(oddness.argmin()):
        found = weigh(table, slack, range(i, i + 1), np.delete(table, i, axis=0))
        if found and found[i] - math.log10(len(table)) >= SURE:
            return found
    return {}


def stale_total(table: Array, slack: Array) -> Found:
    """A last row that is nearly the sum of the others, as if they were edited since."""
    last, others = table[-1], np.where(np.isfinite(table[:-1]), table[:-1], 0)
    is_near = abs(others.sum(axis=0) / last - 1) <= STALE
    is_total = is_near & (abs(last) > TOWERING * abs(others).max(axis=0))
    return {len(table) - 1: DOUBTFUL} if is_total[0] and is_total[1:].any() else {}


def subtotals(table: Array, slack: Array) -> Found:
    """Rows that are the sum or mean of those since the last such row. They should reach the end."""
    known = np.where(np.isfinite(table), table, 0)
    above = known.cumsum(axis=0) - known
    found: Found = {}
    start, total, tries = 0, 0.0, 0  # total is the target's alone: a quick first test
    for i, (y, room) in enumerate(zip(known[:, 0].tolist(), slack[:, 0].tolist(), strict=True)):
        n = i - start
        if n and (abs(total - y) <= DRIFT * room or abs(total / n - y) <= room):
            near = slice(max(0, i - NEARBY), i + NEARBY)
            judge = partial(evidence, table[near], slack[near], i - near.start)
            sums = above[i] - above[start]
            weight = max(judge(sums, is_sum=True), judge(sums / n, is_sum=False) - math.log10(n))
            if weight >= PLAUSIBLE or np.allclose(sums, known[i]):
                found[i] = max(weight, 0) if n > 1 else 0  # a group of one row shows nothing
                start = i + 1
            tries = 0 if found.get(i) else tries + 1
            if tries > PATIENCE:
                break
        total = total + y if start <= i else 0.0
    weight = sum(found.values()) + NO_MATCH * len(found)
    if weight < DOUBTFUL:
        return {}
    is_whole = start == len(table) or weight == np.inf
    return dict.fromkeys(found, weight if is_whole else DOUBTFUL)
