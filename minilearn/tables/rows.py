"""A file to lines of text, and lines to rows of cells."""

import csv
import io
import os
from collections.abc import Iterator

from .cells import is_word

Row = tuple[int, list[str]]  # the line on which it starts, and its cells

LARGEST_FILE = 256 * 2**20  # reading takes several times a file's size in memory
LONGEST_LINE = 8_000_000  # characters: room for a book in a cell, or for 400,000 numbers


def read_lines(path: str | os.PathLike[str], encoding: str) -> list[str]:
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe
        if size > LARGEST_FILE or len(data := file.read(size or LARGEST_FILE + 1)) > LARGEST_FILE:
            raise ValueError("the file is over the limit of 256 MB; keep a sample of its rows")
    try:
        lines = io.TextIOWrapper(io.BytesIO(data), encoding).readlines() or [""]
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}; try cp932, cp1252 or utf-16") from None
    except UnicodeError:
        lines = []
    if not lines or any("\0" in line for line in lines):
        raise ValueError(
            f"the file is not {encoding.upper()} text, or holds NUL bytes. If it is a workbook or "
            "compressed, save it as CSV or unpack it; or else name its encoding with --encoding, "
            "such as cp932 (Japanese), cp1252 (Western European) or utf-16"
        )
    if len(longest := max(lines, key=len)) > LONGEST_LINE:
        raise ValueError(
            f"line {lines.index(longest) + 1} is over the limit of {LONGEST_LINE:,} characters; "
            "a table has one row on each line"
        )
    lines[0] = lines[0].removeprefix("\ufeff")
    return lines


def read_rows(
    lines: list[str], separator: str, first: int = 1, strict: bool = True
) -> Iterator[Row]:
    """Each row that is not empty, from the line numbered first. If strict, quotes are checked."""
    if separator == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    reader = csv.reader(
        lines[first - 1 :], delimiter=separator, skipinitialspace=True, strict=strict
    )
    start = first
    try:
        for cells in reader:
            end = first + reader.line_num
            spanned = lines[start - 1 : end - 1]
            if strict and len(spanned) > 1 and swallows_rows(spanned, cells, separator):
                raise csv.Error("a quote joins it to the rows below")
            if any(map(str.strip, cells)):
                yield start, cells
            start = end
    except csv.Error as error:
        raise ValueError(
            f"line {start} cannot be read ({error}); check its quotes, and spell out ditto marks"
        ) from None


def swallows_rows(lines: list[str], cells: list[str], separator: str) -> bool:
    """Whether two of the lines that quotes joined into one row have its width and its numbers."""

    def n_figures(row: list[str]) -> int:
        return sum(not is_word(cell.strip('"\n')) for cell in row)

    fewest, rows = max(1, n_figures(cells)), (line.split(separator) for line in lines)
    return sum(len(row) >= len(cells) and n_figures(row) >= fewest for row in rows) > 1
