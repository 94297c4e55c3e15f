"""Whether a file writes its decimals with a point or a comma."""

import re

from .cells import is_number, read_number, with_points
from .layout import Layout

# 1.234 and 1,234 are numbers with either mark. "$1,234" is not: where $ leads, points are used.
EITHER_WAY = re.compile(r"(?!.*[$£¥]\s*\d+,)[^\d.,]*[1-9]\d{0,2}[.,]\d{3}(?![eE])\D*")


def decimal_mark(layout: Layout, columns: list[int], fallback: str | None = None) -> str | None:
    """The one mark that these columns show, if any. Doubt is settled by fallback, or refused."""
    proofs: dict[str, tuple[int, str]] = {}  # each mark, and a column and a cell that show it
    doubts: list[tuple[int, str]] = []
    for j in columns:
        marked = [cell for cell in layout.cells(j) if "." in cell or "," in cell]
        if cell := next(filter(mark_of, marked), None):
            proofs.setdefault(mark_of(cell), (j, cell))
        elif cell := next(filter(is_number, marked), None):
            doubts.append((j, cell))
    if fallback:
        return next(iter(proofs)) if len(proofs) == 1 else fallback
    if len(proofs) > 1:
        one, other = (layout.quote(layout.cells(j).index(cell), j) for j, cell in proofs.values())
        raise ValueError(
            f"the decimal marks differ between {one} and {other}; write both in one way or, if a "
            "column holds lists or codes, --drop it"
        )

    marks = set(proofs)
    if layout.header.separator == "," and any("." in cell for _, cell in doubts):
        marks.add(".")
    for j, cell in doubts:
        mark = "." if "." in cell else ","
        if len(marks) != 1 or (mark in marks and looks_like_thousands(layout.cells(j), mark)):
            raise ValueError(
                f"{layout.quote(layout.cells(j).index(cell), j)} could mark decimals or thousands "
                f"with its {mark!r}; name the decimal mark with --decimal . or --decimal ,"
            )
    return next(iter(marks), None)


def mark_of(cell: str) -> str:
    """The decimal mark that a cell such as 0.125 or 5.662,50 proves, or "" if it proves none."""
    if EITHER_WAY.fullmatch(cell):
        return ""
    return next((mark for mark in ".," if is_number(cell, mark)), "")


def looks_like_thousands(cells: list[str], mark: str) -> bool:
    """Whether a cell with no mark dwarfs all those with it, as 984 does 1.449."""
    bare = max((float(cell) for cell in cells if cell.strip().isdecimal()), default=0)
    marked = (read_number(with_points(cell, mark)) for cell in cells if mark in cell)
    return not any(abs(value) >= bare / 10 for value in marked)
