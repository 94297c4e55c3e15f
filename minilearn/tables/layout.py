"""The rows under a header to columns of text, with no cell out of its place."""

import csv
import os
from collections import Counter
from collections.abc import Iterator
from itertools import compress, islice, pairwise
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from .cells import is_number, is_word
from .header import Header, find_header, reach
from .rows import LARGEST_FILE, Row, read_lines, read_rows

Mask = NDArray[np.bool_]

JOINT = "\0"  # a column is kept as one string, in a sixth of the memory of a list of its cells
BLOCK = 256  # rows turned into columns at a time: few enough to stay in the processor's cache


class Layout:
    """A table as text: the name and cells of each column, and the line of each row."""

    def __init__(self, lines: list[str], header: Header) -> None:
        rows = read_rows(lines, header.separator, first=header.line)
        next(rows)
        self.header = header
        self.names = header.names[: reach(header.names)]
        if has_row_names(header, lines):
            self.names.insert(0, "")
        self.lines: list[int] = []
        self.unnamed: set[int] = set()  # columns past the last name that hold something

        aligned, blocks = self.align(rows), []
        while block := list(islice(aligned, BLOCK)):
            blocks.append([JOINT.join(cells) for cells in zip(*block, strict=True)])
        if not blocks:
            raise ValueError("the file has a header but no rows below it")
        self.texts = [JOINT.join(pieces) for pieces in zip(*blocks, strict=True)]

    def cells(self, j: int, rows: Mask | None = None) -> list[str]:
        cells = self.texts[j].split(JOINT)
        return cells if rows is None else list(compress(cells, rows.tolist()))

    def quote(self, i: int, j: int) -> str:
        """A cell and its place, for a message."""
        return f"line {self.lines[i]}, column {self.names[j]!r}: {self.cells(j)[i].strip()[:40]!r}"

    def align(self, rows: Iterator[Row]) -> Iterator[list[str]]:
        """Each row with one cell a name. Stops at a row whose cells may have slipped."""
        n, below = len(self.names), self.header.below
        ends_in_words = any(is_word(row[n - 1]) for row in below if len(row) >= n)
        has_nameless = all(reach(row) > n for row in below) and not may_have_row_names(self.header)
        widths, may_hide_slip = [], False
        for line, cells in rows:
            if len(cells) < n:
                raise self.wrong_width(line, len(cells))
            if len(cells) > n and any(map(str.strip, cells[n:])):
                # Past the last name may stand a note, or a whole column, but no stray number.
                is_note = not cells[n].strip() or (is_word(cells[n]) and not ends_in_words)
                is_column = has_nameless and reach(cells) == reach(below[0])
                if len(cells) > len(self.header.names) or not (is_note or is_column):
                    raise self.wrong_width(line, len(cells))
                self.unnamed.update(j for j in range(n, len(cells)) if cells[j].strip())
            # The last column may hide a slip if it has gaps, or a number stands among its words.
            if not cells[n - 1] or (ends_in_words and len(cells) > n and is_number(cells[n - 1])):
                may_hide_slip = True
            widths.append(len(cells))
            self.lines.append(line)
            yield cells[:n]
        if may_hide_slip and len(counts := Counter(widths).most_common()) > 1:
            rarest, _ = counts[-1]
            raise self.wrong_width(self.lines[widths.index(rarest)], rarest)

    def wrong_width(self, line: int, width: int) -> ValueError:
        return ValueError(
            f"line {line} has {width} cell(s), which do not line up with the header on line "
            f"{self.header.line} and the other rows; mend or delete it, quote any cell that holds "
            f"the separator, and name every column (the header names {reach(self.header.names)})"
        )


def read_layout(
    path: str | os.PathLike[str], encoding: str, wanted: list[str], fewest: int
) -> Layout:
    lines = read_lines(path, encoding)
    limit = csv.field_size_limit(LARGEST_FILE)  # it is the whole program's, so it is put back
    try:
        return Layout(lines, find_header(lines, wanted, fewest))
    finally:
        csv.field_size_limit(limit)


def may_have_row_names(header: Header) -> bool:
    """Whether the rows' first cells all differ, and are words or whole numbers."""
    firsts = [row[0] for row in header.below]
    if header.separator in ",;" and all(cell.isdecimal() for cell in firsts):
        return all(float(a) < float(b) for a, b in pairwise(firsts))  # else they are likely data
    return len(set(firsts)) == len(firsts) and all(c.isdecimal() or is_word(c) for c in firsts)


def has_row_names(header: Header, lines: list[str]) -> bool:
    """Whether each row starts with a name that has no cell in the header, as R writes them."""
    if not header.names[-1] or mode(map(reach, header.below)) != len(header.names) + 1:
        return False
    if all(line.startswith('"') for line in lines[header.line - 1 : header.line + 1]):
        return len({row[0] for row in header.below}) == len(header.below)
    return header.separator in " \t" and may_have_row_names(header)
