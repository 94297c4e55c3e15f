"""What each column is for: the target, the groups, a feature, or nothing."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .cells import read_number
from .columns import is_text
from .layout import Layout
from .names import Names

UNNAMED = re.compile(r"(Unnamed: \d+)?")  # pandas gives this name to a column that had none


class Feature(NamedTuple):
    name: str
    levels: list[str] | None  # None for numbers, and empty for text whose levels are not yet known


@dataclass
class Roles:
    """Columns by their place in the file."""

    target: int | None
    group: int | None
    label: int | None  # to encode; this column keeps whatever other role it has
    features: dict[int, Feature]
    unused: dict[int, str] = field(default_factory=dict)  # with the reason

    @property
    def numeric(self) -> list[int]:
        """The columns of numbers, with the target first."""
        features = [j for j, feature in self.features.items() if feature.levels is None]
        return features if self.target is None else [self.target, *features]


def choose_roles(
    layout: Layout, target: str, drop: Sequence[str], group: str | None, encode: str | None
) -> Roles:
    names = Names(layout.names)
    y = names.find(target, "for --target")
    groups = None if group is None else names.find(group, "for --group")
    unnamed = [j for j, name in enumerate(layout.names) if UNNAMED.fullmatch(name)]
    unused = dict.fromkeys([*unnamed, *layout.unnamed], "has no name, like an index")
    for name in drop:
        unused |= dict.fromkeys(names.find_all(str(name), "for --drop"), "dropped, as asked")
    if y in unused or y == groups:
        raise ValueError(f"the target {target!r} cannot be dropped, or be the groups or an index")
    if is_text(layout.cells(y)) or is_empty(layout.cells(y)):
        raise ValueError(f"the target {target!r} must be numbers, but is text, dates or empty")
    features = {
        j: Feature(name, [] if is_text(layout.cells(j)) else None)
        for j, name in enumerate(layout.names)
        if j not in unused and j not in (y, groups)
    }
    return Roles(y, groups, find_label(names, encode, y), features, unused)


def follow_roles(
    layout: Layout, features: list[Feature], target: str, group: str | None, encode: str | None
) -> Roles:
    """The roles that columns of these names had in an earlier file. Target and group may go."""
    names = Names(layout.names)
    found = {names.find(feature.name, "as in the first file"): feature for feature in features}
    if len(found) < len(features):
        raise ValueError("two of the first file's columns match one column here; rename them")

    def optional(name: str | None) -> int | None:
        j = names.find(name, "") if name and name in names else None
        return None if j is None or j in found or is_empty(layout.cells(j)) else j

    y = optional(target)
    return Roles(y, optional(group), find_label(names, encode, y), found)


def find_label(names: Names, encode: str | None, target: int | None) -> int | None:
    j = None if encode is None else names.find(str(encode), "for --encode")
    if j is not None and j == target:
        raise ValueError(f"{encode!r} is the target; name another column for --encode")
    return j


def is_empty(cells: list[str]) -> bool:
    return all(math.isnan(read_number(cell)) for cell in cells)
