"""What each column is for: the target, the groups, a feature, or nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .columns import is_empty, is_text
from .layout import Layout
from .names import Names

UNNAMED = re.compile(r"(Unnamed: \d+)?")  # pandas gives this name to a column that had none

Levels = list[str] | None  # None for numbers, and empty for text whose levels are not yet known


@dataclass
class Roles:
    """Columns by their place in the file."""

    target: int | None
    group: int | None
    features: dict[int, Levels]
    unused: dict[int, str]  # with the reason

    @property
    def numeric(self) -> list[int]:
        """The columns of numbers, with the target first."""
        features = [j for j, levels in self.features.items() if levels is None]
        return features if self.target is None else [self.target, *features]

    def leave_out(self, j: int, reason: str) -> None:
        self.unused[j] = reason
        del self.features[j]


def choose_roles(layout: Layout, target: str, drop: Sequence[str], group: str | None) -> Roles:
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
    others = [j for j in range(len(layout.names)) if j not in unused and j not in (y, groups)]
    return Roles(y, groups, {j: [] if is_text(layout.cells(j)) else None for j in others}, unused)


def follow_roles(
    layout: Layout, columns: Sequence[tuple[str, Levels]], target: str, group: str | None
) -> Roles:
    """The roles that columns of these names had in an earlier file. Only features must be here."""
    names = Names(layout.names)
    found = {names.find(name, "as in the first file"): levels for name, levels in columns}
    if len(found) < len(columns):
        raise ValueError("two of the first file's columns match one column here; rename them")

    def optional(name: str | None) -> int | None:
        j = names.find(name, "") if name and name in names else None
        return None if j is None or j in found or is_empty(layout.cells(j)) else j

    return Roles(optional(target), optional(group), found, {})
