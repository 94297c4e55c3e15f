"""Read a user's table: choose the columns and rows that can be used, and say what was left out."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bookkeeping.checks import Array
from ..bookkeeping.text import some
from .categories import MISSING, indicators, key, new_levels, read_labels, why_no_category
from .columns import Rows, check_numbers, read_numbers, why_no_feature
from .gaps import complete_rows
from .layout import Layout, read_layout
from .marks import decimal_mark
from .roles import Feature, Roles, choose_roles, follow_roles
from .summaries import find_summaries


class Contents(NamedTuple):
    data: Array
    target: Array | Any  # None only for a second file that has none, so others need not check
    feature_names: list[str]
    target_name: str
    lines: list[int]  # the line of the file that each row of data came from
    left_out: list[str]  # each thing that was not used, with the reason


class Table(Contents):
    """A named tuple of six, which also knows its groups, and how to read another file like it."""

    groups: NDArray[np.object_] | None = None  # one label a row
    group_name: str | None = None
    columns: Sequence[Feature] = ()  # of the file, before categories became 0/1 columns
    decimal: str | None = None


def read_table(
    path: str | os.PathLike[str],
    target: str | None = None,
    *,
    drop: Sequence[str] = (),
    encoding: str = "utf-8",
    decimal: str | None = None,
    group: str | None = None,
    like: Table | None = None,
) -> Table:
    """The numbers and categories in a CSV or similar file. docs/tables.md gives the rules.

    The column named by group is no feature, and gives the table's groups. With like, the file is
    read into the features of that table.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ','; got {decimal!r}")
    target = "" if target is None else str(target)
    if like is None:
        layout = read_layout(path, encoding, wanted=[target], fewest=2)
        roles = choose_roles(layout, target, [drop] if isinstance(drop, str) else drop, group)
        return assemble(layout, roles, decimal or decimal_mark(layout, roles.numeric), like)

    features = list(like.columns) or [Feature(name, None) for name in like.feature_names]
    target, names = target or like.target_name, [feature.name for feature in features]
    try:
        layout = read_layout(path, encoding, wanted=[*names, target], fewest=min(2, len(names)))
        roles = follow_roles(layout, features, target, group or like.group_name)
        mark = decimal or decimal_mark(layout, roles.numeric, fallback=like.decimal)
        return assemble(layout, roles, mark, like)
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None


def assemble(layout: Layout, roles: Roles, decimal: str | None, like: Table | None) -> Table:
    numbers = {j: read_numbers(layout, j, decimal or ".") for j in roles.numeric}
    summaries = find_summaries(list(numbers.values()), layout.lines)
    rows = np.delete(np.arange(len(layout.lines)), summaries)
    # A row with no target, such as a footnote, is left out whatever else it holds.
    checked = rows if roles.target is None else rows[~np.isnan(numbers[roles.target][rows])]
    for j in sorted(numbers):
        check_numbers(layout, j, numbers[j], checked)
        if like is None and j != roles.target and (reason := why_no_feature(numbers[j][rows])):
            roles.unused[j] = reason
            del roles.features[j]

    gaps = {j: np.isnan(numbers[j][rows]) for j in roles.numeric}
    if roles.group is not None:
        groups = np.array(read_labels(layout.cells(roles.group)), dtype=object)
        gaps[roles.group] = groups[rows] == MISSING
    is_complete = complete_rows(gaps, len(rows), [roles.target, roles.group], layout.names)
    rows, incomplete = rows[is_complete], rows[~is_complete]

    features, notes = encode(layout, roles, numbers, rows)
    left_out = list_left_out(layout, roles, summaries, incomplete) + notes
    if not features:
        raise ValueError(f"no column of numbers is left to predict from: {some(left_out, 5)}")
    table = Table(
        data=np.array([values for _, values in features], dtype=float).T.copy(),
        target=None if roles.target is None else numbers[roles.target][rows],
        feature_names=[name for name, _ in features],
        target_name=like.target_name if like else layout.names[roles.numeric[0]],
        lines=np.array(layout.lines)[rows].tolist(),
        left_out=left_out,
    )
    table.columns, table.decimal = list(roles.features.values()), decimal
    if roles.group is not None:
        table.groups, table.group_name = groups[rows], layout.names[roles.group]
    return table


def encode(
    layout: Layout, roles: Roles, numbers: dict[int, Array], rows: Rows
) -> tuple[list[tuple[str, Array]], list[str]]:
    """The named features in these rows, and notes of new levels. Settles the roles of text."""
    features, notes = [], []
    for j, (name, levels) in list(roles.features.items()):
        if levels is None:
            features.append((name, numbers[j][rows]))
            continue
        cells = layout.cells(j)
        labels = read_labels([cells[i] for i in rows.tolist()])
        if not levels and (reason := why_no_category(labels)):
            roles.unused[j] = reason
            del roles.features[j]
            continue
        levels = levels or sorted(set(labels), key=key)
        roles.features[j] = Feature(name, levels)
        features += indicators(name, labels, levels)
        notes += new_levels(name, labels, levels)
    return features, notes


def list_left_out(
    layout: Layout, roles: Roles, summaries: list[int], incomplete: Rows
) -> list[str]:
    lines, names = layout.lines, dict(enumerate(layout.names))
    notes = [f"line {lines[i]}: totals or averages, or other statistics" for i in summaries]
    if layout.header.n_above:
        notes.insert(0, f"{layout.header.n_above} line(s) above the header")
    notes += [f"column {names.get(j) or j + 1!r}: {why}" for j, why in sorted(roles.unused.items())]
    if len(incomplete):
        listed = ", ".join(str(lines[i]) for i in incomplete)
        notes.append(f"{len(incomplete)} row(s) with a missing value, on line(s) {listed}")
    return notes
