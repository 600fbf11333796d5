"""Arguments and printing that the commands about imsets and statements share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from imsets.certificates.certificate import Certificate
from imsets.certificates.explain import BRIEF
from imsets.cli import common
from imsets.runtime.budget import DEFAULT_TIME_LIMIT
from imsets.runtime.errors import InputError

IMSET_HELP = (
    "a file (JSON, a table or a vector), - for standard input, or text: 'u<a,b|c> + 2 u<a,c>'"
)


def add_imset(parser: ArgumentParser, *names: str) -> None:
    """Add IMSET arguments with these names."""
    for name in names:
        parser.add_argument(name, metavar="IMSET", help=IMSET_HELP)


def add_search(parser: ArgumentParser, *, variables: bool = True) -> None:
    """Add `--time-limit`, `--full`, `-o` and, unless there is a graph anyway, `--variables`."""
    if variables:
        parser.add_argument(
            "--variables", metavar="A,B,...", help="all the variables, which lets ab stand for a,b"
        )
    late = "give up, with exit status 3, after this long (%(default)g)"
    common.add_time_limit(parser, late, DEFAULT_TIME_LIMIT)
    parser.add_argument("--full", action="store_true", help="leave nothing out")
    common.add_output(parser)


def add_premises(parser: ArgumentParser, spellings: bool = False) -> None:
    """Add `--given`, `--given-file` and `--graph`."""
    add = parser.add_argument
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    add("--given", metavar="STATEMENT", help=f"premises, {common.STATEMENT_HELP}", **many)
    add("--given-file", metavar="FILE", type=Path, help="premises, one on each line", **many)
    add("--graph", help=f"take a graph's statements as premises: {common.GRAPH_HELP}")
    common.add_graph(parser, spellings=spellings)


def add_axioms(parser: ArgumentParser, purpose: str) -> None:
    """Add `--axioms`, which may be repeated."""
    systems = "semigraphoid, graphoid, compositional-graphoid, gaussoid, or a file of rules"
    parser.add_argument(
        "--axioms", metavar="NAME|FILE", action="append", help=f"{purpose}: {systems}"
    )


def premises_of(args: Namespace) -> dict[str, Any]:
    """The library's keywords for the options of `add_premises` and `add_search`."""
    if args.graph is None and (args.moral or args.format):
        raise InputError("--moral and --format need --graph")
    return {
        "given": [*args.given, *args.given_file],
        "graph": None if args.graph is None else common.graph_of(args, args.graph),
        "variables": args.variables,
        "time_limit": args.time_limit,
    }


def announce(args: Namespace, certificate: Certificate, whole: bool = False) -> None:
    """Check a certificate, save it if asked to, and print it; `whole` leaves nothing out."""
    checked = common.certify(args, certificate)

    def lines() -> Iterator[str]:
        yield certificate.explain(None if whole or args.full else BRIEF)
        yield checked

    common.report(args, certificate.data, lines())
