"""Read a user's table: choose the columns and rows that can be used, and say what was left out."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bookkeeping.checks import Array
from ..bookkeeping.text import some
from .categories import indicators, key, new_levels, read_levels, why_no_category
from .columns import check_numbers, is_text, read_numbers, why_no_feature
from .gaps import complete_rows
from .labels import has_no_group, read_groups, read_labels
from .layout import Layout, Rows, read_layout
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
    """A named tuple of six. What only some callers need is in attributes, as in os.stat_result."""

    groups: NDArray[Any] | None = None  # one a row
    group_name: str | None = None
    labels: NDArray[np.object_] | None = None  # one a row, from the column to encode
    label_name: str | None = None
    label_features: Sequence[int] = ()  # the places in data of that column's own features
    # How to read another file like this one:
    labels_are_numbers: bool = False
    columns: Sequence[Feature] = ()  # of the file, before categories became 0/1 columns
    decimal: str | None = None

    def _replace(self, /, **changes: Any) -> "Table":
        """A copy with these fields or attributes changed, and all the others kept."""
        attributes = {name: changes.pop(name) for name in Table.__annotations__ & changes.keys()}
        table = super()._replace(**changes)
        vars(table).update(vars(self) | attributes)
        return table

    __replace__ = _replace  # for copy.replace


def read_table(
    path: str | os.PathLike[str],
    target: str | None = None,
    *,
    drop: Sequence[str] = (),
    encoding: str = "utf-8",
    decimal: str | None = None,
    group: str | None = None,
    encode: str | None = None,
    like: Table | None = None,
) -> Table:
    """The numbers and categories in a CSV or similar file. docs/tables.md gives the rules.

    The column named by group is no feature, and gives the table's groups. The one named by encode
    is read as usual, and gives its labels. With like, the file is read into that table's features.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ','; got {decimal!r}")
    target = "" if target is None else str(target)
    if like is None:
        layout = read_layout(path, encoding, wanted=[target], fewest=2)
        drop = [drop] if isinstance(drop, str) else drop
        roles = choose_roles(layout, target, drop, group, encode)
        return assemble(layout, roles, decimal or decimal_mark(layout, roles.numeric), like)

    features = list(like.columns) or [Feature(name, None) for name in like.feature_names]
    target, names = target or like.target_name, [feature.name for feature in features]
    try:
        layout = read_layout(path, encoding, wanted=[*names, target], fewest=min(2, len(names)))
        roles = follow_roles(
            layout, features, target, group or like.group_name, encode or like.label_name
        )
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
        gaps[roles.group] = has_no_group(layout.cells(roles.group))[rows]
    is_complete = complete_rows(gaps, len(rows), [roles.target, roles.group], layout.names)
    rows, incomplete = rows[is_complete], rows[~is_complete]

    features, notes = make_features(layout, roles, numbers, rows)
    left_out = list_left_out(layout, roles, summaries, incomplete) + notes
    if not features:
        raise ValueError(f"no column of numbers is left to predict from: {some(left_out, 5)}")
    table = Table(
        data=np.array([values for _, _, values in features], dtype=float).T.copy(),
        target=None if roles.target is None else numbers[roles.target][rows],
        feature_names=[name for _, name, _ in features],
        target_name=like.target_name if like else layout.names[roles.numeric[0]],
        lines=np.array(layout.lines)[rows].tolist(),
        left_out=left_out,
    )
    table.columns, table.decimal = list(roles.features.values()), decimal
    if roles.group is not None:
        table.groups = read_groups(layout.cells(roles.group, rows), decimal or ".")
        table.group_name = layout.names[roles.group]
    if roles.label is not None:
        cells = layout.cells(roles.label, rows)
        if like and like.label_name:
            table.labels_are_numbers = like.labels_are_numbers
        elif roles.label in roles.features:
            table.labels_are_numbers = roles.label in numbers
        elif roles.label == roles.group and table.groups is not None:
            table.labels_are_numbers = table.groups.dtype == float
        else:
            table.labels_are_numbers = not is_text(cells)
        table.labels = read_labels(cells, decimal or ".", table.labels_are_numbers)
        table.label_name = layout.names[roles.label]
        table.label_features = [k for k, (j, _, _) in enumerate(features) if j == roles.label]
    return table


def make_features(
    layout: Layout, roles: Roles, numbers: dict[int, Array], rows: Rows
) -> tuple[list[tuple[int, str, Array]], list[str]]:
    """Each feature's column, name and values, and notes of new levels. Settles text's roles."""
    features, notes = [], []
    for j, (name, levels) in list(roles.features.items()):
        if levels is None:
            features.append((j, name, numbers[j][rows]))
            continue
        labels = read_levels(layout.cells(j, rows))
        if not levels and (reason := why_no_category(labels)):
            roles.unused[j] = reason
            del roles.features[j]
            continue
        levels = levels or sorted(set(labels), key=key)
        roles.features[j] = Feature(name, levels)
        features += [(j, *column) for column in indicators(name, labels, levels)]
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
