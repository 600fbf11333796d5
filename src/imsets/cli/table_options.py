"""The options for the cells of data and of probability tables."""

from argparse import Namespace, _ActionsContainer
from typing import Any


def add_cell_options(group: _ActionsContainer) -> None:
    """Add `--missing`, `--keep` and `--spellings`."""
    for option, text in (
        ("--missing", "leave out the rows with this value, such as NA or ''; repeats"),
        ("--keep", "take this cell or title as it is, such as NA or Total; repeats"),
    ):
        group.add_argument(option, action="append", default=[], metavar="VALUE", help=text)
    group.add_argument(
        "--spellings",
        choices=["merge", "distinct"],
        help="whether yes and Yes, or 1 and 1.0, are one state",
    )


def cell_options(args: Namespace) -> dict[str, Any]:
    """Their values, as the readers' keywords."""
    return {"missing": args.missing, "keep": args.keep, "spellings": args.spellings}
