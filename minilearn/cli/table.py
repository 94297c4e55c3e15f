"""The table that a command works on: its arguments, and reading it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..datasets import diabetes
from ..tables.table import Table, read_table
from ..views.table import describe_table


def add_table(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a CSV or similar table (default: diabetes)")
    add("--target", metavar="COLUMN", help="the column to predict")
    add(
        "--drop",
        nargs="+",
        action="extend",
        default=[],
        metavar="COLUMN",
        help="columns to leave out",
    )
    add("--encoding", help="of the file, such as cp932 (default: utf-8)")
    add(
        "--decimal", choices=[".", ","], metavar="MARK", help="'.' or ',', if the file leaves doubt"
    )


def load(args: Namespace, group: str | None = None, encode: str | None = None) -> Table:
    """The user's table, or diabetes."""
    if args.file is not None:
        return read_table(
            args.file,
            args.target,
            drop=args.drop,
            encoding=args.encoding or "utf-8",
            decimal=args.decimal,
            group=group,
            encode=encode,
        )
    if args.target or args.drop or args.encoding or args.decimal or group:
        raise ValueError("--target, --drop, --group, --encoding and --decimal need a FILE first")
    table = read_table(Path(diabetes.__file__).with_suffix(".csv"), "progression", encode=encode)
    return table._replace(lines=[])  # the user has no file to look them up in


def load_and_describe(args: Namespace) -> Table:
    table = load(args)
    print(describe_table(table, args.file), end="\n\n", flush=True)
    return table
