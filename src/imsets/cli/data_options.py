"""The options that say how to read a table of data, which `learn` and `verify --data` share."""

from argparse import ArgumentParser, Namespace
from typing import Any

from imsets.cli import common
from imsets.runtime.errors import InputError


def add_reading(parser: ArgumentParser) -> None:
    """Add the options for columns. `common.add_cells` has those for cells."""
    group = parser.add_argument_group("reading the data")
    for option, value, text in (
        ("--ignore", "a,b", "leave out these columns"),
        ("--discrete", "a,b", "take these columns although they look continuous"),
    ):
        group.add_argument(option, action="append", default=[], metavar=value, help=text)
    group.add_argument("--counts", metavar="COLUMN", help="how many cases each row stands for")


def reading_of(args: Namespace) -> dict[str, Any]:
    """The keywords of `read_data`."""
    columns = {name: _columns(f"--{name}", getattr(args, name)) for name in ("ignore", "discrete")}
    return columns | common.options(args, "counts", "missing", "keep", "spellings")


def _columns(option: str, values: list[str]) -> list[str]:
    from imsets.cli.polytope_constraints import parse_order

    try:
        return [name for value in values for name in parse_order(value)]
    except InputError as error:
        raise InputError(str(error).replace("--order", option)) from None
